import { writeTree, type FileTree } from "../../write-tree.js";
import type { Invocation, Workload } from "../workload.js";

const METHODS = 12;
/** How many classes make a megabyte of report. */
const CLASSES_PER_MEGABYTE = 158;

const times = (count: number, write: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => write(index)).join("");

function counters(lines: number): string {
  const types = ["INSTRUCTION", "BRANCH", "LINE", "COMPLEXITY", "METHOD"];
  return types.map((type) => `<counter type="${type}" missed="0" covered="${lines}"/>`).join("");
}

/** Has the elements of a real report, in their real proportions. */
function jacocoReport(classes: number): string {
  const methods = times(METHODS, (at) => `<method name="step${at}" desc="(I)I" line="${at}">${counters(5)}</method>`);
  const lines = times(METHODS * 5, (at) => `<line nr="${at + 1}" mi="0" ci="3" mb="0" cb="0"/>`);
  const entries = (index: number): string =>
    `<class name="shop/Item${index}Service" sourcefilename="Item${index}Service.java">${methods}${counters(60)}</class>` +
    `<sourcefile name="Item${index}Service.java">${lines}${counters(60)}</sourcefile>`;
  return `<?xml version="1.0"?><report name="shop"><package name="shop">${times(classes, entries)}</package></report>`;
}

function largeReport(cwd: string, megabytes: number): Invocation {
  writeTree(cwd, { "jacoco.xml": jacocoReport(megabytes * CLASSES_PER_MEGABYTE) });
  return { bin: "story-verify", args: ["coverage", "jacoco.xml", "--format", "json"], cwd };
}

/** A story whose classes all share a role and whose tests have display names, in a project ten times its size. */
function story(cwd: string, classes: number): Invocation {
  const title = (index: number, at: number): string => `Item ${index} is priced in step ${at}`;
  const files: FileTree = {};
  for (let index = 0; index < classes * 10; index++) {
    const name = `Item${index}Service`;
    const steps = times(METHODS, (at) => `int step${at}(int n) {\n if (n < 0) { return 0; }\n return n * ${at};\n}\n`);
    const tests = times(
      METHODS,
      (at) => `@Test @DisplayName("${title(index, at)}") void step${at}() { check(${at}); }\n`,
    );
    files[`src/main/java/shop/${name}.java`] = `package shop;\nclass ${name} {\n${name}(Store store) {}\n${steps}}\n`;
    files[`src/test/java/shop/${name}Test.java`] = `package shop;\nclass ${name}Test {\n${tests}}\n`;
  }
  const scenarios = times(8, (index) => `Scenario: ${title(index, 0)}\n`);
  const listed = times(classes, (index) => `- \`Item${index}Service.java\`\n- \`Item${index}ServiceTest.java\`\n`);
  const cases = (index: number): string =>
    times(METHODS, (at) => `<testcase classname="shop.Item${index}ServiceTest" name="step${at}"/>`);
  writeTree(cwd, {
    ...files,
    "story.md": `## Acceptance Criteria\n${scenarios}## Tasks\nFiles:\n${listed}`,
    "results.xml": `<testsuite>${times(classes, cases)}</testsuite>`,
    "jacoco.xml": jacocoReport(classes * 10),
  });
  const reports = ["--coverage-report", "jacoco.xml", "--test-results", "results.xml"];
  return { bin: "story-verify", args: ["--story", "story.md", ...reports, "--fail-on-verdict"], cwd };
}

/** Scenarios that are met by title, by id and by a table's row, and a quarter that have no test. */
function manyScenarios(cwd: string, count: number): Invocation {
  const title = (index: number): string => `Item ${index} is priced by the shop`;
  const name = (index: number): string =>
    [title(index), `works (AC${index + 1})`, `${title(index)} at %s`, `item ${index} is lost`][index % 4] ?? "";
  writeTree(cwd, {
    "story.md": `## Acceptance Criteria\n${times(count, (index) => `- ${title(index)}\n`)}## File List\n- a.ts\n- a.test.ts\n`,
    "a.ts": "price();\n",
    "a.test.ts": times(
      count,
      (index) => `test${index % 4 === 2 ? ".each(rows)" : ""}("${name(index)}", () => price());\n`,
    ),
    "results.xml": `<testsuite>${times(count, (index) => `<testcase file="a.test.ts" name="${name(index).replace("%s", "5")}"/>`)}</testsuite>`,
    "lcov.info": "SF:a.ts\nDA:1,1\nBRDA:1,0,0,1\nend_of_record\n",
  });
  const reports = ["--coverage-report", "lcov.info", "--test-results", "results.xml"];
  return { bin: "story-verify", args: ["--story", "story.md", ...reports, "--fail-on-verdict"], cwd, status: 4 };
}

const FEW_SCENARIOS = "x-story-verify, 300 scenarios";
const SMALL_REPORT = "x-story-verify coverage, a 5 MB JaCoCo report";
const SMALL_STORY = "x-story-verify, a 20-class story";

export default [
  { name: SMALL_REPORT, prepare: (cwd) => largeReport(cwd, 5) },
  {
    name: "x-story-verify coverage, a 50 MB JaCoCo report",
    budget: { cpu: 45, megabytes: 200 },
    prepare: (cwd) => largeReport(cwd, 50),
  },
  { name: SMALL_STORY, budget: { cpu: 30 }, prepare: (cwd) => story(cwd, 20) },
  {
    name: "x-story-verify, a 200-class story, against 20 classes",
    budget: { cpu: 10 },
    relativeTo: [SMALL_STORY],
    prepare: (cwd) => story(cwd, 200),
  },
  { name: FEW_SCENARIOS, prepare: (cwd) => manyScenarios(cwd, 300) },
  {
    name: "x-story-verify, 3,000 scenarios, against 300",
    budget: { cpu: 10 },
    relativeTo: [FEW_SCENARIOS],
    prepare: (cwd) => manyScenarios(cwd, 3000),
  },
] satisfies Workload[];
