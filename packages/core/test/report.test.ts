import { tempProject } from "#testing";
import {
  formatDiagnostics,
  markdownCode,
  markdownText,
  mermaidText,
  sortDiagnostics,
  summarize,
  terminalText,
} from "@x/core/report";
import { describe, expect, test } from "vitest";

const finding = { ruleId: "rule", severity: "error", message: "wrong", file: "a.ts", line: 1, column: 1 };
const format = (name, diagnostics, files = {}, color = false) =>
  formatDiagnostics(name, diagnostics, { tool: "x-a", version: "1.0.0", root: tempProject(files), color });

describe("text", () => {
  test("quotes the line, with related places and the hint", () => {
    const related = [{ file: "b.ts", line: 4, message: "nearest" }];
    expect(
      format("text", [{ ...finding, line: 2, column: 5, hint: "Mend it.", related }], { "a.ts": "\r\nlet x\r\n" }),
    ).toBe("a.ts:2:5: error: wrong [rule]\n    2 | let x\n      |     ^\n  see b.ts:4: nearest\n  hint: Mend it.\n\n");
  });

  test.each([
    ["tabs", "\t\tX", 4],
    ["control characters", "\x1bX", 4],
    ["wide characters", "表格🔒 X", 7],
    ["combining marks", "e\u0301X", 1],
    ["a very long start", `${"a".repeat(500)}X`, 61],
  ])("puts the caret under the column after %s", (_, source, cells) => {
    const rows = format("text", [{ ...finding, column: source.length }], { "a.ts": source }).split("\n");
    expect(rows[2]).toBe(`      | ${" ".repeat(cells)}^`);
  });

  test("needs neither the file nor a place, and colours only when asked", () => {
    const bare = { ruleId: "rule", severity: "info", message: "\x1b[2J" };
    expect(format("text", [finding, bare])).toBe("a.ts:1:1: error: wrong [rule]\n\ninfo: \\x1b[2J [rule]\n\n");
    expect(format("text", [finding], {}, true)).toContain("\x1b[31merror\x1b[0m");
  });
});

test("a GitHub annotation is one line, whatever its text", () => {
  expect(format("github", [{ ...finding, file: "a,b:c.ts", message: "100%\r\n::error::x", hint: "Mend." }])).toBe(
    "::error file=a%2Cb%3Ac.ts,line=1,col=1,title=x-a rule::100%25%0D%0A::error::x%0AMend.\n",
  );
});

test("SARIF indexes its rules and escapes paths and links", () => {
  const other = { ruleId: "other", severity: "info", message: "[a](1)" };
  const [run] = JSON.parse(format("sarif", [{ ...finding, file: "my dir/é#.ts" }, other])).runs;
  expect(run.tool.driver).toEqual({ name: "x-a", version: "1.0.0", rules: [{ id: "other" }, { id: "rule" }] });
  const physicalLocation = {
    artifactLocation: { uri: "my%20dir/%C3%A9%23.ts", uriBaseId: "%SRCROOT%" },
    region: { startLine: 1, startColumn: 1 },
  };
  expect(run.results).toEqual([
    { ruleId: "rule", ruleIndex: 1, level: "error", message: { text: "wrong" }, locations: [{ physicalLocation }] },
    {
      ruleId: "other",
      ruleIndex: 0,
      level: "note",
      message: { text: "\\[a\\](1)" },
      locations: [
        { physicalLocation: { artifactLocation: { uri: ".", uriBaseId: "%SRCROOT%" }, region: { startLine: 1 } } },
      ],
    },
  ]);
});

test("names stay text", () => {
  expect(terminalText("a\x07\r\tb\n")).toBe("a\\x07\\x0d\tb\n");
  expect(markdownText("a|b\n<i>*")).toBe("a\\|b \\<i\\>\\*");
  expect(markdownCode("a``b\nc")).toBe("``` a``b c ```");
  expect(mermaidText('é"]-->\nx')).toBe("é#34;#93;--#62; x");
});

test("sorts by place and counts by severity", () => {
  const sorted = [
    { ...finding, line: 2 },
    { ...finding, line: 10 },
    { ...finding, file: "b.ts", severity: "info" },
  ];
  expect(sortDiagnostics(sorted.toReversed())).toEqual(sorted);
  expect([summarize(sorted), summarize([])]).toEqual(["2 errors, 0 warnings, 1 note", "0 errors, 0 warnings"]);
});

test.each([
  ["a repository", { ".git/HEAD": "" }, "apps/api/a.ts", "apps/b.ts"],
  ["a linked work tree", { ".git": "gitdir: elsewhere" }, "apps/api/a.ts", "apps/b.ts"],
  ["no repository", {}, "a.ts", "../b.ts"],
])("annotations and SARIF give paths from the top when the root is a subfolder of %s", (_, files, own, other) => {
  const context = { tool: "x-a", version: "1.0.0", root: `${tempProject({ ...files, "apps/api/a.ts": "" })}/apps/api` };
  const diagnostics = [{ ...finding, related: [{ file: "../b.ts", message: "see" }] }];
  expect(formatDiagnostics("github", diagnostics, context)).toBe(
    `::error file=${own},line=1,col=1,title=x-a rule::wrong%0Asee (${other})\n`,
  );
  const [{ locations, relatedLocations }] = JSON.parse(formatDiagnostics("sarif", diagnostics, context)).runs[0]
    .results;
  expect([...locations, ...relatedLocations].map((each) => each.physicalLocation.artifactLocation.uri)).toEqual([
    own,
    other,
  ]);
  expect(formatDiagnostics("text", diagnostics, context)).toMatch(/^a\.ts:1:1/);
});
