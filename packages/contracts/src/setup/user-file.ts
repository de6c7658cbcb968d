import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { XError } from "@x/core/errors";
import { realPath, resolveInside, writeFileAtomic } from "@x/core/files";
import { readText } from "@x/core/text";
import type { SetupChange } from "./types.js";

/** A file that the user may also write to. Its text has LF line ends, and is undefined when there is no file. */
export interface UserFile {
  /** The folder that no write may leave. */
  within: string;
  path: string;
  text: string | undefined;
}

export interface PlannedWrite extends Pick<SetupChange, "added" | "note"> {
  file: UserFile;
  /** Undefined deletes the file. */
  text: string | undefined;
  /** The file is not as it was asked for, and `note` says why. */
  isKept?: boolean;
  /** Of a file that is created. */
  mode?: number;
}

export function readUserFile(within: string, name: string): UserFile {
  const path = resolveInside(within, name);
  if (!existsSync(path)) return { within, path, text: undefined };
  const text = readText(path, name);
  if (isUtf8(readFileSync(path))) return { within, path, text };
  throw new XError("file-unwritable", "is not saved as UTF-8", { file: name, hint: "Save it as UTF-8." });
}

export function actionOf({ file, text, isKept }: PlannedWrite): SetupChange["action"] {
  if (text === file.text) return isKept ? "kept" : "unchanged";
  return text === undefined ? "deleted" : file.text === undefined ? "created" : "updated";
}

/** Keeps the file's byte order mark, line ends and permissions. */
export function applyWrite({ file, text, mode }: PlannedWrite): void {
  if (text === file.text) return;
  if (text === undefined) return rmSync(realPath(file.path));
  if (file.text === undefined) return writeFileAtomic(file.within, file.path, text, { mode });
  const saved = readFileSync(file.path, "utf8");
  const mark = saved.startsWith("\ufeff") ? "\ufeff" : "";
  writeFileAtomic(file.within, file.path, mark + (saved.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text));
}
