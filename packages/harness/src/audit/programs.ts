import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import { foldersAbove } from "@x/core/files";
import { projectFiles } from "../shell/project-files.js";

const PROGRAM_PATH =
  /(^|\/)(bin|cli|tools|scripts|bench(marks?)?|spec|examples?|fixtures?|mocks?)\/|(\.config|(^|\/)(cli|seed))\.[^/]+$/;

/** Returns a function that tells whether printing is a file's job: it is a script, or its package has a `bin`. */
export function commandLineCode(root: string): (file: string, text: string) => boolean {
  const files = projectFiles(root);
  const manifestIn = memoize((folder: string) => files.read(posix.join(folder, "package.json")));
  return (file, text) => {
    const manifest = foldersAbove(file).map(manifestIn).find(Boolean) ?? "";
    return text.startsWith("#!") || PROGRAM_PATH.test(file) || /"bin"\s*:/.test(manifest);
  };
}
