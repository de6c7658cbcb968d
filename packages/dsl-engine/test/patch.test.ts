import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempProject, writeTree } from "#testing";
import { generateOutputs } from "@x/dsl-engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { boundFiles, paths } from "./team.js";

function patchProject(file, existing, ...patches) {
  const outputs = Object.fromEntries(
    patches.map((patch, index) => [`p${index}`, { target: file, mode: "patch", ...patch }]),
  );
  const root = tempProject(boundFiles({ outputs }, { others: existing === undefined ? {} : { [file]: existing } }));
  return { root, read: () => readFileSync(join(root, file), "utf8") };
}

/** Patches twice, since the second run must change nothing. */
async function patched(file, existing, ...patches) {
  const { root, read } = patchProject(file, existing, ...patches);
  const { diagnostics, files } = await generateOutputs({ root });
  expect(diagnostics.map(({ ruleId }) => ruleId)).toEqual(files[0].backup ? ["output-backed-up"] : []);
  expect((await generateOutputs({ root })).files).toEqual([{ file, status: "unchanged" }]);
  return read();
}

const text = (inline_template, more = {}) => ({ inline_template, ...more });
const section = (body) => text(body, { patch_strategy: "section_append" });

test.each([
  [
    "JSON with comments, tabs, CRLF and a byte order mark",
    "a.json",
    '\ufeff{\r\n\t// Mine\r\n\t"big": 12345678901234567890,\r\n\t"list": [\r\n\t\t1\r\n\t]\r\n}\r\n',
    text('{"list": [1, 2], "on": true}'),
    '\ufeff{\r\n\t// Mine\r\n\t"big": 12345678901234567890,\r\n\t"list": [\r\n\t\t1,\r\n\t\t2\r\n\t],\r\n\t"on": true\r\n}\r\n',
  ],
  ["a file that is not there", "a.json", undefined, text('{"a":1}'), '{\n  "a": 1\n}\n'],
  [
    "YAML with comments",
    "a.yml",
    "# Mine\n404: a # why\nlist:\n  - 1\n",
    text("404: b\nlist: [2]"),
    "# Mine\n404: b # why\nlist:\n  - 1\n  - 2\n",
  ],
  [
    "YAML with numbers that only their spelling tells apart",
    "a.yml",
    "mode: 0644\nzip: 01234\nhex: 0xFF\nv: 1.10\ne: 1e3\nport: 080 # why\n",
    text("port: 81\nratio: 0.5"),
    "mode: 0644\nzip: 01234\nhex: 0xFF\nv: 1.10\ne: 1e3\nport: 81 # why\nratio: 0.5\n",
  ],
  ["YAML of comments alone", "a.yaml", "# Mine", text("a: 1"), "# Mine\na: 1\n"],
  [
    "a root list",
    "a.yaml",
    "- id: a\n  v: 1\n- id: b\n",
    text("[{id: a}, {id: c}]", { patch_strategy: "array_append", array_merge_key: "id" }),
    "- id: a\n  v: 1\n- id: b\n- id: c\n",
  ],
  [
    "a marked block",
    "a.sh",
    "top\n# BEGIN x-2\n2\n# END x-2\n# BEGIN x\nold\n# END x\nend\n",
    section("# BEGIN x\n$& new\n# END x\n"),
    "top\n# BEGIN x-2\n2\n# END x-2\n# BEGIN x\n$& new\n# END x\nend\n",
  ],
  [
    "new blocks",
    "hook",
    "mine",
    section("# BEGIN a\n1\n# END a\n# BEGIN b\n2\n# END b\n"),
    "mine\n# BEGIN a\n1\n# END a\n# BEGIN b\n2\n# END b\n",
  ],
  [
    "a new block before one that is there",
    "a.sh",
    "# BEGIN b\nold\n# END b\n",
    section("# BEGIN a\n1\n# END a\n# BEGIN b\n2\n# END b\n"),
    "# BEGIN b\n2\n# END b\n# BEGIN a\n1\n# END a\n",
  ],
  ["plain text", ".gitignore", "dist-old\n", text("dist\n", { format: "text" }), "dist-old\ndist\n"],
  ["a blank patch with `skip_empty`", "a.txt", "mine", [text(" ", { skip_empty: true }), text("mine")], "mine"],
])("patches %s", async (_, file, existing, patch, expected) => {
  expect(await patched(file, existing, ...[patch].flat())).toBe(expected);
});

test.each(["utf16le", "latin1"])("leaves a file in %s alone, and says why", async (encoding) => {
  const bytes = Buffer.from(`${encoding === "utf16le" ? "\ufeff" : ""}café\r\n`, encoding);
  const { root } = patchProject("a.txt", bytes, text("more\n"));
  expect((await generateOutputs({ root })).diagnostics).toMatchObject([
    { ruleId: "patch-refused", message: expect.stringContaining("not saved as UTF-8") },
  ]);
  expect(readFileSync(join(root, "a.txt"))).toEqual(bytes);
});

/** Applies one version of a patch after another, and returns the rule ids of each run. */
async function evolve(root, file, ...patches) {
  const runs = [];
  for (const patch of patches) {
    writeTree(root, boundFiles({ outputs: { p0: { target: file, mode: "patch", ...patch } } }));
    runs.push((await generateOutputs({ root })).diagnostics.map(({ ruleId }) => ruleId));
  }
  return runs;
}
const keyed = (...checks) => text(JSON.stringify({ checks }, null, 1), { array_merge_key: "g" });

test("a merge key replaces the patch's own items, as a group, and never the user's", async () => {
  const mine = { g: "a", mine: true };
  const { root, read } = patchProject("a.json", JSON.stringify({ checks: [mine] }));
  const first = keyed({ g: "a", n: 0 }, { g: "b", n: 1 }, { g: "b", n: 2 });
  const second = keyed({ g: "a", n: 1 }, { g: "b", n: 3 });
  expect(await evolve(root, "a.json", first, first, second)).toEqual([["patch-item-kept"], [], []]);
  expect(JSON.parse(read())).toEqual({ checks: [mine, { g: "a", n: 1 }, { g: "b", n: 3 }] });
});

test("a generated item that the user added to is left as it is", async () => {
  const existing = JSON.stringify({ checks: [{ g: "a", run: ["guard", "mine"] }] });
  expect(await patched("a.json", existing, keyed({ g: "a", run: ["guard"] }))).toBe(existing);
});

test.each([
  ["a.json", '{"a": 0}', (value) => text(`{"a": ${value} }`)],
  ["a.yaml", "a: 0", (value) => text(`a: ${value}`)],
  ["a.sh", "# BEGIN x\n0\n# END x\n", (value) => section(`# BEGIN x\n${value}\n# END x\n`)],
])("%s is copied before a value of the user's is replaced, and only then", async (file, existing, patch) => {
  const { root } = patchProject(file, existing);
  expect(await evolve(root, file, patch(1), patch(2))).toEqual([["output-backed-up"], []]);
  expect(readFileSync(join(root, `${file}.bak`), "utf8")).toBe(existing);
});

test("patches of one file add up", async () => {
  expect(JSON.parse(await patched("a.json", "{}", text('{"a": 1}'), text('{"b": 2}')))).toEqual({ a: 1, b: 2 });
});

test.each([
  ["JSON that does not parse", "a.json", '{"a": 1,, }', text("{}")],
  ["YAML that does not parse", "a.yaml", "a: [", text("b: 1")],
  ["several YAML documents", "a.yaml", "a: 1\n---\nb: 2", text("b: 1")],
  ["a change inside an alias", "a.yaml", "a: &x {k: 1}\nb: *x", text("b: {k: 2}")],
  ["a change that an alias would spread", "a.yaml", "a: &x {k: 1}\nb: *x", text("a: {k: 2}")],
  ["a list where the patch has a map", "a.json", "[1]", text('{"a": 1}')],
  ["a patch that is not JSON", "a.json", "{}", text("nonsense")],
  ["a block that never ends", "a.sh", "# BEGIN x\nmine\n", section("# BEGIN x\n# END x")],
])("refuses %s", async (_, file, existing, patch) => {
  const { root, read } = patchProject(file, existing, patch);
  expect(paths(await generateOutputs({ root }))).toEqual(["patch-refused binding.editor.outputs.p0.target"]);
  expect(read()).toBe(existing);
});

test("a patch keeps every item that was there, and adds its own once", async () => {
  const lists = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.uniqueArray(fc.nat(5)), { noNullPrototype: true });
  await fc.assert(
    fc.asyncProperty(lists, lists, fc.boolean(), async (mine, added, asJson) => {
      const write = asJson ? JSON.stringify : stringify;
      const result = parse(await patched(asJson ? "a.json" : "a.yaml", write(mine), text(write(added))));
      const keys = Object.keys({ ...mine, ...added });
      expect(result).toEqual(
        Object.fromEntries(keys.map((key) => [key, [...new Set([...(mine[key] ?? []), ...(added[key] ?? [])])]])),
      );
    }),
    { seed: 7, numRuns: 30 },
  );
});
