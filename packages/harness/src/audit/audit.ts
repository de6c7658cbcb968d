import { join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { RunOptions } from "@x/core";
import { XError } from "@x/core/errors";
import { resolveRoot, walk } from "@x/core/files";
import { changedFiles } from "@x/core/git";
import { isTestFile } from "@x/core/proof";
import { compareText, positionFinder, readText } from "@x/core/text";
import { AUDIT_FILE } from "../feature/changes.js";
import { writeJson } from "../store/json-file.js";
import { antiPatterns } from "./anti-patterns.js";
import { deadCode } from "./dead-code.js";
import { duplication, literalsIn, type Literal } from "./duplication.js";
import { CATEGORIES, type AuditCategory, type AuditFinding, type AuditSeverity, type AuditedFile } from "./model.js";
import { commandLineCode } from "./programs.js";
import { todos } from "./todo.js";

export interface AuditOptions extends RunOptions {
  /** Default: all four. */
  categories?: readonly AuditCategory[];
  /** Scans only the files that git shows as changed. */
  changed?: boolean;
  /** As `changed`, counting the commits since the branch left this ref. */
  since?: string;
  /** MED findings fail too. */
  strict?: boolean;
  /** Whether to write .aioson/context/audit-code.json. Default: true. */
  save?: boolean;
}

export interface AuditReport {
  generator: string;
  root: string;
  scanned_files: number;
  categories: AuditCategory[];
  scope: "full" | "changed";
  total: number;
  by_severity: Record<AuditSeverity, number>;
  by_category: Record<AuditCategory, number>;
  ok: boolean;
  findings: AuditFinding[];
  /** What could not be read or parsed. */
  skipped: { file: string; line?: number; reason: string }[];
}

const SOURCE = /\.([cm]?[jt]s|[jt]sx|py|rb|go|java|php|vue|svelte|css|scss|html)$/i;
const SKIPPED_FOLDER =
  /^(node_modules|dist|build|out|coverage|\.next|\.nuxt|\.svelte-kit|vendor|\.aioson|\.venv|__pycache__)$/;
const MAX_BYTES = 512 * 1024;
const SEVERITIES: readonly AuditSeverity[] = ["HIGH", "MED", "LOW"];
const FILE_RULES = [
  ["TODO", todos],
  ["ANTI_PATTERN", antiPatterns],
  ["DEAD_CODE", deadCode],
] as const;

function chosenCategories(wanted: readonly string[] = CATEGORIES): AuditCategory[] {
  const unknown = wanted.find((name) => !CATEGORIES.some((category) => category === name));
  if (unknown === undefined && wanted.length > 0) return CATEGORIES.filter((category) => wanted.includes(category));
  throw new XError("usage", unknown === undefined ? "no category was given" : `${unknown} is not a category`, {
    hint: `Use ${CATEGORIES.join(", ")}.`,
  });
}

async function sourceFiles(root: string, ref: string | undefined, skipped: AuditReport["skipped"]): Promise<string[]> {
  const files = walk(root, {
    gitignore: true,
    followLinks: false,
    skipFolder: (folder) => SKIPPED_FOLDER.test(posix.basename(folder)),
    onError: ({ file = ".", reason }) => skipped.push({ file, reason }),
  }).filter((file) => SOURCE.test(file) && !/\.min\.\w+$/.test(file));
  if (ref === undefined) {
    if (files.length > 0) return files;
    throw new XError("no-source-files", "has no source files to audit", {
      file: root,
      hint: "Give the project's folder as the root.",
    });
  }
  const changed = new Set((await changedFiles(root, ref)).map(({ file }) => file));
  return files.filter((file) => changed.has(file));
}

function inspect(audited: AuditedFile, categories: AuditCategory[]): { findings: AuditFinding[]; literals: Literal[] } {
  const { file, text } = audited;
  const positionOf = positionFinder(text);
  const lines = text.split("\n");
  const findings = new Map<string, AuditFinding>();
  for (const [category, rule] of FILE_RULES.filter(([name]) => categories.includes(name))) {
    for (const { severity, message, offset } of rule(audited)) {
      const { line } = positionOf(offset);
      const key = `${line} ${category === "TODO" ? category : message}`;
      const snippet = (lines[line - 1] ?? "").trim().slice(0, 120);
      if (!findings.has(key)) findings.set(key, { category, severity, message, file, line, snippet });
    }
  }
  const literals = categories.includes("DUPLICATION") ? literalsIn(audited) : [];
  return {
    findings: [...findings.values()],
    literals: literals.map(({ value, offset }) => ({ value, file, line: positionOf(offset).line })),
  };
}

function countsOf<Key extends string>(keys: readonly Key[], values: Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, values.filter((value) => value === key).length])) as Record<
    Key,
    number
  >;
}

/** Scans the project for unfinished work, dangerous calls, unused imports and repeated literals. */
export async function auditCode(options: AuditOptions = {}): Promise<AuditReport> {
  const root = resolveRoot(options.root);
  const categories = chosenCategories(options.categories);
  const ref = options.since ?? (options.changed ? "HEAD" : undefined);
  const skipped: AuditReport["skipped"] = [];
  const files = await sourceFiles(root, ref, skipped);
  const { parseForAudit } = await import("./parse.js");

  const prints = commandLineCode(root);
  const inspected: ReturnType<typeof inspect>[] = [];
  for (const [done, file] of files.entries()) {
    options.onProgress?.({ phase: "auditing", done, total: files.length });
    await setImmediate();
    options.signal?.throwIfAborted();
    try {
      const text = readText(join(root, file), file, MAX_BYTES);
      const roles = { isTest: isTestFile(file, { byFolder: true }), prints: prints(file, text) };
      const audited = { ...parseForAudit(file, text), ...roles };
      const { syntaxError } = audited;
      if (syntaxError)
        skipped.push({
          file,
          line: syntaxError.line,
          reason: `does not parse (${syntaxError.message}), so only its comments and strings were read`,
        });
      inspected.push(inspect(audited, categories));
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      skipped.push({ file, reason: error.reason });
    }
  }

  const findings = [
    ...inspected.flatMap((each) => each.findings),
    ...duplication(inspected.flatMap(({ literals }) => literals)),
  ].sort(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      compareText(a.category, b.category) ||
      compareText(a.file, b.file) ||
      a.line - b.line,
  );
  const by_severity = countsOf(
    SEVERITIES,
    findings.map(({ severity }) => severity),
  );
  const report: AuditReport = {
    generator: "x-harness audit",
    root: ".",
    scanned_files: inspected.length,
    categories,
    scope: ref === undefined ? "full" : "changed",
    total: findings.length,
    by_severity,
    by_category: countsOf(
      CATEGORIES,
      findings.map(({ category }) => category),
    ),
    ok: by_severity.HIGH === 0 && !(options.strict && by_severity.MED + skipped.length > 0),
    findings,
    skipped,
  };
  if (options.save !== false) writeJson(root, AUDIT_FILE, report);
  return report;
}
