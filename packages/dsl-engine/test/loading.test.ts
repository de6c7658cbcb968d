import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempProject } from "#testing";
import { resolveDsl, validateDsl } from "@x/dsl-engine";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { CONFIG, DSL, cleanTeam, places, yaml } from "./team.js";

const resolve = (body, others = {}) => resolveDsl({ files: { [DSL]: `version: 1\n${body}`, ...others } });
const valueOf = async (body, others?) => {
  const { teams, diagnostics } = await resolve(body, others);
  expect(diagnostics).toEqual([]);
  return teams[0].document.v;
};

describe("YAML", () => {
  test("follows the 1.2 core schema", async () => {
    const value = await valueOf("v: [on, no, 0o10, 1e3, ~, 2020-01-01, '1', !!str 2, {<<: 1}]");
    expect(value).toEqual(["on", "no", 8, 1000, null, "2020-01-01", "1", "2", { "<<": 1 }]);
  });

  test("lets a bracket close under its key, and leaves such lines of text alone", async () => {
    const body = "v:\n  list: [\n    a, # why\n  ]\n  map: {\n    b: 1\n  }\n  code: |\n    f({\n    })\n";
    expect(await valueOf(body)).toEqual({ list: ["a"], map: { b: 1 }, code: "f({\n})\n" });
    expect(places(await resolve(`${body}  list: 1\n`))).toEqual([`yaml-invalid ${DSL}:12:3`]);
    expect(places(await resolve(`${body}w: a: b\n`))).toEqual([`yaml-invalid ${DSL}:12:5`]);
  });

  test.each([
    ["v: {a, null, b: 1}", { a: null, null: null, b: 1 }],
    ["v: [a: 1, b, c: [d]]", [{ a: 1 }, "b", { c: ["d"] }]],
    ["v:\n  -\n  - a\n  -\n  - ~\n  - - b", [null, "a", null, null, ["b"]]],
    ["v:\n  ? a # why\n  : 1\n  ? b\n  c:", { a: 1, b: null, c: null }],
    [
      "v:\n  &k a: &s x\n  b: [*k, *s]\n  c: &m\n    d: 1\n  e:\n    *m",
      { a: "x", b: ["a", "x"], c: { d: 1 }, e: { d: 1 } },
    ],
    ["v:\n  [a, {b: 1}]", ["a", { b: 1 }]],
  ])("reads the rare forms in %j", async (body, expected) => {
    expect(await valueOf(body)).toEqual(expected);
  });

  test("reads whatever another library writes", async () => {
    await fc.assert(
      fc.asyncProperty(fc.jsonValue({ maxDepth: 3 }), fc.boolean(), async (generated, asJson) => {
        const v = JSON.parse(JSON.stringify(generated));
        const text = asJson ? JSON.stringify({ version: 1, v }) : stringify({ version: 1, v });
        expect((await resolveDsl({ files: { [DSL]: text } })).teams[0].document.v).toEqual(v);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("answers damaged text with findings that have a position, never with a crash", async () => {
    const text = yaml(cleanTeam());
    const damage = fc.tuple(
      fc.nat(text.length),
      fc.nat(30),
      fc.constantFrom("", ": ", "\n", "- ", "[", "*a", "{}", "$ref: x", "null", "\n  "),
    );
    await fc.assert(
      fc.asyncProperty(damage, async ([at, length, insert]) => {
        const { diagnostics } = await validateDsl({
          files: { [DSL]: text.slice(0, at) + insert + text.slice(at + length) },
        });
        expect(diagnostics.filter(({ file, line, column }) => file !== DSL || !line || !column)).toEqual([]);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  test.each([
    ["a byte order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["document markers", (text) => `---\n${text}---\n`],
  ])("reads a file with %s", async (_, save) => {
    const root = tempProject({ [DSL]: save("version: 1\nv: |\n  café\n") });
    expect((await resolveDsl({ root })).teams).toEqual([{ document: { version: 1, v: "café\n" } }]);
  });

  test("keeps `__proto__` as an ordinary key", async () => {
    expect(Object.entries(await valueOf("v: {__proto__: {a: 1}}"))).toEqual([["__proto__", { a: 1 }]]);
  });

  test.each([
    ["a repeated key", "v: 1\nv: 2", "yaml-invalid agent-contracts.yaml:3:1"],
    ["a tab", "v:\n\ta: 1", "yaml-invalid agent-contracts.yaml:3:1"],
    ["a second document", "---\nv: 1", "yaml-invalid agent-contracts.yaml:3:1"],
    ["an unknown tag", "v: !include a", "yaml-invalid agent-contracts.yaml:2:4"],
    ["an alias inside its own anchor", "v: &a [*a]", "yaml-invalid agent-contracts.yaml:2:8"],
    ["an unquoted placeholder", "v: {{name}}", "yaml-invalid agent-contracts.yaml:2:5"],
  ])("points at %s", async (_, body, expected) => {
    expect(places(await resolve(body))).toEqual([expected]);
  });

  test.each([
    ["```yaml\nv: 1\n```", "code fence"],
    ["v:\u00a01\nw: 2", "no-break space"],
    ["<<<<<<< HEAD\nv: 1\n=======\nv: 2\n>>>>>>> other", "merge conflict"],
  ])("names the cause in %j", async (body, cause) => {
    expect((await resolve(body)).diagnostics).toMatchObject([
      { ruleId: "yaml-invalid", hint: expect.stringContaining(cause) },
    ]);
  });

  test("allows many uses of an anchor, but refuses an alias bomb", async () => {
    expect(await valueOf(`a: &a [1]\nv: [${Array(500).fill("*a").join()}]`)).toHaveLength(500);
    const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(10).fill(`*a${n}`).join()}]`);
    expect(places(await resolve(`a0: &a0 x\n${levels.join("\n")}`))).toEqual([
      "limit-exceeded agent-contracts.yaml:9:10",
    ]);
  });

  test("refuses endless nesting", async () => {
    const { diagnostics } = await resolve(`v: ${"[".repeat(50_000)}`);
    expect(diagnostics).toMatchObject([{ ruleId: "yaml-invalid", line: 2 }]);
  });
});

describe("references", () => {
  test("take a file of any type, relative to the file that names it", async () => {
    expect(await valueOf("v: {$ref: a/b.yaml}", { "a/b.yaml": "- $ref: ../c.json", "c.json": '"text"' })).toEqual([
      "text",
    ]);
  });

  test("combine a folder's own YAML files in code-unit order", async () => {
    const files = {
      "d/a.yml": "a: {y: 2}",
      "d/B.yaml": "b: 1\na: {x: 1}",
      "d/c.yaml": "# later",
      "d/n.txt": "n: 1",
      "d/sub/s.yaml": "s: 1",
    };
    expect(JSON.stringify(await valueOf("v: {$ref: ./d/}", files))).toBe('{"b":1,"a":{"x":1,"y":2}}');
  });

  test("combine `$refs` with the keys beside it", async () => {
    const files = { "a.yaml": "m: {a: 1}", "d/b.yaml": "m: {$ref: '../c.yaml#/inner'}", "c.yaml": "inner: {b: 2}" };
    expect(await valueOf("v: {$refs: [a.yaml, d], m: {c: 3}}", files)).toEqual({ m: { a: 1, b: 2, c: 3 } });
  });

  test("look a pointer up in its own file first, then in the assembled entry", async () => {
    const files = { "a.yaml": "k: local\none: {$ref: '#/k'}\ntwo: {$ref: '#/c/a~1b~0'}", "c.yaml": "a/b~: far" };
    expect(await valueOf("k: entry\nv: {$ref: a.yaml}\nc: {$ref: c.yaml}", files)).toEqual({
      k: "local",
      one: "local",
      two: "far",
    });
  });

  test("may repeat within one list without being a cycle", async () => {
    const body = "k: {a: 1}\nv: [{$ref: a.yaml}, {$ref: a.yaml}, {$ref: '#/k'}, {$ref: '#/k'}]";
    expect(await valueOf(body, { "a.yaml": "b: 2" })).toEqual([{ b: 2 }, { b: 2 }, { a: 1 }, { a: 1 }]);
  });

  test("leave a schema's property called `$ref` alone", async () => {
    expect(await valueOf("v: {$ref: {type: string}}")).toEqual({ $ref: { type: "string" } });
  });

  test.each([
    ["a file cycle", "v: {$ref: a.yaml}", { "a.yaml": "k:\n  $ref: a.yaml" }, ["ref-cycle a.yaml:2:9"]],
    [
      "a pointer cycle across files",
      "v: {$ref: 'a.yaml#/x'}",
      { "a.yaml": "x: {$ref: 'b.yaml#/y'}", "b.yaml": "y: {$ref: 'a.yaml#/x'}" },
      ["ref-cycle a.yaml:1:11"],
    ],
    ["a recursive schema", "v: {k: {$ref: '#/v'}}", {}, ["ref-cycle agent-contracts.yaml:2:15"]],
    ["a missing file", "v: {$ref: no.yaml}", {}, ["ref-unresolved agent-contracts.yaml:2:11"]],
    ["an unquoted pointer", "v:\n  $ref: #/k", {}, ["ref-unresolved agent-contracts.yaml:3:3"]],
    ["a pointer through a list", "k: [1]\nv: {$ref: '#/k/0'}", {}, ["ref-unresolved agent-contracts.yaml:3:11"]],
    ["a URL", "v: {$ref: 'https://example.invalid/a'}", {}, ["ref-unresolved agent-contracts.yaml:2:11"]],
    ["a folder with no YAML", "v: {$ref: d}", { "d/a.txt": "" }, ["ref-unresolved agent-contracts.yaml:2:11"]],
    ["a list in a folder", "v: {$ref: d}", { "d/a.yaml": "- 1" }, ["ref-unresolved d/a.yaml:1:1"]],
    ["a key in two files", "v: {$ref: d}", { "d/a.yaml": "k: 1", "d/b.yaml": "\nk: 1" }, ["ref-conflict d/b.yaml:2:1"]],
    [
      "each broken file, once",
      "v: [{$ref: a.yaml}, {$ref: b.yaml}, {$ref: a.yaml}]",
      { "a.yaml": "k: 1\nk: 2", "b.yaml": "*k" },
      ["yaml-invalid a.yaml:2:1", "yaml-invalid b.yaml:1:3"],
    ],
  ])("report %s", async (_, body, files, expected) => {
    expect(places(await resolve(body, files))).toEqual(expected);
  });

  test("suggest the key that a pointer misspells", async () => {
    expect((await resolve("parts: {}\nv: {$ref: '#/prats'}")).diagnostics).toMatchObject([
      { hint: "Did you mean `parts`?" },
    ]);
  });

  test("refuse a bomb, an endless chain and a link loop", async () => {
    const bomb = Array.from({ length: 40 }, (_, n) => `k${n + 1}: [{$ref: '#/k${n}'}, {$ref: '#/k${n}'}]`);
    const chain = Array.from({ length: 5000 }, (_, n) => `k${n}: {$ref: '#/k${n + 1}'}`);
    const root = tempProject({ [DSL]: "version: 1\nv: {$ref: a.yaml}", "a.yaml": "k: {$ref: loop/a.yaml}" });
    symlinkSync(".", join(root, "loop"));
    const results = [
      await resolve(`k0: [1]\n${bomb.join("\n")}`),
      await resolve(`${chain.join("\n")}\nk5000: 1`),
      await resolveDsl({ root }),
    ];
    expect(results.map(({ diagnostics }) => [...new Set(diagnostics.map(({ ruleId }) => ruleId))])).toEqual([
      ["limit-exceeded"],
      ["limit-exceeded"],
      ["ref-unresolved"],
    ]);
  });

  test("give the same document however it is split over files", async () => {
    const entries = fc.dictionary(fc.stringMatching(/^[a-f]{1,3}$/), fc.array(fc.integer()), {
      minKeys: 1,
      noNullPrototype: true,
    });
    await fc.assert(
      fc.asyncProperty(entries, async (whole) => {
        const files = Object.entries(whole).flatMap(([key, value]) => [
          [`parts/${key}.yaml`, `${key}: {$ref: '../values/${key}.json#/it'}`],
          [`values/${key}.json`, JSON.stringify({ it: value })],
        ]);
        expect(await valueOf("v: {$ref: parts}", Object.fromEntries(files))).toEqual(whole);
      }),
      { seed: 3, numRuns: 50 },
    );
  });
});

describe("vars", () => {
  const body = "v: {'${vars.a}': 'x ${vars.a} ${vars.b-2}'}";

  test("are filled in values, in one pass", async () => {
    const config = yaml({ dsl: DSL, vars: { a: "${vars.b-2}$&", "b-2": "B" } });
    expect(await valueOf(body, { [CONFIG]: config })).toEqual({ "${vars.a}": "x ${vars.b-2}$& B" });
  });

  test("stay when the config has none, and fail when it lacks one", async () => {
    expect(await valueOf(body)).toEqual({ "${vars.a}": "x ${vars.a} ${vars.b-2}" });
    expect(
      (await resolve(body, { [CONFIG]: yaml({ dsl: DSL, vars: { a: "", "b-1": "" } }) })).diagnostics,
    ).toMatchObject([{ ruleId: "var-undefined", line: 2, column: 18, hint: "Did you mean `b-1`?" }]);
  });
});
