// A view of a workspace that notes all that is asked of it.
import type { Workspace } from "../files/workspace.js";
import type { Inputs } from "./store.js";

/** A question about the layout: `["kind", path]`, `["list", ...paths]` or `["packages"]`. It is kept joined by NULs. */
type Question = [string, ...string[]];

export class Recording {
  readonly read: Set<string> = new Set();
  readonly searches: Map<string, Map<string, boolean>> = new Map();
  readonly questions: Set<string> = new Set();

  /** `isOn` says whether what is asked now is to be noted. */
  over(workspace: Workspace, isOn: () => boolean = () => true): Workspace {
    const ask = (...question: Question): void => {
      if (isOn()) this.questions.add(question.join("\0"));
    };
    const noteRead = (file: string): void => {
      if (isOn()) this.read.add(file);
    };
    const { read } = this;
    const view: Workspace = {
      root: workspace.root,
      step: (...progress) => workspace.step(...progress),
      pause: () => workspace.pause(),
      listAhead: () => workspace.listAhead(),
      stamp: (file) => workspace.stamp(file),
      // Another unit's failures are not this one's, since that unit may not run next time.
      get diagnostics() {
        return isOn() ? workspace.diagnostics.filter(({ file = "" }) => read.has(file)) : workspace.diagnostics;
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
        const key = `${pattern.flags}/${pattern.source}`;
        const results = this.searches.get(key) ?? new Map<string, boolean>();
        for (const file of files) results.set(file, false);
        for (const file of matched) results.set(file, true);
        this.searches.set(key, results);
        return matched;
      },
      overlay: () => {
        throw new Error(
          "A unit cannot lay files over its view. Lay them over the workspace, and start the unit there.",
        );
      },
      unit: async (_, compute) => compute(view),
    };
    return view;
  }

  toInputs(idOf: (file: string) => number, answer: (question: string) => string): Inputs {
    const withResult = (results: ReadonlyMap<string, boolean>, wanted: boolean): Uint32Array =>
      Uint32Array.from(
        [...results].filter(([, matches]) => matches === wanted),
        ([file]) => idOf(file),
      );
    return {
      read: Uint32Array.from(this.read, idOf),
      searches: new Map(
        [...this.searches].map(([key, results]) => [
          key,
          { matched: withResult(results, true), missed: withResult(results, false) },
        ]),
      ),
      answers: new Map([...this.questions].map((question) => [question, answer(question)])),
    };
  }
}
