import { createReadStream, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { relativePath } from "@x/core/files";
import type { CommandAnalysis } from "../shell/analyze.js";
import { isMaven } from "../shell/programs.js";
import { projectFiles } from "../shell/project-files.js";
import { askForCounts, watchReports } from "./test-reports.js";
import { SUMMARY_READERS, type SummaryContext, type TestCounts } from "./test-summaries.js";

const MAX_LINE = 2000;
/** Task runners put the package's name before each line, as in `web:test: ` or `packages/web test: `. */
const TASK_PREFIX = /^(?:[@\w./-]+[ :][\w:-]*(?:test|e2e|smoke)[\w:-]*: |\[[\w-]+\] (?=[#ℹ✔ ]|Tests:))/;

export interface TestTally {
  /** For the command's environment. */
  env: NodeJS.ProcessEnv;
  add(text: string, stream: "stdout" | "stderr"): void;
  /** The counts of every summary, in the order printed. Where none was, those of the reports that the run wrote. */
  finish(): Promise<TestCounts[]>;
  dispose(): void;
}

async function summaryContext(root: string, { testRunners }: CommandAnalysis): Promise<SummaryContext> {
  const runsNodeTests = testRunners.some(({ call }) => call.args.includes("--test"));
  const parser = runsNodeTests ? await import("../shell/idle-javascript.js") : undefined;
  const files = projectFiles(root);
  const folders = [...testRunners.map(({ folder }) => folder), "."];
  return {
    isMavenTest: testRunners.some(({ call }) => isMaven(call)),
    isEmptyTestFile(name) {
      const texts = folders.map((folder) =>
        files.read(posix.isAbsolute(name) ? relativePath(root, name) : posix.join(folder, name)),
      );
      const text = texts.find((each) => each !== undefined);
      // A plain script of assertions is reported by its file name too, and it did run.
      return (
        text !== undefined && (/["']node:test["']/.test(text) || (parser?.isIdleJavaScript(text) ?? text.trim() === ""))
      );
    },
  };
}

/** Counts tests in the whole of a command's output, however little of it is kept. */
export async function tallyTests(root: string, command: string, analysis: CommandAnalysis): Promise<TestTally> {
  const context = await summaryContext(root, analysis);
  const written = watchReports(root, command, analysis);
  let scratch: string | undefined;
  const requested: string[] = [];
  const env = await askForCounts(root, analysis.testRunners, () => {
    scratch ??= mkdtempSync(join(tmpdir(), "x-harness-"));
    const report = join(scratch, `report-${requested.length}`);
    requested.push(report);
    return report;
  });

  const readers = SUMMARY_READERS.map((create) => create(context));
  const summaries: TestCounts[] = [];
  const unfinished = new Map<string, string>();
  const read = (raw: string): void => {
    // Every summary has one of these, and most other lines are spared the readers.
    if (!/pass|fail|test|skip|ok|✔|deselected|warning|ns\/op|<error/i.test(raw)) return;
    const line = stripVTControlCharacters(raw.slice(0, MAX_LINE)).trimEnd().replace(TASK_PREFIX, "");
    for (const reader of readers) {
      const counts = reader(line);
      if (counts) summaries.push(counts);
    }
  };
  const add = (text: string, stream: string): void => {
    // A report may be one line of XML.
    const lines = ((unfinished.get(stream) ?? "") + text).split(
      /\n|(?=<\/?(?:test(?:case|suite)|failure|error|skipped))/,
    );
    unfinished.set(stream, (lines.pop() ?? "").slice(0, MAX_LINE));
    lines.forEach(read);
  };
  const readFiles = async (files: readonly string[]): Promise<void> => {
    for (const file of files) {
      for await (const text of createReadStream(file, "utf8")) add(String(text), file);
      add("\n", file);
    }
  };
  return {
    env,
    add,
    async finish() {
      unfinished.forEach(read);
      if (summaries.length === 0) await readFiles(requested.filter((file) => existsSync(file)));
      if (summaries.length === 0) await readFiles(written());
      // Maven prints no count when a filter matches nothing.
      return summaries.length === 0 && context.isMavenTest ? [{ passed: 0, failed: 0 }] : summaries;
    },
    dispose() {
      if (scratch !== undefined) rmSync(scratch, { recursive: true, force: true });
    },
  };
}
