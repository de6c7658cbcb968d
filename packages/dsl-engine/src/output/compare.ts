import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { XError, systemErrorCode } from "@x/core/errors";
import { normalizeText } from "@x/core/text";
import { reasonOf, type Finding } from "../findings/index.js";
import type { Mark } from "../yaml/node.js";
import { backupFor } from "./backup.js";
import { OutputPlan, type PlannedFile } from "./plan.js";

export interface FileChange {
  /** Relative to the root. */
  file: string;
  status: "created" | "updated" | "deleted" | "unchanged";
  /** On a dry run, what the file would hold. */
  content?: string;
  /** Where the file's earlier text is kept, when it was not all generated. */
  backup?: string;
}

export interface Comparison extends FileChange {
  planned: PlannedFile;
  stored?: Buffer;
  /** The first line that differs. Undefined when only the file's existence or permissions do. */
  line?: number;
}

const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g;

/** What is stored at an output's path, if anything. */
export function readOutput({ project }: OutputPlan, file: string): Buffer | undefined {
  try {
    return readFileSync(resolve(project.files.root, file));
  } catch (cause) {
    if (systemErrorCode(cause) === "ENOENT") return undefined;
    throw new XError("file-unreadable", `cannot be read: ${reasonOf(cause)}`, {
      file,
      hint: "Check its permissions.",
      cause,
    });
  }
}

function firstDifference(
  stored: Buffer,
  content: string | Buffer,
  timestamped: boolean | undefined,
): number | undefined {
  const wanted = Buffer.from(content);
  if (stored.equals(wanted)) return undefined;
  if (!isUtf8(stored) || !isUtf8(wanted)) return 1;
  const [wantedLines = [], storedLines = []] = [wanted, stored].map((bytes) => {
    const text = normalizeText(bytes.toString());
    return (timestamped ? text.replace(TIMESTAMP, "") : text).split("\n");
  });
  const index = storedLines.findIndex((line, at) => line !== wantedLines[at]);
  return index !== -1 ? index + 1 : wantedLines.length > storedLines.length ? storedLines.length : undefined;
}

/** Compares each planned file with what is stored. Line ends do not count, since git may have changed them. */
export function comparePlan(plan: OutputPlan, withBackups: boolean): Comparison[] {
  return [...plan.files.values()].flatMap((planned): Comparison[] => {
    const { file, content, executable, timestamped } = planned;
    const stored = readOutput(plan, file);
    if (!stored) return content === undefined ? [] : [{ file, status: "created", planned }];
    const backup = (): string | undefined => (withBackups ? backupFor(plan, planned, stored) : undefined);
    if (content === undefined) return [{ file, status: "deleted", planned, stored, backup: backup() }];
    const line = firstDifference(stored, content, timestamped);
    if (line !== undefined) return [{ file, status: "updated", planned, stored, line, backup: backup() }];
    const lacksMode =
      executable &&
      process.platform !== "win32" &&
      (statSync(resolve(plan.project.files.root, file)).mode & 0o100) === 0;
    return [{ file, status: lacksMode ? "updated" : "unchanged", planned, stored }];
  });
}

export function driftFinding({ file, status, line, planned }: Comparison): Finding {
  const { at, mark } = planned.origin;
  const messages = {
    created: "has not been generated",
    deleted: "would be deleted, since its output is now empty",
    updated: line === undefined ? "is not executable" : "differs from what the DSL generates",
    unchanged: "is up to date",
  };
  const command = at[1] === "renders" && at[0] === "config" ? "render" : "generate";
  const hint = `Run \`x-dsl-engine ${command}\`${line === undefined ? "." : ", after moving any edit that you want to keep into the DSL or the template."}`;
  const place = status === "created" ? mark : markOfLine(file, line ?? 1);
  return { rule: "output-drift", at, mark: place, path: file, message: `\`${file}\` ${messages[status]}`, hint };
}

/** A mark in a file that is not read as a source. */
export function markOfLine(file: string, line: number): Mark {
  return { source: { file, text: "", position: () => ({ line, column: 1 }) }, offset: 0 };
}
