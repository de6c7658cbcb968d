export interface TestCounts {
  passed: number;
  failed: number;
}

/** Reads one runner's output, a line at a time. It answers with counts at each summary. */
export type SummaryReader = (line: string) => TestCounts | undefined;

export interface SummaryContext {
  /** Whether Maven was asked to test. A build that skips tests on its way to a package is no fault. */
  isMavenTest: boolean;
  /** Whether a name that node:test reports as a passed test is really a file in which no test ran. */
  isEmptyTestFile(name: string): boolean;
}

const NONE: TestCounts = { passed: 0, failed: 0 };

function countBefore(word: string, line: string): number {
  return Number(new RegExp(String.raw`(\d+) ${word}`).exec(line)?.[1] ?? 0);
}

function countAfter(word: string, line: string): number {
  return Number(new RegExp(String.raw`${word}\s*(\d+)`).exec(line)?.[1] ?? 0);
}

/** For runners that write `3 passed`. */
function worded(summary: RegExp): () => SummaryReader {
  return () => (line) =>
    summary.test(line) ? { passed: countBefore("pass", line), failed: countBefore("fail", line) } : undefined;
}

function nodeTest(context: SummaryContext): SummaryReader {
  let emptyFiles = 0;
  let passed = 0;
  return (line) => {
    const file = /^(?:ok \d+ - |✔ )(.+\.[cm]?[jt]sx?)(?: \([\d.]+ms\))?$/.exec(line)?.[1];
    if (file && context.isEmptyTestFile(file)) emptyFiles++;
    const [, word, count] = /^[#ℹ] (pass|fail) +(\d+)$/.exec(line) ?? [];
    if (word === "pass") passed = Math.max(Number(count) - emptyFiles, 0);
    if (word !== "fail") return undefined;
    const counts = { passed, failed: Number(count) };
    emptyFiles = passed = 0;
    return counts;
  };
}

function goTest(): SummaryReader {
  let results: { name: string; outcome: string }[] = [];
  return (printed) => {
    const line = printed.startsWith('{"Time"')
      ? (/"Output":"(.*?)\\n"/.exec(printed)?.[1] ?? "").replaceAll("\\t", "\t")
      : printed;
    const [, outcome, name] =
      /^\s*--- (PASS|FAIL|SKIP): (\S+)/.exec(line) ?? /^(Benchmark)(\S+)\s.*ns\/op/.exec(line) ?? [];
    if (outcome && name) results.push({ name, outcome });
    // A filter that matches a test but none of its subtests.
    if (line === "testing: warning: no tests to run") results = [{ name: line, outcome: "SKIP" }];
    if (!/^(ok|FAIL|\?) *\t\S+/.test(line)) return undefined;
    // A test passes when all its subtests are skipped, so only those without subtests count.
    const parents = new Set(results.map((result) => result.name.replace(/\/?[^/]*$/, "")));
    const leaves = results.filter((result) => !parents.has(result.name));
    results = [];
    if (line.startsWith("FAIL")) return { passed: 0, failed: 1 };
    const hasBenchmarks = leaves.some((leaf) => leaf.outcome === "Benchmark");
    if (/\[no test files\]|\[no tests to run\]/.test(line) && !hasBenchmarks) return NONE;
    return { passed: leaves.length > 0 ? leaves.filter((leaf) => leaf.outcome !== "SKIP").length : 1, failed: 0 };
  };
}

function maven({ isMavenTest }: SummaryContext): SummaryReader {
  return (line) => {
    if (isMavenTest && /^\[INFO\] (No tests to run|Tests are skipped)\./.test(line)) return NONE;
    if (!/Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(, Flakes: \d+)?$/.test(line)) return undefined;
    const failed = countAfter("Failures:", line) + countAfter("Errors:", line);
    return { passed: countAfter("run:", line) - failed - countAfter("Skipped:", line), failed };
  };
}

function unittest(): SummaryReader {
  let total: number | undefined;
  return (line) => {
    if (/^Ran \d+ tests? in [\d.]+s$/.test(line)) total = countAfter("Ran", line);
    if (total === undefined || !/^(OK|FAILED|NO TESTS RAN)\b/.test(line)) return undefined;
    const failed = countAfter("(?<!expected )failures=", line) + countAfter("errors=", line);
    const counts = { passed: Math.max(total - failed - countAfter("skipped=", line), 0), failed };
    total = undefined;
    return counts;
  };
}

function dotnet(): SummaryReader {
  return (line) => {
    if (/^No test (matches the given testcase filter|is available in)/.test(line)) return NONE;
    if (!/^(Passed|Failed|Skipped)! +- Failed:/.test(line)) return undefined;
    return { passed: countAfter("Passed:", line), failed: countAfter("Failed:", line) };
  };
}

/** JUnit XML, a tag at a time. Its totals are not read: Surefire's leave out nested classes. */
function junit(context: SummaryContext): SummaryReader {
  let outcomes: string[] = [];
  let depth = 0;
  return (line) => {
    const [, tag, rest = ""] = /^\s*<(\/?testsuites?|testcase|failure|error|skipped)(?=[\s/>])(.*)/.exec(line) ?? [];
    if (tag?.startsWith("testsuite")) depth += /^[^>]*\/>/.test(rest) ? 0 : 1;
    else if (tag === undefined || depth === 0) return undefined;
    else if (tag === "/testsuite" || tag === "/testsuites") depth--;
    else if (tag !== "testcase") outcomes[Math.max(outcomes.length - 1, 0)] = tag;
    else {
      const file = / name="([^"]+\.[cm]?[jt]sx?)"/.exec(rest)?.[1];
      outcomes.push(file && context.isEmptyTestFile(file) ? "skipped" : "passed");
    }
    if (depth > 0) return undefined;
    const count = (...wanted: string[]): number => outcomes.filter((outcome) => wanted.includes(outcome)).length;
    const counts = { passed: count("passed"), failed: count("failure", "error") };
    outcomes = [];
    return counts;
  };
}

/** The JSON of Jest and Vitest, which starts with its totals. */
function jestJson(): SummaryReader {
  return (line) =>
    /^\{"num\w+":\d+,.*"numPassedTests":/.test(line)
      ? { passed: countAfter('"numPassedTests":', line), failed: countAfter('"numFailedTests":', line) }
      : undefined;
}

const vitest = worded(/^\s*Tests {2}(no tests|\d+ (passed|failed|skipped|todo|expected))|^No test files found/);
const jest = worded(/^Tests: +(\d+ \w+, )*\d+ total$|^No tests found/);
const pytest = worded(
  /^(=+ )?(no tests (ran|collected)|[\d/]+ (passed|failed|skipped|deselected|xfailed|xpassed|warnings?|tests? collected))\b.* in [\d.]+s/,
);
const cargo = worded(/^test result: \w+\. \d+ passed;/);
const mochaOrPlaywright = worded(/^ {2}\d+ (passing \(\w+\)|failing|passed \([\d.]+\w+\)|failed|skipped)$/);

export const SUMMARY_READERS: readonly ((context: SummaryContext) => SummaryReader)[] = [
  nodeTest,
  vitest,
  jest,
  mochaOrPlaywright,
  pytest,
  unittest,
  goTest,
  cargo,
  maven,
  dotnet,
  junit,
  jestJson,
];
