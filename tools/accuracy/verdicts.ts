import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { binPath } from "../workspace.js";

export interface Finding {
  check: string;
  subject: string;
  message: string;
  location?: string;
  locations?: string[];
}

export interface Verdict {
  blockers: Finding[];
  warnings: Finding[];
  summary?: { seams: string[] };
  error?: { code: string; message: string };
}

/** What the seam validator says in a folder. A run that fails has no findings, and an `error`. */
export function verdictIn(cwd: string, args: string[], bin: string = binPath("seam-validator")): Verdict {
  const { stdout, stderr } = spawnSync(process.execPath, [bin, ...args, "--format", "json"], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    timeout: 600_000,
  });
  const printed =
    stdout === "" ? { error: { code: "crashed", message: stderr.trim() } } : (JSON.parse(stdout) as Partial<Verdict>);
  return { blockers: [], warnings: [], ...printed };
}

/** The subjects of blockers in a repository that its answers lack, and that were read and found true. */
export function confirmedIn(repo: string): string[] {
  const confirmed = JSON.parse(readFileSync(new URL("confirmed.json", import.meta.url), "utf8")) as Record<
    string,
    object
  >;
  return Object.keys(confirmed[repo] ?? {});
}

/** Whether a subject has a name, whatever its case, underscores and the spelling of path parameters. */
export function names(subject: string, name: string): boolean {
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/\$?\{[^}]*\}|<[^>]*>|:\w+/g, "{}")
      .replaceAll("_", "");
  return plain(subject).includes(plain(name));
}
