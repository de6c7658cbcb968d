import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import { closestWord } from "@x/core/suggest";

/** The file of the graph that the user means by a path, or by the end of one. */
export function findFile(root: string, files: ReadonlySet<string>, given: string): string {
  const path = relativePath(root, given.replaceAll("\\", "/"));
  if (files.has(path)) return path;
  const [match, ...others] = [...files].filter((file) => file.endsWith(`/${path}`));
  if (match !== undefined && others.length === 0) return match;
  if (match !== undefined) {
    throw new XError("file-ambiguous", `fits ${others.length + 1} files`, {
      file: given,
      hint: `Give more of the path, as in ${match} or ${others[0]}.`,
    });
  }
  const near = closestWord(path, files);
  throw new XError("file-not-in-graph", "is not a command, agent or skill, nor a file that one of them could load", {
    file: given,
    hint: near ? `Did you mean ${near}?` : "Give its path from the root.",
  });
}
