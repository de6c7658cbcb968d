// A view of a workspace that notes all that is asked of it.
import { memoize, memoizeWeakly } from "../collections.js";
import type { Workspace } from "../files/workspace.js";
import type { Inputs } from "./store.js";

/** A question about the layout: `["kind", path]`, `["list", ...paths]` or `["packages"]`. It is kept joined by NULs. */
type Question = [string, ...string[]];

const keyOf = memoizeWeakly(({ flags, source }: RegExp) => `${flags}/${source}`);

export function patternOf(key: string): RegExp {
  const slash = key.indexOf("/");
  return new RegExp(key.slice(slash + 1), key.slice(0, slash));
}

export class Recording {
  readonly units: Map<string, string> = new Map();
  private readonly read = new Set<string>();
  private readonly questions = new Set<string>();
  private readonly searched = new Map<string, Map<string, boolean>>();
  private readonly captured = new Map<string, Map<string, string>>();
  private readonly searches = memoize(() => new Map<string, boolean>(), this.searched);
  private readonly captures = memoize(() => new Map<string, string>(), this.captured);

  /** `isOn` says whether what is asked now is to be noted. */
  over(workspace: Workspace, isOn: () => boolean = () => true): Workspace {
    const ask = (...question: Question): void => {
      if (isOn()) this.questions.add(question.join("\0"));
    };
    const noteRead = (file: string): void => {
      if (isOn()) this.read.add(file);
    };
    const isTouched = (file: string): boolean =>
      [this.read, ...this.searched.values(), ...this.captured.values()].some((files) => files.has(file));
    return {
      root: workspace.root,
      step: (...progress) => workspace.step(...progress),
      pause: () => workspace.pause(),
      listAhead: () => workspace.listAhead(),
      stamp: (file) => workspace.stamp(file),
      // Another unit's failures are not this one's, since that unit may not run next time.
      get diagnostics() {
        return isOn() ? workspace.diagnostics.filter(({ file = "" }) => isTouched(file)) : workspace.diagnostics;
      },
      list: (paths = ["."]) => (ask("list", ...paths), workspace.list(paths)),
      kind: (path) => (ask("kind", path), workspace.kind(path)),
      read: (file) => (noteRead(file), workspace.read(file)),
      perFile: (file, key, compute) => (noteRead(file), workspace.perFile(file, key, compute)),
      packages: () => (ask("packages"), workspace.packages()),
      packageOf: (path) => (ask("packages"), workspace.packageOf(path)),
      isAside: (file) => (ask("packages"), workspace.isAside(file)),
      search: (files, pattern) => {
        const matched = workspace.search(files, pattern);
        if (!isOn()) return matched;
        const results = this.searches(keyOf(pattern));
        for (const file of files) results.set(file, false);
        for (const file of matched) results.set(file, true);
        return matched;
      },
      captures: (file, pattern) => {
        const texts = workspace.captures(file, pattern);
        if (isOn()) this.captures(keyOf(pattern)).set(file, JSON.stringify(texts));
        return texts;
      },
      overlay: () => {
        throw new Error(
          "A unit cannot lay files over its view. Lay them over the workspace, and start the unit there.",
        );
      },
      unit: (key, compute) => workspace.unit(key, compute),
      lookup: (key, create) => workspace.lookup(key, create),
    };
  }

  /** Takes over what an earlier run noted, which is known to hold still. */
  adopt({ read, searches, captures, answers }: Inputs, fileOf: (id: number) => string): void {
    for (const id of read) this.read.add(fileOf(id));
    for (const question of answers.keys()) this.questions.add(question);
    for (const [key, { matched, missed }] of searches) {
      for (const id of matched) this.searches(key).set(fileOf(id), true);
      for (const id of missed) this.searches(key).set(fileOf(id), false);
    }
    for (const [key, { files, texts }] of captures)
      files.forEach((id, index) => this.captures(key).set(fileOf(id), texts[index] ?? ""));
  }

  toInputs(idOf: (file: string) => number, answer: (question: string) => string): Inputs {
    const withResult = (results: ReadonlyMap<string, boolean>, wanted: boolean): Uint32Array => {
      const ids: number[] = [];
      for (const [file, matches] of results) if (matches === wanted) ids.push(idOf(file));
      return Uint32Array.from(ids);
    };
    return {
      read: Uint32Array.from(this.read, idOf),
      searches: new Map(
        [...this.searched].map(([key, results]) => [
          key,
          { matched: withResult(results, true), missed: withResult(results, false) },
        ]),
      ),
      captures: new Map(
        [...this.captured].map(([key, found]) => [
          key,
          {
            files: Uint32Array.from(found.keys(), idOf),
            texts: [...found.values()],
          },
        ]),
      ),
      units: this.units,
      answers: new Map([...this.questions].map((question) => [question, answer(question)])),
    };
  }
}
