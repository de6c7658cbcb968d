import {
  Evaluator,
  findAnnotation,
  findArgument,
  qualifiedName,
  substituteType,
  typeText,
  type TypeDeclaration,
} from "@x/syntax";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { emitted, open } from "./support.js";

const outline = (type: TypeDeclaration) => ({
  name: qualifiedName(type),
  bases: type.bases.map(typeText),
  fields: type.fields.map((field) => `${field.name}: ${field.type && typeText(field.type)}`),
  methods: type.methods.map(
    ({ name, parameters, returnType }) =>
      `${name}(${parameters.map((own) => own.name).join()}): ${returnType && typeText(returnType)}`,
  ),
});

const SAMPLES = {
  "a.ts":
    "@Api('x') export class Box<T> extends Base<T> { constructor(private a: string | null) { super() } b?: T[]; @Get() find(id: number): Promise<T> { return x } }",
  "A.java":
    'package p; @Api("x") class Box<T> extends Base<T> { String a; T[] b; @Get List<T> find(int id) { return null; } }',
  "A.cs":
    'namespace P; [ApiAttribute("x")] class Box<T> : Base<T> { public string? a { get; set; } T[] b; [Get] Task<T> find(int id) => null; }',
  "a.py":
    '@Api("x")\nclass Box(Base[T]):\n    a: str | None = None\n    b: "list[T]"\n    @Get\n    def find(self, id: int) -> T: ...\n',
  "a.go":
    'package p\ntype Box[T any] struct {\n Base[T]\n a *string `json:"a"`\n b []T\n}\nfunc (b *Box[T]) find(id int) (T, error) { return x, nil }\n',
};

describe("declarations read alike in every language", () => {
  test.each([
    ["a.ts", { name: "Box", bases: ["Base<T>"], fields: ["b: T[]", "a: string?"], methods: ["find(id): Promise<T>"] }],
    ["A.java", { name: "p.Box", bases: ["Base<T>"], fields: ["a: String", "b: T[]"], methods: ["find(id): List<T>"] }],
    ["A.cs", { name: "P.Box", bases: ["Base<T>"], fields: ["a: string?", "b: T[]"], methods: ["find(id): Task<T>"] }],
    ["a.py", { name: "Box", bases: ["Base<T>"], fields: ["a: str?", "b: list<T>"], methods: ["find(id): T"] }],
  ])("%s", async (path, expected) => {
    const project = await open(SAMPLES);
    const [type] = project.file(path)!.types;
    expect(outline(type)).toEqual(expected);
    expect(
      new Evaluator(project, { lazy: true }).string(findArgument(findAnnotation(type, "Api"), "value", 0), type),
    ).toBe("x");
    expect(type.methods[0].annotations.map(({ name }) => name)).toEqual(["Get"]);
    expect(project.diagnostics).toEqual([]);
  });

  test("a.go", async () => {
    const project = await open(SAMPLES);
    const [type] = project.file("a.go")!.types;
    expect(outline(type).fields).toEqual(["Base: Base<T>", "a: string?", "b: T[]"]);
    expect(type.fields[1].tag).toBe('json:"a"');
    expect(project.methodsOf(type).map(({ returnType }) => typeText(returnType!))).toEqual(["[T, error]"]);
  });
});

test("a type argument resolves in the file that supplied it", async () => {
  const project = await open({
    "users.ts": 'import { Crud } from "./crud"; interface Item { name: string } class Users extends Crud<Item> {}',
    "crud.ts": "interface Item { other: string } export class Crud<T> { all: T }",
  });
  const [, base] = project.ancestors(project.file("users.ts")!.types[1]);
  const all = substituteType(base.declaration.fields[0].type!, base.typeArguments);
  expect(project.resolveType(all, base.declaration)?.file.path).toBe("users.ts");
});

test("only the scripts of a Vue file are read, at their own lines", async () => {
  const project = await open({
    "A.vue":
      '<template>\n<p>é {{ a < b }}</p>\n</template>\n<script setup lang="ts" generic="T extends A<B>">\nconst a = 1;\n</script>',
  });
  expect(project.file("A.vue")!.body).toMatchObject([{ kind: "variable", line: 5 }]);
  expect(project.diagnostics).toEqual([]);
});

describe("bad input", () => {
  test("a syntax error is reported at its line, and the rest is read", async () => {
    const project = await open({ "a.ts": "class A {}\nconst s = 'open;\nclass B {}\n" });
    expect(project.file("a.ts")!.types.map(({ name }) => name)).toEqual(["A", "B"]);
    expect(project.diagnostics).toMatchObject([{ ruleId: "syntax-error", file: "a.ts", line: 2 }]);
  });

  test("absurd nesting is a diagnostic", async () => {
    const project = await open({ "a.ts": `x = ${"[".repeat(20_000)}${"]".repeat(20_000)}` });
    expect(project.file("a.ts")!.body).toEqual([]);
    expect(project.diagnostics.map(({ ruleId }) => ruleId)).toEqual(["nesting-too-deep"]);
  });

  test("damaged source is either clean or reported, and never stops the evaluator", async () => {
    const edits = fc.array(
      fc.tuple(fc.nat(200), fc.nat(6), fc.constantFrom("", "(", "}", '"', "<", "\n", "@", "=", ".", "é")),
      { maxLength: 4 },
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.entries(SAMPLES)), edits, async ([path, text], changes) => {
        const damaged = changes.reduce(
          (own, [at, length, added]) => own.slice(0, at) + added + own.slice(at + length),
          text,
        );
        const project = await open({ [path]: damaged });
        const file = project.file(path)!;
        new Evaluator(project).explore(file);
        expect(project.diagnostics.length).toBe(Math.min(file.errorLines.length, 1));
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

test("a constant keeps its value through any chain of imports", async () => {
  const links = [
    (next: string) => `export * from "${next}";`,
    (next: string) => `export { value } from "${next}.js";`,
    (next: string) => `import { value as other } from "${next}"; export const value = \`\${other}\`;`,
    (next: string) => `import * as all from "${next}"; export const { value } = all;`,
    (next: string) => `export const value = require("${next}").value;`,
    (next: string) =>
      `import { value } from "${next}"; const holder = { value }; const out = holder.value; export { out as value };`,
  ];
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...links), { maxLength: 6 }),
      fc.string({ unit: "grapheme" }),
      async (chain, text) => {
        const files = Object.fromEntries([
          ["main.ts", 'import { value } from "./m0"; emit(value);'],
          ...chain.map((link, index) => [`m${index}.ts`, link(`./m${index + 1}`)]),
          [`m${chain.length}.ts`, `export const value = ${JSON.stringify(text)};`],
        ]);
        expect(await emitted(files)).toEqual([text]);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test.each(["sql", "prisma.$queryRaw", "await client"])("the template tag %s takes type arguments", async (tag) => {
  const project = await open({ "a.ts": `async function f() { const rows = ${tag}<{ id: string }[]>\`select 1\`; }` });
  expect(project.file("a.ts")!.errorLines).toEqual([]);
});

test.each([
  ["a.tsx", 'const a = <p>You & me</p>;\nconst b = <a href="/c?d=1&e=2" />;'],
  ["a.ts", 'interface A {\n  b: import("./b.js").B[];\n  c: import("./b.js").C[];\n}'],
  ["a.ts", "interface A {\n  id: number\n  in_stock: boolean\n}\nconst b = {\n  id: 1,\n  in_stock: true,\n}"],
  ["a.ts", "const b = {\n  done: 1,\n\n  // Not yet\n  in_progress: 2,\n}"],
  ["a.ts", "type A = {\n  equals?: string\n  in?: string[]\n}"],
  ["a.ts", "type A<out T, in out $U extends string> = { t: T };"],
  ["a.ts", "const rows = sql<{\n  // A `date`, unlike its name.\n  day: Date;\n}>`select 1`;"],
  ["A.vue", '<script setup lang="tsx">\nconst cell = () => <b>{1}</b>\n</script>'],
  ["a.ts", "const ascii = /^[\0-z]*$/;"],
  ["a.go", "package a\nfunc f() { g(T{A: new(users[0].ID)}) }\n"],
])("valid code that the grammar lacks is no syntax error: %s %j", async (path, text) => {
  const project = await open({ [path]: text });
  expect([project.file(path)!.errorLines, project.diagnostics]).toEqual([[], []]);
});
