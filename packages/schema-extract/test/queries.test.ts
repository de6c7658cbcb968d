import { openSourceTree } from "@x/core/files";
import { readQueries } from "@x/schema-extract/facts";
import fc from "fast-check";
import { expect, test } from "vitest";

async function read(files: Record<string, string>) {
  const workspace = openSourceTree({ files });
  return (await readQueries(workspace, workspace.list())).queries;
}

test("a statement gives each column its role and its constants", async () => {
  const code = `db.query("UPDATE pets SET kind = 'cat', age = age + 1 WHERE size IN ('s', 'm') AND name = '" + name + "' RETURNING id");
    db.query("INSERT INTO pets (id, kind) VALUES (1, 'dog'::kind), (2, NULL)")`;
  const [update, insert] = await read({ "a.js": code });
  const uses = ({ columns }) => columns.map(({ name, role, values }) => [name, role, ...values]);
  expect(uses(update)).toEqual([
    ["kind", "write", "cat"],
    ["age", "write"],
    ["age", "read"],
    ["size", "filter", "s", "m"],
    ["name", "filter"],
    ["id", "read"],
  ]);
  expect(uses(insert)).toEqual([
    ["id", "write", 1, 2],
    ["kind", "write", "dog", null],
  ]);
  expect(insert.inserts).toEqual([
    { target: { kind: "table", name: "pets" }, keys: ["id", "kind"], closed: true, place: { file: "a.js", line: 2 } },
  ]);
});

test("a select list gives exactly its columns, however it is nested and laid out", async () => {
  const name = fc.constantFrom("id", "owner", "pet_name", "a1");
  const { list } = fc.letrec((tie) => ({
    list: fc.array(tie("item"), { minLength: 1, maxLength: 3 }),
    item: fc.record({
      name,
      alias: fc.constantFrom("", "x:", "x : "),
      space: fc.constantFrom("", " ", "\n  "),
      inner: fc.option(tie("list"), { maxDepth: 2, freq: 2, nil: undefined }),
      suffix: fc.constantFrom("", "::text", "->a->>b", ".sum()"),
      hint: fc.constantFrom("", "!inner", "!a_fkey!left "),
    }),
  }));
  const print = (items) =>
    items
      .map(
        (item) =>
          item.space + item.alias + item.name + (item.inner ? `${item.hint}(${print(item.inner)})` : item.suffix),
      )
      .join(",");
  const paths = (items, above = []) =>
    items.flatMap((item) =>
      item.inner ? paths(item.inner, [...above, item.name]) : [[...above, item.name].join(".")],
    );
  await fc.assert(
    fc.asyncProperty(list, async (items) => {
      const [{ columns }] = await read({
        "package.json": '{"dependencies":{"@supabase/supabase-js":"2"}}',
        "a.js": `db.from("t").select(\`${print(items)}\`)`,
      });
      expect(columns.map((use) => [...(use.sources[0].through ?? []), use.name].join(".")).sort()).toEqual(
        paths(items).sort(),
      );
    }),
    { seed: 5, numRuns: 60 },
  );
});
