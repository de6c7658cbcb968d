import { tempProject } from "#testing";
import { lintCommands } from "@x/command-lint";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FIELDS, SHIP, context, contract, findings, frontmatter } from "./projects.js";

const FILE = ".claude/commands/a.md";
const invalid = (line) => `error frontmatter-invalid ${FILE}:${line}`;
const forgiven = (line) => `warning frontmatter-invalid ${FILE}:${line}`;
const unquoted = (line) => `warning frontmatter-unquoted ${FILE}:${line}`;

test.each([
  ["a colon in a description", "model: opus\ndescription: Review on two axes: standards", [forgiven(3)]],
  ["a bare star", "allowed-tools: *", [forgiven(2)]],
  ["a hint of two lists", "argument-hint: [--quick] [--verbose]", [unquoted(2)]],
  ["a hint of one list", "argument-hint: [name]", [unquoted(2)]],
  ["a description cut by #", "description: Fixes issue #12", [unquoted(2)]],
  ["a real comment", "description: Fixes it # see the notes", []],
  [
    "unindented examples",
    "description: Reviews\nExamples:\n<example>\nContext: a change\n</example>\nmodel: opus",
    [invalid(4)],
  ],
  ["an unclosed quote", 'description: "Reviews\nmodel: opus\neffort: low', [invalid(2)]],
  ["an unclosed list", "model: opus\nallowed-tools: [Read, Write\neffort: low", [invalid(3)]],
  ["a list closed under its key", "allowed-tools: [\n  Read,\n  Write\n]", []],
  ["a key given twice", "model: opus\neffort: low\nmodel: haiku", [invalid(4)]],
  ["a no-break space after a colon", "model: opus\ndescription:\u00a0Reviews\neffort: low", [invalid(3)]],
  ["a list in place of a map", "- a", [invalid(2)]],
  ["endless nesting", `a:\n  ${"[".repeat(100_000)}`, [invalid(3)]],
  ["only comments", "# nothing", []],
  ["keys that objects have", "__proto__: 1\nconstructor: 2", []],
  [
    "aliases that would expand for ever",
    Array.from({ length: 40 }, (_, n) => `k${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : 1}]`).join("\n"),
    [],
  ],
])("%s", async (_, fields, expected) => {
  expect(await findings({ [FILE]: frontmatter(fields) })).toEqual(expected);
});

test.each([
  ["---\ndescription: a\n", [invalid(1)]],
  ["\n---\ndescription: a\n---\n", [invalid(2)]],
  ["<!-- made -->\n---\ndescription: a\n---\n", [invalid(2)]],
  ["--- \ndescription: a\n--- \n", []],
  ["---\n---\n", []],
  ["Write this:\n\n---\nname: a: b\n---\n", []],
])("delimiters in %j", async (text, expected) => {
  expect(await findings({ [FILE]: text })).toEqual(expected);
});

test("missing quotes are an error only in a skill that other loaders read", async () => {
  const text = frontmatter("name: a\ndescription: Review on two axes: standards");
  expect(await findings({ "skills/a/SKILL.md": text, ".claude/agents/a.md": text })).toEqual([
    "warning frontmatter-invalid .claude/agents/a.md:3",
    "error frontmatter-invalid skills/a/SKILL.md:3",
  ]);
});

test("the other fields are checked beside a forgiven hint, and the other files beside broken ones", async () => {
  const files = { "commands/acme/broken.md": frontmatter("name: [a") };
  expect(
    await findings(contract({ fields: `${FIELDS.replace("Read", "Raed")}\nargument-hint: [a] [b]`, files })),
  ).toEqual([
    "error frontmatter-invalid commands/acme/broken.md:2",
    "error allowed-tools commands/acme/ship.md:4",
    "warning frontmatter-unquoted commands/acme/ship.md:5",
  ]);
});

test("a file saved on Windows gives the same findings", async () => {
  const text = `\ufeff${frontmatter(FIELDS, context(SHIP, "@workflows/gone.md")).replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"]) {
    expect(await findings(contract({ files: { "commands/acme/ship.md": Buffer.from(text, encoding) } }))).toEqual([
      "error reference-missing commands/acme/ship.md:8",
    ]);
  }
});

test("any jumble of YAML gives findings that lie in the file and have a hint", async () => {
  const pieces = [
    "name",
    "description",
    "tools",
    "argument-hint",
    ": ",
    ":",
    "\n",
    "\n  ",
    "- ",
    "[",
    "]",
    "{",
    '"',
    "'",
    "*a",
    "&a ",
    "|",
    " #",
    "---",
    "x",
    "(",
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20, size: "max" }), {
        minLength: 20,
        maxLength: 20,
      }),
      async (blocks) => {
        const files = Object.fromEntries(
          blocks.map((block, n) => [`.claude/${n % 2 ? "agents" : "commands"}/f${n}.md`, frontmatter(block)]),
        );
        for (const { file, line, column, hint } of (await lintCommands({ root: tempProject(files) })).diagnostics) {
          expect(column).toBeLessThanOrEqual(files[file].split("\n")[line - 1].length + 1);
          expect(hint).not.toBe("");
        }
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
