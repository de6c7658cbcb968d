import { readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { SourceOptions } from "@x/core";
import { memoize, unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { assertReadable, openSourceTree, relativePath, type Workspace } from "@x/core/files";
import { compareText } from "@x/core/text";
import { errorAt } from "../findings/index.js";
import { createSource, type Mark, type Node, type Source } from "../yaml/node.js";
import { parseYaml } from "../yaml/parse.js";

/** A project's inputs for the length of one run. Paths are root-relative with `/`. */
export interface ProjectFiles extends Pick<Workspace, "root" | "kind" | "step"> {
  /** Every file read so far. No output may replace one. */
  readonly inputs: ReadonlySet<string>;
  /** Every folder whose YAML files were read as a whole. */
  readonly folders: ReadonlySet<string>;
  /** The text of a file that may be absent, and that no output is made from. */
  peek(file: string): string | undefined;
  /** Where a path that is written in the file `from` leads. */
  beside(from: string, path: string): string;
  /** The sorted names directly inside a folder. */
  names(folder: string): string[];
  /** Throws when the file cannot be read, pointing at `namedAt` if it is given. */
  source(file: string, namedAt?: Mark): Source;
  /** As `source`, and throws `YamlError` too. */
  yaml(file: string, namedAt?: Mark): Node;
}

export function openFiles(options: SourceOptions): ProjectFiles {
  const tree = openSourceTree(options);
  const { root } = tree;
  const inputs = new Set<string>();
  const folders = new Set<string>();
  const inMemory = Object.keys(options.files ?? {}).map((file) => relativePath(root, file));
  const onDisk = options.root !== undefined || options.files === undefined;

  const unreadable = (file: string, namedAt: Mark | undefined): XError => {
    const known = tree.diagnostics.find((diagnostic) => diagnostic.file === file);
    const code = known?.ruleId ?? "path-not-found";
    const reason = known?.message.slice(file.length + 1) ?? "does not exist";
    const hint = known?.hint ?? "Check the path, and the folder that it is relative to.";
    return namedAt ? errorAt(namedAt, code, `\`${file}\` ${reason}`, hint) : new XError(code, reason, { file, hint });
  };
  const load = memoize((file: string) => {
    const text = tree.read(file);
    if (text !== undefined) inputs.add(file);
    return text === undefined ? undefined : createSource(file, text);
  });
  const source: ProjectFiles["source"] = (file, namedAt) => {
    const found = load(file);
    if (!found) throw unreadable(file, namedAt);
    return found;
  };
  const parse = memoize(parseYaml);

  const storedNames = (folder: string): string[] => {
    if (!onDisk || tree.kind(folder) !== "folder") return [];
    assertReadable(resolve(root, folder), folder);
    try {
      return readdirSync(resolve(root, folder));
    } catch (cause) {
      if (inMemory.some((file) => file.startsWith(`${folder}/`))) return [];
      throw new XError("file-unreadable", "cannot be listed", { file: folder, hint: "Check its permissions.", cause });
    }
  };

  return {
    root,
    inputs,
    folders,
    peek: (file) => (tree.kind(file) === "file" ? tree.read(file) : undefined),
    source,
    kind: (path) => tree.kind(path),
    step: (phase, done, total) => tree.step(phase, done, total),
    yaml: (file, namedAt) => parse(source(file, namedAt)),
    // Windows users write backslashes, and their files must load elsewhere too.
    beside: (from, path) => relativePath(root, resolve(root, posix.dirname(from), path.replaceAll("\\", "/"))),
    names(folder) {
      folders.add(folder);
      const held = inMemory.filter((file) => posix.dirname(file) === folder).map((file) => posix.basename(file));
      return unique([...held, ...storedNames(folder)]).sort(compareText);
    },
  };
}
