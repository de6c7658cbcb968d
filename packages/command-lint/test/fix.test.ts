import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "#testing";
import { lintCommands } from "@x/command-lint";
import fc from "fast-check";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { FIELDS, SHIP, brief, context, contract, frontmatter } from "./projects.js";

const FILE = "commands/acme/ship.md";

/** Fixes twice, since the second run must find nothing to do. */
async function fixed(content, files = {}) {
  const root = tempProject(contract({ files: { ...files, [FILE]: content } }));
  const first = await lintCommands({ root, fix: true });
  const bytes = readFileSync(join(root, FILE));
  expect(first.diagnostics).toEqual([]);
  expect((await lintCommands({ root, fix: true })).summary.fixed).toBe(0);
  expect(readFileSync(join(root, FILE))).toEqual(bytes);
  return bytes;
}

test.each([
  [`Follow ${SHIP} to the end.\n`, "Follow ship.md to the end.\n"],
  [`From \`${SHIP}\`, then ${SHIP}.`, "From `ship.md`, then ship.md."],
  [`Before\n- ${SHIP}\n${SHIP}\nAfter\n`, "Before\nAfter\n"],
])("removes the repeat in %j", async (before, after) => {
  expect(String(await fixed(frontmatter(FIELDS, context(SHIP) + before)))).toBe(
    frontmatter(FIELDS, context(SHIP) + after),
  );
});

test("keeps the folder when two loaded files share a name", async () => {
  const block = context(SHIP, "@templates/ship.md");
  const text = await fixed(frontmatter(FIELDS, `${block}Follow ${SHIP}.`), { "acme-core/templates/ship.md": "" });
  expect(String(text)).toBe(frontmatter(FIELDS, `${block}Follow workflows/ship.md.`));
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["a BOM and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["mixed line ends", (text) => Buffer.from(text.replace("\n", "\r\n"))],
])("changes no other byte of a file with %s", async (_, encode) => {
  const file = (hint, path) =>
    encode(frontmatter(`${FIELDS}\nargument-hint: ${hint}  `, `${context(SHIP)}Voilà ${path} \t`));
  expect(await fixed(file("[é] [b]", SHIP))).toEqual(file('"[é] [b]"', "ship.md"));
});

test.each(["utf16le", "latin1"])("leaves a file in %s alone, and says why", async (encoding) => {
  const text = frontmatter(`${FIELDS}\nargument-hint: [a] [b]`, `${context(SHIP)}Voilà`);
  const bytes = Buffer.from(encoding === "utf16le" ? `\ufeff${text}` : text, encoding);
  const root = tempProject(contract({ files: { [FILE]: bytes } }));
  expect((await lintCommands({ root, fix: true })).diagnostics).toMatchObject([
    { ruleId: "fix-failed", message: expect.stringContaining("is not saved as UTF-8") },
    { ruleId: "frontmatter-unquoted" },
  ]);
  expect(readFileSync(join(root, FILE))).toEqual(bytes);
});

test("quoting keeps exactly the text that was written", async () => {
  const words = fc.string({ unit: fc.constantFrom("a", " ", ": ", '"', "'", "\\n", "[", "]", "é", "😀") });
  await fc.assert(
    fc.asyncProperty(words, words, async (first, second) => {
      const values = { when_to_use: `Use: ${first}.`, "argument-hint": `[a] [b] ${second}.` };
      const lines = Object.entries(values).map(([key, value]) => `${key}: ${value}`);
      const text = String(await fixed(frontmatter([FIELDS, ...lines].join("\n"), context(SHIP))));
      expect(load(text.split("---\n")[1])).toMatchObject(values);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  ["without fix", FIELDS, {}],
  ["when its rule is off", FIELDS, { fix: true, config: { rules: { "frontmatter-unquoted": "off" } } }],
  ["when its YAML cannot be read", "name: [a", { fix: true }],
])("leaves a file alone %s", async (_, fields, options) => {
  const files = contract({
    fields: `argument-hint: [a] [b]\n${fields}`,
    body: context(SHIP) + (fields === FIELDS ? "" : `See ${SHIP}`),
  });
  const root = tempProject(files);
  expect((await lintCommands({ root, ...options })).summary.fixed).toBe(0);
  expect(readFileSync(join(root, FILE), "utf8")).toBe(files[FILE]);
});

test("never writes through a link that leaves the project", async () => {
  const root = tempProject({ ".claude/commands/own.md": "Own." });
  const text = frontmatter("argument-hint: [a]");
  writeFileSync(join(root, "../shared.md"), text);
  symlinkSync("../../../shared.md", join(root, ".claude/commands/a.md"));
  expect((await lintCommands({ root, fix: true })).diagnostics.map(brief)).toEqual([
    "warning fix-failed .claude/commands/a.md:1",
    "warning frontmatter-unquoted .claude/commands/a.md:2",
  ]);
  expect(readFileSync(join(root, "../shared.md"), "utf8")).toBe(text);
});
