// One state of a project's files, on disk or under an overlay, and the question whether a stored result still holds there.
import { hash } from "node:crypto";
import { memoize } from "../collections.js";
import { XError } from "../errors.js";
import type { Workspace } from "../files/workspace.js";
import { Recording, type Question } from "./recording.js";
import type { Entry, Inputs, Snapshot, Store } from "./store.js";

export const digest = (text: string): string => hash("sha1", text, "base64");

export function filesOf({ read, searches }: Inputs): Uint32Array[] {
  return [read, ...[...searches.values()].flatMap(({ matched, missed }) => [matched, missed])];
}

export class Revision {
  /** What helpers that outlive a unit read while one runs. */
  readonly shared: Recording = new Recording();
  /** The entries that hold here, by key. */
  readonly entries: Map<string, Omit<Entry, "snapshot" | "run">> = new Map();
  /** Those whose entries were used. What they shared is still needed. */
  private readonly inherited = new Set<Snapshot>();

  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
    private readonly idOf: (file: string) => number,
  ) {}

  private readonly hashOf = memoize((id: number): string => {
    const file = this.store.files[id] ?? "";
    const stamp = this.workspace.stamp(file);
    const known = this.store.stamps.get(id);
    if (known && known.stamp === stamp) return known.hash;
    // A file that cannot be read gets no stamp, so that each run tries it and reports it.
    const text = this.workspace.read(file);
    const hashed = text === undefined ? "" : digest(text);
    if (stamp !== undefined && text !== undefined) this.store.stamps.set(id, { stamp, hash: hashed });
    return hashed;
  });

  readonly answer: (question: string) => string = memoize((question: string): string => {
    const { workspace } = this;
    const [kind, ...paths] = JSON.parse(question) as Question;
    if (kind === "kind") return workspace.kind(paths[0] ?? ".") ?? "";
    if (kind === "packages")
      return digest(
        JSON.stringify(workspace.packages().map(({ manifests, dependencies }) => [manifests, [...dependencies]])),
      );
    try {
      return digest(workspace.list(paths).join("\0"));
    } catch (error) {
      if (error instanceof XError) return error.code;
      throw error;
    }
  });

  private holds(inputs: Inputs, { hashes }: Snapshot): boolean {
    const isChanged = (id: number): boolean => this.hashOf(id) !== hashes.get(id);
    const stillFinds = (key: string, ids: Uint32Array, wanted: boolean): boolean => {
      const changed = Array.from(ids.filter(isChanged), (id) => this.store.files[id] ?? "");
      const slash = key.indexOf("/");
      return (
        changed.length === 0 ||
        this.workspace.search(changed, new RegExp(key.slice(slash + 1), key.slice(0, slash))).length ===
          (wanted ? changed.length : 0)
      );
    };
    return (
      [...inputs.answers].every(([question, answer]) => this.answer(question) === answer) &&
      !inputs.read.some(isChanged) &&
      [...inputs.searches].every(
        ([key, { matched, missed }]) => stillFinds(key, matched, true) && stillFinds(key, missed, false),
      )
    );
  }

  private readonly sharedHolds = memoize((snapshot: Snapshot) => this.holds(snapshot.shared, snapshot));

  find(key: string): Uint8Array | undefined {
    const known = this.entries.get(key);
    if (known) return known.value;
    const entry = this.store.units
      .get(key)
      ?.find((stored) => this.sharedHolds(stored.snapshot) && this.holds(stored, stored.snapshot));
    if (entry) this.entries.set(key, entry);
    if (entry) this.inherited.add(entry.snapshot);
    return entry?.value;
  }

  snapshot(): Snapshot {
    for (const { shared } of this.inherited) {
      for (const ids of filesOf(shared)) for (const id of ids) this.shared.read.add(this.store.files[id] ?? "");
      for (const question of shared.answers.keys()) this.shared.questions.add(question);
    }
    const shared = this.shared.toInputs(this.idOf, this.answer);
    const hashes = new Map<number, string>();
    for (const ids of [shared, ...this.entries.values()].flatMap(filesOf))
      for (const id of ids) if (!hashes.has(id)) hashes.set(id, this.hashOf(id));
    return { hashes, shared };
  }
}
