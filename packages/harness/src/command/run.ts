import { existsSync } from "node:fs";
import { runProcess, type ProcessResult } from "@x/core/process";
import { countOf } from "@x/core/text";
import { isScored, type Criterion } from "../contract/model.js";
import type { RuleId } from "../rules.js";
import type { CommandAnalysis } from "../shell/analyze.js";
import { failureSignature, keepOutput } from "./output.js";
import { trackStrays } from "./strays.js";
import type { TestCounts } from "./test-summaries.js";
import { tallyTests } from "./test-tally.js";

export interface CommandCheck {
  id: string;
  command: string;
  /** Null when a signal ended it, or it was not run. */
  exitCode: number | null;
  durationMs: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  ok: boolean;
  /** Null on a pass. */
  signature: string | null;
  advisory: boolean;
  /** The rule by which it failed; null on a pass. */
  reason: RuleId | null;
  /** What the test runners reported; null when none did. */
  tests: TestCounts | null;
}

export interface CommandOptions {
  root: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  timeoutMs: number | undefined;
  /** Whether a test run must show its count to pass. */
  strict?: boolean;
  signal: AbortSignal | undefined;
}

export interface Remark {
  rule: RuleId;
  message: string;
}

export interface CommandOutcome {
  check: CommandCheck;
  /** Why it failed, or what is doubtful about its pass. */
  remark: Remark | undefined;
}

const DEFAULT_TIMEOUT_MS = 300_000;
/** People write commands for the shell that they type in, and /bin/sh may lack `pipefail`, `[[` and `source`. */
const BASH = process.platform === "win32" ? [] : ["/bin/bash", "/usr/bin/bash", "/usr/local/bin/bash"];

/** `! grep` takes an error for "no match", so a mistyped path would always pass. */
const NEGATED_SEARCH = /(^|[\s;(])! +(\w+=\S* +)*([ef]?grep|rg) /;
const UNREAD_FILE = /^([ef]?grep|rg): .*(No such file or directory|Is a directory)/m;

/** The record of a command that was refused. */
export function notRun(criterion: Criterion, reason: RuleId): CommandCheck {
  const { id, verification: command = "" } = criterion;
  const signature = failureSignature(id, null, reason);
  const advisory = !isScored(criterion);
  return {
    id,
    command,
    exitCode: null,
    durationMs: 0,
    stdout: "",
    stderr: "",
    timedOut: false,
    ok: false,
    signature,
    advisory,
    reason,
    tests: null,
  };
}

function total(summaries: TestCounts[]): TestCounts | null {
  const sum = (key: keyof TestCounts): number => summaries.reduce((count, summary) => count + summary[key], 0);
  return summaries.length > 0 ? { passed: sum("passed"), failed: sum("failed") } : null;
}

/** Runs a criterion's command through bash, or else the system shell, and leaves none of its processes behind. */
export async function runCommand(
  criterion: Criterion,
  analysis: CommandAnalysis,
  { root, env: addedEnv, timeoutMs = DEFAULT_TIMEOUT_MS, strict, signal }: CommandOptions,
): Promise<CommandOutcome> {
  const { id, verification: command = "" } = criterion;
  const output = { stdout: keepOutput(), stderr: keepOutput() };
  const tally = await tallyTests(root, command, analysis);
  const strays = trackStrays();
  // Under an outer node:test run, this variable makes `node --test` skip every file and succeed.
  const env = { ...addedEnv, ...strays.env, ...tally.env, NODE_TEST_CONTEXT: undefined };
  const onOutput = (text: string, stream: "stdout" | "stderr"): void => {
    output[stream].add(text);
    tally.add(text, stream);
  };
  const bash = BASH.find((path) => existsSync(path));
  const run = async (): Promise<[ProcessResult, number, TestCounts[]]> => {
    const started = performance.now();
    const settings = { cwd: root, shell: !bash, env, timeoutMs, signal, keepOutput: 1, onOutput };
    const result = await runProcess(bash ?? command, bash ? ["--norc", "-c", command] : [], settings).finally(() =>
      strays.killAll(),
    );
    return [result, Math.round(performance.now() - started), await tally.finish()];
  };
  const [ended, durationMs, summaries] = await run().finally(() => tally.dispose());
  const { exitCode, timedOut } = ended;
  const tests = total(summaries);
  const [stdout, stderr] = [output.stdout.text(), output.stderr.text()];
  const doubt: Remark | undefined =
    analysis.testRunners.length > 0 && !tests
      ? { rule: "tests_unconfirmed", message: "exited with 0, but left no count of tests" }
      : undefined;

  const failure = ((): Remark | undefined => {
    if (timedOut) return { rule: "command_timed_out", message: `did not end within ${timeoutMs} ms` };
    // pytest and unittest exit 5 when they find nothing. Any other failure has a better explanation.
    if (tests?.passed === 0 && tests.failed === 0 && (exitCode === 0 || exitCode === 5))
      return { rule: "no_tests_ran", message: "ran no tests" };
    if (exitCode !== 0)
      return {
        rule: "command_failed",
        message: exitCode === null ? `was ended by ${ended.signal}` : `exited with ${exitCode}`,
      };
    const unread = NEGATED_SEARCH.test(command) ? UNREAD_FILE.exec(stderr)?.[0] : undefined;
    if (unread) return { rule: "command_failed", message: `exited with 0 only because its search failed (${unread})` };
    if (strict && doubt) return doubt;
    // Only the last summary counts: an earlier one may have been retried, or printed by a test.
    const failed = analysis.invertsStatus ? 0 : (summaries.at(-1)?.failed ?? 0);
    return failed > 0
      ? { rule: "tests_failed", message: `exited with 0, but reported ${countOf(failed, "failed test")}` }
      : undefined;
  })();

  const signature = failure ? failureSignature(id, exitCode, stderr) : null;
  const verdict = { ok: !failure, signature, advisory: !isScored(criterion), reason: failure?.rule ?? null, tests };
  return {
    check: { id, command, exitCode, durationMs, stdout, stderr, timedOut, ...verdict },
    remark: failure ?? doubt,
  };
}
