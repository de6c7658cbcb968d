import type { Diagnostic } from "@x/core";
import type { Gap } from "@x/core/facts";
import type { Mismatch } from "../verdict/mismatch.js";

/** What checking either seam gives. Paths are relative to the root of the run. */
export interface CheckedSeam {
  mismatches: Mismatch[];
  gaps: Gap[];
  backendFolders: string[];
  diagnostics: Diagnostic[];
}

export interface UncheckedSeam {
  reason: string;
  /** Set where the seam is there, and could not be read. */
  gaps?: Gap[];
}

/** A file that could not be read, or not in full, may hold any use. */
export function unreadFiles(diagnostics: readonly Diagnostic[]): Gap[] {
  return diagnostics.map(({ ruleId, message, file = ".", line = 1, hint }) => ({
    kind: "file-unread",
    scope: { of: "uses" },
    reason: ruleId === "syntax-error" ? "the code could not be parsed" : message.replace(/\.$/, ""),
    place: { file, line },
    hint,
  }));
}
