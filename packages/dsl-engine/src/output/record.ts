import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { dirname, posix, resolve } from "node:path";
import { relativePath } from "@x/core/files";
import { compareText, normalizeText } from "@x/core/text";
import type { Project } from "../project/team.js";

const HEADER = "# What x-dsl-engine generated, so that it can tell your edits from its own output. Commit this file.\n";
const LINE = /^([0-9a-f]{32}) ([^\t\n]+)(?:\t(.+))?$/gm;

/** Line ends do not count, since git may have changed them. */
export function digestOf(content: string | Buffer): string {
  const text = typeof content === "string" || isUtf8(content) ? normalizeText(content.toString()) : content;
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/**
 * The digests of what was generated: of each whole file, and of each value that a patch put into one.
 * It is one line to a digest, so that a merge conflict leaves both sides readable, and damage only costs a spare copy.
 */
export class OutputRecord {
  /** Relative to the root. */
  readonly file: string;
  private readonly stored: string;
  /** By file, then by patch. The whole file is under the empty name. */
  private readonly digests = new Map<string, Map<string, Set<string>>>();

  constructor(private readonly project: Project) {
    this.file = project.files.beside(project.config.file, "agent-contracts.sum");
    this.stored = project.files.peek(this.file) ?? "";
    for (const [, digest = "", name = "", patch = ""] of this.stored.matchAll(LINE)) {
      const file = posix.join(posix.dirname(this.file), name);
      this.set(file, [...this.get(file, patch), digest], patch);
    }
  }

  get(file: string, patch: string = ""): ReadonlySet<string> {
    return this.digests.get(file)?.get(patch) ?? new Set();
  }

  set(file: string, digests: Iterable<string>, patch: string = ""): void {
    this.digests.set(file, (this.digests.get(file) ?? new Map<string, Set<string>>()).set(patch, new Set(digests)));
  }

  /** The record's text, less the files that are gone. Undefined when that is what is stored. */
  changedText(exists: (file: string) => boolean): string | undefined {
    const { root } = this.project.files;
    const folder = dirname(resolve(root, this.file));
    const lines = [...this.digests]
      .filter(([file]) => exists(file) && !/[\t\n]/.test(file))
      .flatMap(([file, patches]) =>
        [...patches].map(([patch, digests]) => ({
          name: relativePath(folder, resolve(root, file)) + (patch && `\t${patch}`),
          digests: [...digests].sort(compareText),
        })),
      )
      .sort((a, b) => compareText(a.name, b.name))
      .flatMap(({ name, digests }) => digests.map((digest) => `${digest} ${name}\n`));
    const text = lines.length > 0 || this.stored !== "" ? HEADER + lines.join("") : "";
    return text === this.stored ? undefined : text;
  }
}
