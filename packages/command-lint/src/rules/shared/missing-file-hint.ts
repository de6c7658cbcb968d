import { posix } from "node:path";
import { closestWord } from "@x/core/suggest";
import type { Project } from "../../model/project.js";

/** The next step for a reference to a missing file, naming a file beside it that is spelt much the same. */
export function missingFileHint({ files }: Project, missing: string): string {
  const folder = `${posix.dirname(missing)}/`;
  const stem = (file: string): string => file.slice(folder.length).replace(/\.md$/, "");
  const neighbours = new Map(
    [...files.keys()].filter((file) => file.startsWith(folder)).map((file) => [stem(file), file]),
  );
  const near = neighbours.get(closestWord(stem(missing), neighbours.keys()) ?? "");
  return near ? `Did you mean ${near}?` : `Create ${missing}, or remove the reference.`;
}
