import { describe, expect, test } from "vitest";
import { git, tempProject, writeTree } from "#testing";
import { explainStory } from "@x/story-verify";
import { explain } from "./support.js";

const listed = ({ files }) => files.map((file) => file.listed + (file.status === "deleted" ? " deleted" : ""));
const IDS = { storyId: "STORY-0049-0014", epicId: "49" };

describe("file lists", () => {
  test.each([
    [
      "an inline list",
      "- **Files:** `a.ts`, `b.ts` (new, see `x.ts`) and `c.ts` — like `y.ts`",
      ["a.ts", "b.ts", "c.ts"],
    ],
    [
      "nested bullets",
      "- **Files:**\n  - `a.ts` (EDIT — remove `x.ts`)\n  - The 3 `*Test.java`\n- **Notes:**\n  - `y.ts`",
      ["a.ts"],
    ],
    ["File(s), repeated", "- **File(s):** `a.ts`\n- **Size:** `x.ts`\n\n**Files**: `a.ts`; `b.ts`", ["a.ts", "b.ts"]],
    ["bare paths", "Files: src/a.ts, pkg/__init__.py, src/{b,c}.ts.", ["src/a.ts", "pkg/__init__.py", "src/{b,c}.ts"]],
    ["a label after another field", "- **Size:** S · **Files:** `a.ts`", ["a.ts"]],
    ["a wrapped line", "- **Files:** `a.ts`,\n  `b.ts`", ["a.ts", "b.ts"]],
    ["a list level with its label", "- **Files:**\n- `a.ts`\n- `b.ts`\n- **Notes:** `x.ts`", ["a.ts", "b.ts"]],
    [
      "deletions and renames",
      "Files:\n- `a.ts` (DELETE)\n- Removed: `b.ts`\n- `c.ts` → `d.ts`\n- `e.ts` (remove a line)",
      ["a.ts deleted", "b.ts deleted", "c.ts deleted", "d.ts", "e.ts"],
    ],
    [
      "a File List section",
      "## Record\n### File List\n**New:**\n- src/a.ts - the cart\n  - `x.ts` is its model\n\n**Deleted:**\n- src/b.ts\n### Log\n- y.ts",
      ["src/a.ts", "src/b.ts deleted"],
    ],
    [
      "a table",
      "## Files changed\n| File | Change |\n|---|---|\n| `a.ts` | New |\n| [b](src/b.ts) | Deleted |",
      ["a.ts", "src/b.ts deleted"],
    ],
    [
      "named groups",
      "- Affected code:\n  - Tests: `a.ts`\n  - Removed: b.ts, c.ts\n  - New: (none)\n  - Reference: `x.ts`",
      ["a.ts", "b.ts deleted", "c.ts deleted"],
    ],
    ["notes inside backticks", "Files: `a.ts (the parser)`, `b.ts (deleted)`", ["a.ts", "b.ts deleted"]],
    ["a footprint", "## File Footprint\n- `write:` `a.ts`\n- `read:` `x.ts`", ["a.ts"]],
    ["a label in an example", "```md\n- **Files:** `x.ts`\n```\nIt reads the Files: line.", []],
    ["files to read", "**Reference Files:** `x.ts`", []],
  ])("reads %s", async (_, text, expected) => {
    expect(listed(await explain(text))).toEqual(expected);
  });

  test("prefers the breakdown, unless it lists nothing", async () => {
    const root = tempProject({
      "plans/epic-0049/story-0049-0014.md": "Files: `story.ts`",
      "plans/epic-0049/plans/tasks-story-0049-0014.md": "- Files: `task.ts`",
    });
    expect(listed(await explainStory({ root, ...IDS }))).toEqual(["task.ts"]);
    writeTree(root, { "plans/epic-0049/plans/tasks-story-0049-0014.md": "# Tasks" });
    expect(listed(await explainStory({ root, ...IDS }))).toEqual(["story.ts"]);
    writeTree(root, { "ai/epics/epic-0049/story-0049-0014.md": "Files: `newer.ts`" });
    expect(listed(await explainStory({ root, ...IDS }))).toEqual(["newer.ts"]);
  });

  test("warns when the story's number is not of its epic", async () => {
    const root = tempProject({ "plans/epic-0050/story-0049-0014.md": "Scenario: A" });
    const { diagnostics } = await explainStory({ root, ...IDS, epicId: "50" });
    expect(diagnostics.map(({ ruleId }) => ruleId)).toEqual(["story/epic-mismatch"]);
  });
});

test.each([
  ["story-0049-0014.md", "story-0049-0014"],
  ["1.2.user-login.md", "story-1.2"],
  ["1-2-2fa.md", "story-1-2"],
  ["1-2-10-api-keys.md", "story-1-2-10"],
  ["specs/001-checkout/spec.md", "001-checkout"],
])("the id of %s is %s", async (story, id) => {
  expect(await explainStory({ root: tempProject({ [story]: "" }), story })).toMatchObject({ id });
});

describe("resolving paths", () => {
  const paths = [
    "api/src/cart/a.ts",
    "api/src/cart/util.ts",
    "web/util.ts",
    "web/[id]/page.ts",
    "web/i/page.ts",
    "out/gen.ts",
  ];
  const files = {
    ...Object.fromEntries(paths.map((path) => [path, ""])),
    ".gitignore": "out/",
    "node_modules/a.ts": "",
  };

  test.each([
    ["./api\\src\\cart\\a.ts:12", "found", ["api/src/cart/a.ts"]],
    ["a.ts", "found", ["api/src/cart/a.ts"]],
    ["api/.../a.ts", "found", ["api/src/cart/a.ts"]],
    ["src/{module}/*.ts", "found", ["api/src/cart/a.ts", "api/src/cart/util.ts"]],
    ["src/cart/", "found", ["api/src/cart/a.ts", "api/src/cart/util.ts"]],
    ["[id]/page.ts", "found", ["web/[id]/page.ts"]],
    ["web/[id]/*.ts", "found", ["web/[id]/page.ts"]],
    ["out/gen.ts", "found", ["out/gen.ts"]],
    ["util.ts", "ambiguous", []],
    ["art/a.ts", "missing", []],
    ["../a.ts", "missing", []],
  ])("%s is %s", async (path, status, resolved) => {
    expect((await explain(`Files: \`${path}\``, files)).files).toEqual([{ listed: path, status, resolved }]);
  });
});

test("a pattern of many stars is refused, since matching it could take minutes", async () => {
  const { files } = await explain("Files: `*a*a*a*a*a*a*a*.ts`", { [`${"a".repeat(80)}.ts`]: "" });
  expect(files).toMatchObject([{ status: "missing" }]);
});

describe("files from git", () => {
  const STORY = "plans/epic-0049/story-0049-0014.md";
  function repository(text) {
    const root = tempProject({ [STORY]: text, "src/main/Old.java": "", "src/main/Gone.java": "" });
    git(root, "init", "-q");
    git(root, "add", ".");
    git(root, "commit", "-qm", "Add src/main/Old.java");
    git(root, "checkout", "-qb", "feat/task-0049-0014-001-cart");
    writeTree(root, { "src/main/Cart.java": "" });
    git(root, "rm", "-q", "src/main/Gone.java");
    git(root, "add", ".");
    git(root, "commit", "-qm", "Add Cart.java, ported from Node.js.");
    return root;
  }

  test("commit messages on task branches are the last resort", async () => {
    expect(await explainStory({ root: repository("Scenario: A"), ...IDS })).toMatchObject({
      files: [{ listed: "Cart.java", resolved: ["src/main/Cart.java"] }],
      diagnostics: [{ ruleId: "story/files-from-git" }],
    });
  });

  test("--since lists what changed", async () => {
    const result = await explainStory({ root: repository("Scenario: A"), ...IDS, since: "main" });
    expect(listed(result)).toEqual(["src/main/Cart.java", "src/main/Gone.java deleted"]);
  });

  test("--since takes in the changes that the story's own list leaves out", async () => {
    const root = repository("Scenario: A\n\nFiles: `Old.java`");
    expect(await explainStory({ root, ...IDS, since: "main" })).toMatchObject({
      files: [
        { listed: "Old.java" },
        { listed: "src/main/Cart.java" },
        { listed: "src/main/Gone.java", status: "deleted" },
      ],
      diagnostics: [{ ruleId: "story/unlisted-change", file: "src/main/Cart.java" }],
    });
  });
});
