import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XError } from "@x/core/errors";
import { listOf, positionFinder, readText } from "@x/core/text";
import { normalizePath } from "../contract/file-path.js";
import { isScored, type Criterion } from "../contract/model.js";
import type { ContractSource } from "../contract/read.js";
import { finding, type Finding, type RuleId } from "../rules.js";
import { withoutComments } from "../source/comments.js";
import type { ModuleParser, SyntaxProblem } from "./module-syntax.js";
import { syntaxProblem } from "./parse-check.js";
import { PATTERN_LIMIT_MS, compilePattern, matchesAnything, search, type Pattern } from "./pattern.js";

export interface StaticCheck {
  id: string;
  kind: "static";
  ok: boolean;
  files: string[];
  missing_files: string[];
  must_match_misses: string[];
  must_not_match_hits: { pattern: string; file: string; line: number }[];
  parse_failures: { file: string; message: string; line?: number }[];
  /** Why it failed; null on a pass. */
  detail: string | null;
  advisory: boolean;
}

interface SourceFile {
  file: string;
  text: string;
  isMissing?: boolean;
  unreadable?: XError;
  syntax?: SyntaxProblem;
}

interface Problem {
  message: string;
  place?: Pick<Finding, "file" | "line" | "column">;
}

async function readSource(root: string, file: string, modules: ModuleParser): Promise<SourceFile> {
  try {
    const text = readText(join(root, file), file);
    return { file, text, syntax: await syntaxProblem(root, file, text, modules) };
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    return error.code === "path-not-found"
      ? { file, text: "", isMissing: true }
      : { file, text: "", unreadable: error };
  }
}

/** Reads the criterion's files and searches them. Its paths must have passed the path rule. */
export async function evaluateStatic(
  root: string,
  source: ContractSource,
  criterion: Criterion,
  modules: ModuleParser,
): Promise<{ check: StaticCheck; findings: Finding[] }> {
  const { id, must_match = [], must_not_match = [] } = criterion;
  const files: SourceFile[] = [];
  for (const file of new Set(criterion.files?.map(normalizePath))) files.push(await readSource(root, file, modules));
  const readable = files.filter(({ isMissing, unreadable }) => !isMissing && !unreadable);
  const problems: Problem[] = [];
  const findings: Finding[] = [];
  const check: StaticCheck = {
    id,
    kind: "static",
    ok: true,
    files: files.map(({ file }) => file),
    missing_files: files.filter(({ isMissing }) => isMissing).map(({ file }) => file),
    must_match_misses: [],
    must_not_match_hits: [],
    parse_failures: files.flatMap(({ file, syntax }) => (syntax ? { file, ...syntax } : [])),
    detail: null,
    advisory: !isScored(criterion),
  };

  for (const file of check.missing_files) problems.push({ message: `${file} does not exist` });
  for (const { file, message, line } of check.parse_failures)
    problems.push({ message: `${file} does not parse: ${message}`, place: { file, line } });
  for (const { file, text, unreadable } of files) {
    if (unreadable) problems.push({ message: `${file} ${unreadable.reason}` });
    // A forbidden pattern would never be found in what is not text.
    else if (must_not_match.length > 0 && text?.includes("\0"))
      problems.push({ message: `${file} is a binary file, not text` });
  }

  const warn = (rule: RuleId, message: string, place: Partial<Finding>): void =>
    void findings.push(finding(rule, `${id}: ${message}`, { ...place, criterion: id }));
  const compile = (key: "must_match" | "must_not_match", text: string, index: number): Pattern => {
    const pattern = compilePattern(text);
    if (!pattern.regex)
      warn(
        "pattern_not_regex",
        `${text} is no regular expression, so it was searched for as plain text`,
        source.placeOf(criterion, key, index),
      );
    return pattern;
  };
  const hitsOf = (pattern: Pattern): { file: string; text: string; offset: number }[] | undefined => {
    const hits = [];
    for (const { file, text: normalized } of readable) {
      // Line ends are made LF for every pattern but one that asks about them.
      const text = /(?<!\\)\\(r|x0d)/i.test(pattern.source) ? readFileSync(join(root, file), "utf8") : normalized;
      const offset = search(pattern, text);
      if (offset === undefined) {
        problems.push({
          message: `the search for ${pattern.source} in ${file} was given up at its limit of ${PATTERN_LIMIT_MS / 1000} s`,
        });
        return undefined;
      }
      if (offset >= 0) hits.push({ file, text, offset });
    }
    return hits;
  };

  const codeByFile = new Map<string, string>();
  const codeOf = (file: string, text: string): string => {
    const code = codeByFile.get(file) ?? withoutComments(file, text);
    codeByFile.set(file, code);
    return code;
  };

  must_match.forEach((written, index) => {
    const pattern = compile("must_match", written, index);
    const hits = hitsOf(pattern);
    const [first] = hits ?? [];
    if (!hits) return;
    if (!first) {
      check.must_match_misses.push(written);
      if (readable.length > 0)
        problems.push({ message: `${written} is not in ${listOf(readable.map(({ file }) => file))}` });
    } else if (matchesAnything(pattern)) {
      warn("pattern_matches_anything", `${written} matches any text`, source.placeOf(criterion, "must_match", index));
    } else if (hits.every(({ file, text }) => search(pattern, codeOf(file, text)) === -1)) {
      warn("match_only_in_comment", `${written} is met only by a comment`, {
        file: first.file,
        ...positionFinder(first.text)(first.offset),
      });
    }
  });
  must_not_match.forEach((written, index) => {
    for (const { file, text, offset } of hitsOf(compile("must_not_match", written, index)) ?? []) {
      const position = positionFinder(text)(offset);
      check.must_not_match_hits.push({ pattern: written, file, line: position.line });
      problems.push({ message: `${written} is forbidden, but is in ${file}`, place: { file, ...position } });
    }
  });

  const [problem] = problems;
  if (!problem) return { check, findings };
  const detail = problems.map(({ message }) => message).join("; ");
  const failure = finding("static_criteria_failed", `${id}: ${detail}`, {
    ...(problem.place ?? source.placeOf(criterion)),
    criterion: id,
  });
  return { check: { ...check, ok: false, detail }, findings: [failure, ...findings] };
}
