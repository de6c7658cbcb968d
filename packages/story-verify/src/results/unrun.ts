import type { Diagnostic } from "@x/core";
import { isNamedAsTest, isScriptFile } from "../file-kinds.js";
import type { Project } from "../project.js";
import { finding } from "../rules.js";
import { declaredTests } from "../test-source/declared-tests.js";
import { methodName, type TestResult } from "./model.js";

/** Results in these languages always carry the name of the test's function. */
const REPORTS_FUNCTION_NAMES = /\.(go|py|rs)$/;
/** A test whose name is no literal, as in `it.each(rows)(…)` or `test(title, …)`. */
const COMPUTED_TEST = /^[ \t]*(it|test|describe)(\.each|\.for)?\(/m;
const RUNNABLE_CLASS = /[@[](Test|ParameterizedTest|RepeatedTest|TestFactory|Fact|Theory|TestCase|TestMethod)\b/;

/** Helpers and base classes look like tests to the quick scan, but no runner reports them. */
function isRunnable(file: string, text: string): boolean {
  if (/\.(java|kt|cs)$/.test(file))
    return RUNNABLE_CLASS.test(text) && !/^[\w ]*\b(abstract [\w ]*class|interface) /m.test(text);
  return isNamedAsTest(file) && !file.endsWith("conftest.py");
}

/** Whether a result could come from the file although it was not traced there: inherited, shared or of unknown origin. */
function couldBeFrom(file: string, declared: readonly string[], test: TestResult): boolean {
  if (test.file === undefined && !REPORTS_FUNCTION_NAMES.test(file)) return true;
  const mayInherit = test.file === undefined || !isScriptFile(file);
  return mayInherit && declared.includes(methodName(test.name));
}

/** Build tools drop a test that their own filters exclude without a word. It fails where the results prove it. */
export function unrunFindings(project: Project, listed: readonly string[], tests: readonly TestResult[]): Diagnostic[] {
  const passed = tests.filter(({ status }) => status === "passed");
  if (passed.length === 0) return [];
  const ran = new Set(passed.map(({ file }) => file));
  const hint = "Enable its tests and include it in the run. If another runner owns it, pass each one's --test-results.";
  return listed.flatMap((file) => {
    if (ran.has(file)) return [];
    const declared = declaredTests(project, file).filter((name) => name !== "TestMain");
    if (declared.length === 0 && !(isScriptFile(file) && COMPUTED_TEST.test(project.read(file)))) return [];
    const isProved = isRunnable(file, project.read(file)) && !passed.some((test) => couldBeFrom(file, declared, test));
    return isProved
      ? finding("test/file-not-run", `no test in ${file} ran and passed`, { file, hint })
      : finding("test/file-unconfirmed", `the results show no passing test from ${file}`, { file, hint });
  });
}
