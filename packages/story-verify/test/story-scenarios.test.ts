import { describe, expect, test } from "vitest";
import { tempProject } from "#testing";
import { explainStory } from "@x/story-verify";
import { explain } from "./support.js";

const titles = async (text) => (await explain(text)).scenarios.map(({ title }) => title);
const section = (body) =>
  `# Story\n\n## 7. Acceptance Criteria\n\n${body}\n\n## 8. Notes\n\nScenario: not one of them\n`;
const fenced = (body) => section(`\`\`\`gherkin\n${body}\n\`\`\``);

describe("scenarios in Markdown", () => {
  test.each([
    ["a fence", fenced("Feature: F\n  Background:\n  Scenario: One\n    Given a\n  Scenario: Two"), ["One", "Two"]],
    ["no fence", section("@GK-1\nCenario: Um\n  DADO a\n\n@GK-2\nCenário: Dois\n  DADO b\n---"), ["Um", "Dois"]],
    ["an outline", fenced("Scenario Outline: Eat <n>\n  Given <n>\n  Examples: some\n  | n |"), ["Eat <n>"]],
    [
      "other languages",
      fenced("Scénario : Un\nSzenario: Zwei\nСценарий: Три\n场景：四\nEsquema do Cenário: Cinco"),
      ["Un", "Zwei", "Три", "四", "Cinco"],
    ],
    ["decomposed accents and capitals", section("CENA\u0301RIO: Um"), ["Um"]],
    ["numbered headings", section("### Scenario 1: One\ntext\n## Scenario 2: Two"), ["One", "Two"]],
    [
      "bold keywords",
      section("**Scenario: One**\n\n- **Scenario:** Two\n- **Scenario**: *.md files"),
      ["One", "Two", "*.md files"],
    ],
    ["indented text", section("    Scenario: One\n      Given a"), ["One"]],
    ["comments and doc strings", fenced('# Scenario: off\nScenario: One\n  """\n  Scenario: data\n  """'), ["One"]],
    ["an HTML comment", section("<!--\nScenario: template\n-->\nScenario: One"), ["One"]],
    ["Example as prose and as a keyword", section("Example: a price of 3\n\nExample: One\n  Given a"), ["One"]],
    ["a template in another fence", section("````markdown\n## Fake\nScenario: x\n````\nScenario: One"), ["One"]],
    ["no acceptance section", "# S\n## Behaviour\n```gherkin\nScenario: One\n```", ["One"]],
    ["no title", fenced("Scenario:\n  Given a"), ["Scenario at line 6"]],
    ["AC headings", section("### AC-1: One\n- detail\n### AC-2: Two\nGiven b"), ["One", "Two"]],
    [
      "a numbered list",
      section("1. One is\n   long.\n   - detail\n2. **Two**: because\n3. [x] Three"),
      ["One is long", "Two", "Three"],
    ],
    ["bold AC labels", section("**AC1: One**\n- detail\n\n**AC2:** Two"), ["One", "Two"]],
    ["Given lines", section("1. **Given** a, **When** b, **Then** c"), ["Given a, When b, Then c"]],
    ["a label in place of a heading", "# S\n**Acceptance Scenarios**:\n\n1. One\n\n## Edge cases\n- not this", ["One"]],
  ])("reads %s", async (_, text, expected) => {
    expect(await titles(text)).toEqual(expected);
  });

  test.each([
    ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("keeps titles and lines in %s", async (_, save) => {
    const { scenarios } = await explain(save(fenced("Cenário: Ação")));
    expect(scenarios).toEqual([{ title: "Ação", file: "story.md", line: 6, suggestions: [] }]);
  });

  test("a keyword that is not UTF-8 is refused, and an accent in a step is harmless", async () => {
    const latin1 = (body) => explain(Buffer.from(fenced(body), "latin1"));
    expect(await latin1("Cenário: Ação")).toMatchObject({
      scenarios: [],
      diagnostics: [{ ruleId: "ac/unparseable", line: 6, hint: "Save the file as UTF-8." }],
    });
    expect((await latin1("Scenario: One\n  Given a café")).scenarios.map(({ title }) => title)).toEqual(["One"]);
  });

  test.each([
    ["to the end of the file", "## Acceptance Criteria\n```gherkin\nScenario: One\n"],
    ["into the next fence", "## Acceptance Criteria\n```gherkin\nScenario: One\n## Notes\n```json\n{}\n```\n"],
  ])("a fence that runs %s is unparseable", async (_, text) => {
    expect(await explain(text)).toMatchObject({
      scenarios: [],
      diagnostics: [{ ruleId: "ac/unparseable", message: "ac: gherkin block unparseable", file: "story.md", line: 2 }],
    });
  });

  test("suggests tests that share the title's words", async () => {
    const tests = 'it("rejected coupons leave the total alone", f); it("ships abroad", f);';
    const { scenarios } = await explain(section("Scenario: Rejects an expired coupon"), { "cart.test.ts": tests });
    expect(scenarios[0].suggestions).toEqual([
      { test: "rejected coupons leave the total alone", file: "cart.test.ts" },
    ]);
  });
});

describe("other layouts", () => {
  const read = (files, story) => explainStory({ root: tempProject(files), story });
  const FEATURE = "# language: de\nFunktionalität: F\n  Szenario: Eins\n  Regel: R\n    Szenariogrundriss: Zwei\n";

  test("a feature file, with rules, in its own language", async () => {
    const { scenarios } = await read({ "a.feature": FEATURE }, "a.feature");
    expect(scenarios.map(({ title, line }) => [title, line])).toEqual([
      ["Eins", 3],
      ["Zwei", 5],
    ]);
  });

  test.each([
    ["a.feature", "Feature: F\n\n Scénario: Un\n"],
    ["a.md", "## Acceptance Criteria\nObservação: nada\n### Cenário 1: Um\nScenario: Two\n"],
  ])("a keyword in %s that is not UTF-8 is refused", async (file, text) => {
    const { diagnostics } = await read({ [file]: Buffer.from(text, "latin1") }, file);
    expect(diagnostics).toMatchObject([{ ruleId: "ac/unparseable", line: 3, hint: "Save the file as UTF-8." }]);
  });

  test("a broken feature file is named with its line", async () => {
    const { diagnostics } = await read({ "a.feature": "Feature: F\n Scenario: A\n  Given a\n  oops\n" }, "a.feature");
    expect(diagnostics).toMatchObject([{ ruleId: "ac/unparseable", file: "a.feature", line: 4 }]);
  });

  test("a story that only lists a feature file", async () => {
    const { scenarios } = await read({ "a.feature": FEATURE, "s.md": "Files: `a.feature`" }, "s.md");
    expect(scenarios.map(({ file }) => file)).toEqual(["a.feature", "a.feature"]);
  });

  test.each(["", "/proposal.md", "/tasks.md"])("an OpenSpec change, given as change%s", async (suffix) => {
    const at = "openspec/changes/add-otp";
    const files = {
      [`${at}/proposal.md`]: "## Impact\n- Affected specs: auth\n- Affected code: `src/otp.ts`\n",
      [`${at}/tasks.md`]: "- [x] 1.1 Call `verify()` in `src/login.ts`\n- [x] 1.2 Delete `src/pin.ts`\n",
      [`${at}/specs/auth/spec.md`]:
        "## ADDED Requirements\n### Requirement: OTP\n#### Scenario: Asks for a code\n- **WHEN** a\n" +
        "## REMOVED Requirements\n### Requirement: PIN\n#### Scenario: Asks for a PIN\n",
      "src/otp.ts": "",
      "src/login.ts": "",
    };
    expect(await read(files, at + suffix)).toMatchObject({
      id: "add-otp",
      scenarios: [{ title: "Asks for a code", file: `${at}/specs/auth/spec.md`, line: 3 }],
      files: [{ listed: "src/otp.ts" }, { listed: "src/login.ts" }, { listed: "src/pin.ts", status: "deleted" }],
      diagnostics: [],
    });
  });

  test("source in a language with no runner here still needs coverage", async () => {
    const { diagnostics } = await read({ "a.md": "Scenario: Loads\n\n**Files:** `init.lua`\n" }, "a.md");
    expect(diagnostics.map(({ ruleId }) => ruleId)).toEqual(["coverage/no-data"]);
  });

  test("a spec-kit feature has the files that its tasks name, in backticks or not", async () => {
    const tasks = [
      "- [x] T001 [P] [US1] Add `Cart.add()` in src/cart.py.",
      "- [x] T002 Test it (tests/test_cart.py::test_add) and src/app/(shop)/[id]/page.tsx:12, with React/Next.js",
      "- [x] T003 Call it at `src/shop.py:40-44`, as https://example.com/docs/a.js says",
      "- [x] T004 Run `pytest tests/other.py` and/or lint, then delete src/old.py",
    ];
    const paths = ["src/cart.py", "tests/test_cart.py", "src/app/(shop)/[id]/page.tsx", "src/shop.py"];
    const files = {
      "specs/001-cart/spec.md":
        "### User Story 1\n**Acceptance Scenarios**:\n\n1. **Given** a cart, **Then** it adds\n",
      "specs/001-cart/tasks.md": tasks.join("\n"),
      ...Object.fromEntries(paths.map((path) => [path, ""])),
    };
    expect(await read(files, "specs/001-cart/spec.md")).toMatchObject({
      scenarios: [{ title: "Given a cart, Then it adds" }],
      files: [...paths.map((path) => ({ resolved: [path] })), { listed: "src/old.py", status: "deleted" }],
      diagnostics: [],
    });
  });
});
