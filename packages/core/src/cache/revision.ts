// One state of a project's files, on disk or under an overlay, and the question whether a stored result still holds there.
import { hash } from "node:crypto";
import { memoize } from "../collections.js";
import { XError } from "../errors.js";
import type { Lookup, Workspace } from "../files/workspace.js";
import { patternOf, Recording } from "./recording.js";
import type { Entry, Inputs, Snapshot, Store } from "./store.js";

const SAME = 1;

export const digest = (text: string): string => hash("sha1", text, "base64");

function filesOf({ read, searches, captures }: Inputs): Uint32Array[] {
  return [
    read,
    ...[...searches.values()].flatMap(({ matched, missed }) => [matched, missed]),
    ...[...captures.values()].map(({ files }) => files),
  ];
}

export class Revision {
  /** What helpers that outlive a unit read while one runs. */
  readonly shared: Recording = new Recording();
  /** The entries that hold here, by key. */
  readonly entries: Map<string, Omit<Entry, "snapshot" | "run">> = new Map();
  /** Those whose entries were used. What they shared is still needed. */
  private readonly inherited = new Set<Snapshot>();
  private readonly lookups = new Map<string, Lookup<unknown>>();
  private readonly lookedUp = new Map<string, Map<string, unknown>>();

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
    const [kind, ...paths] = question.split("\0");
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

  /** For each snapshot, the files that are known to be the same as then. Thousands of units ask after the same ones. */
  private readonly statesIn = memoize<Snapshot, Uint8Array>(() => new Uint8Array(this.store.files.length));

  /** Whether each of the files is as it was, or else `isAlike` for what was asked of it. */
  private areUnchanged(
    ids: Uint32Array,
    snapshot: Snapshot,
    isAlike: (file: string, index: number) => boolean = () => false,
  ): boolean {
    const states = this.statesIn(snapshot);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index] as number;
      if (states[id] === SAME) continue;
      if (this.hashOf(id) === snapshot.hashes.get(id)) states[id] = SAME;
      else if (!isAlike(this.store.files[id] ?? "", index)) return false;
    }
    return true;
  }

  private holds({ answers, read, searches, captures, units }: Inputs, snapshot: Snapshot): boolean {
    const { workspace } = this;
    const matches = (file: string, key: string): boolean => workspace.search([file], patternOf(key)).length > 0;
    const captured = (file: string, key: string): string => JSON.stringify(workspace.captures(file, patternOf(key)));
    return (
      this.areUnchanged(read, snapshot) &&
      [...answers].every(([question, answer]) => this.answer(question) === answer) &&
      [...searches].every(
        ([key, { matched, missed }]) =>
          this.areUnchanged(matched, snapshot, (file) => matches(file, key)) &&
          this.areUnchanged(missed, snapshot, (file) => !matches(file, key)),
      ) &&
      [...captures].every(([key, { files, texts }]) =>
        this.areUnchanged(files, snapshot, (file, index) => captured(file, key) === texts[index]),
      ) &&
      [...units].every(([key, id]) => this.find(key)?.id === id)
    );
  }

  private readonly sharedHolds = memoize((snapshot: Snapshot) => this.holds(snapshot.shared, snapshot));

  find(key: string): Pick<Entry, "id" | "value"> | undefined {
    const known = this.entries.get(key);
    if (known) return known;
    const entry = this.store.units
      .get(key)
      ?.find((stored) => this.sharedHolds(stored.snapshot) && this.holds(stored, stored.snapshot));
    if (entry) this.entries.set(key, entry);
    if (entry) this.inherited.add(entry.snapshot);
    return entry;
  }

  /** Starts from the answers of the newest snapshot whose shared inputs hold. */
  lookup<T>(key: string, create: (view: Workspace) => Lookup<T>): Lookup<T> {
    if (!this.lookups.has(key)) {
      const snapshots = new Set(
        [...this.store.units.values()].flatMap((entries) => entries.map(({ snapshot }) => snapshot)),
      );
      const earlier = [...snapshots].find((snapshot) => snapshot.lookups.has(key) && this.sharedHolds(snapshot));
      if (earlier) this.inherited.add(earlier);
      const answers = new Map(earlier?.lookups.get(key));
      this.lookedUp.set(key, answers);
      this.lookups.set(key, memoize(create(this.shared.over(this.workspace)), answers));
    }
    return this.lookups.get(key) as Lookup<T>;
  }

  snapshot(): Snapshot {
    for (const { shared } of this.inherited) this.shared.adopt(shared, (id) => this.store.files[id] ?? "");
    const lookups = new Map([...[...this.inherited].flatMap((earlier) => [...earlier.lookups]), ...this.lookedUp]);
    const shared = this.shared.toInputs(this.idOf, this.answer);
    const hashes = new Map<number, string>();
    const isHashed = new Uint8Array(this.store.files.length);
    for (const ids of [shared, ...this.entries.values()].flatMap(filesOf)) {
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index] as number;
        if (isHashed[id] === 0) hashes.set(id, this.hashOf(id));
        isHashed[id] = 1;
      }
    }
    return { hashes, shared, lookups };
  }
}
