import { resolve } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { readText } from "@x/core/text";
import { parseXml } from "../xml.js";
import { goResults } from "./go-json.js";
import { jestResults } from "./jest-json.js";
import { junitResults } from "./junit.js";
import { libtestResults } from "./libtest.js";
import type { RunResults, TestResult } from "./model.js";
import { trxResults } from "./trx.js";

/** The tests in a runner's own output, for the runners that write no file. */
export function resultsInOutput(output: string): TestResult[] {
  return [...goResults(output), ...libtestResults(output)];
}

/** Reads test results of any format, told by content. Undefined for a file that is something else. */
export function readResults(root: string, file: string): RunResults | undefined {
  const text = readText(resolve(root, file), file).trim();
  if (text === "") throw new XError("results-unreadable", "the file is empty", { file });
  if (text.startsWith("<")) {
    const document = parseXml(text, file);
    if ("TestRun" in document) return trxResults(document);
    return ["testsuites", "testsuite", "testcase"].some((name) => name in document)
      ? { tests: junitResults(document) }
      : undefined;
  }
  if (/^\{("Time":"[^"]*",|"ImportPath":"[^"]*",)?"Action":/m.test(text)) return { tests: goResults(text) };
  if (text.startsWith("{")) {
    const document = parseJson(text, file);
    return isRecord(document) && "testResults" in document ? jestResults(document) : undefined;
  }
  const started = text.match(/^running \d+ tests?$/gm)?.length;
  if (started === undefined) return undefined;
  if (started === text.match(/^test result: /gm)?.length) return { tests: libtestResults(text) };
  throw new XError("results-unreadable", "truncated: a run has no summary", { file });
}
