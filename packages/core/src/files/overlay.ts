import { normalizeText } from "../text.js";
import { isWalked, type FileSource } from "./disk.js";
import { foldersAbove, relativePath } from "./paths.js";

/** Text by path. Null says that the file is not there. */
export type Overlay = Readonly<Record<string, string | null>>;

/** Files in memory, laid over others. */
export function overlaid(below: FileSource, root: string, overlay: Overlay): FileSource {
  const texts = new Map(
    Object.entries(overlay).map(([file, text]) => [
      relativePath(root, file),
      text === null ? undefined : normalizeText(text),
    ]),
  );
  const present = [...texts].flatMap(([file, text]) => (text === undefined ? [] : [file]));
  const folders = new Set([".", ...present.flatMap(foldersAbove)]);
  return {
    ...below,
    list: (from) => [
      ...present.filter((file) => isWalked(file, from)),
      ...below.list(from).filter((file) => !texts.has(file)),
    ],
    read: (file) => (texts.has(file) ? texts.get(file) : below.read(file)),
    stamp: (file) => (texts.has(file) ? undefined : below.stamp(file)),
    kind(path) {
      if (texts.has(path)) return texts.get(path) === undefined ? undefined : "file";
      return folders.has(path) ? "folder" : below.kind(path);
    },
  };
}
