import { readFileSync } from "node:fs";
import { openSourceTree } from "@x/core/files";
import { readQueries, readSchema, type SchemaFacts } from "@x/schema-extract/facts";
import { fixture } from "./models.js";

export const text = (...lines: string[]) => `${lines.join("\n")}\n`;

export const fixtureFacts = (name: string, from: "models" | "migrations") =>
  readSchema(openSourceTree({ root: fixture(name) }), { from });

export const generated = (name: string) => JSON.parse(readFileSync(`${fixture(name)}/generated.json`, "utf8"));

/** Each column as `name`, with `?` when it takes NULL and `>` before what it refers to. */
export const catalogOf = ({ tables }: SchemaFacts) =>
  Object.fromEntries(
    Object.entries(tables).map(([table, { columns, foreignKeys }]) => [
      table,
      columns
        .map(({ name, nullable }) => {
          const key = foreignKeys.find(({ column }) => column === name);
          return `${name}${nullable ? "?" : ""}${key ? `>${key.targetTable}.${key.targetColumn}` : ""}`;
        })
        .sort(),
    ]),
  );

/** The uses in one file that is added to a fixture, as `line role Source.name =value`. */
export async function usesIn(name: string, code: string) {
  const workspace = openSourceTree({ root: fixture(name), files: { "use.py": code } });
  const { models } = await readSchema(workspace, { from: "models" });
  const { queries } = await readQueries(workspace, ["use.py"], { models });
  return queries
    .flatMap(({ columns }) => columns)
    .map(({ place, role, sources, name: column, values, open }) =>
      [place.line, role, `${sources[0].name}.${column}`, values && `=${values.join()}`, open && "open"]
        .filter(Boolean)
        .join(" "),
    )
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}
