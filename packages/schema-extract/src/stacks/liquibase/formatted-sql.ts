// A changelog in formatted SQL, whose comments hold what XML's elements would.
import { element, type Element } from "./document.js";

export const FORMATTED_SQL = /^\s*--\s*liquibase\s*formatted/i;

const DIRECTIVE =
  /^\s*--\s*(changeset|preconditions|precondition-[\w-]+|property|ignoreLines(?=:)|include(?:All)?(?=\s+(?:file|path):))(?![\w-])(.*)/i;
const PRECONDITIONS = new Map([
  ["table-exists", "tableExists"],
  ["view-exists", "viewExists"],
]);
const ATTRIBUTES = new Map([
  ["table", "tableName"],
  ["view", "viewName"],
  ["schema", "schemaName"],
]);

/** `key:value` pairs. The first pair of a changeset is its author and id. */
function withAttributes(name: string, text: string, line: number): Element {
  const made = element(name, line);
  for (const [, key = "", quoted, bare = ""] of text.matchAll(/(\w+):\s?(?:"([^"]*)"|(\S*))/g)) {
    if (name === "changeSet" && !made.attributes.has("id")) made.attributes.set("id", quoted ?? bare);
    else made.attributes.set(ATTRIBUTES.get(key) ?? key, quoted ?? bare);
  }
  return made;
}

export function parseFormattedSql(text: string): Element {
  const root = element("databaseChangeLog", 1);
  let set: Element | undefined;
  let sql: Element | undefined;
  /** How many more lines `ignoreLines` leaves out. */
  let ignored = 0;
  for (const [index, line] of text.split("\n").entries()) {
    const [, written = "", rest = ""] = DIRECTIVE.exec(line) ?? [];
    const directive = written.toLowerCase();
    const isIgnored = ignored > 0;
    if (sql) sql.text += isIgnored || directive ? "\n" : `${line}\n`;
    if (isIgnored) ignored = directive === "ignorelines" && rest.trim() === ":end" ? 0 : ignored - 1;
    else if (directive === "ignorelines") ignored = rest.trim() === ":start" ? Infinity : Number(rest.slice(1)) || 0;
    else if (directive === "property" || directive.startsWith("include"))
      root.children.push(withAttributes(written, rest, index + 1));
    else if (directive === "changeset") {
      set = withAttributes("changeSet", rest, index + 1);
      sql = element("sql", index + 2);
      const delimiter = set.attributes.get("endDelimiter");
      if (delimiter) sql.attributes.set("endDelimiter", delimiter);
      set.children.push(sql);
      root.children.push(set);
    } else if (directive === "preconditions") set?.children.unshift(withAttributes("preConditions", rest, index + 1));
    else if (directive && set?.children[0]?.name === "preConditions") {
      const name = PRECONDITIONS.get(directive.slice("precondition-".length)) ?? "sqlCheck";
      set.children[0].children.push(withAttributes(name, rest, index + 1));
    }
  }
  // With no changeset, the file is plain SQL.
  if (!set && root.children.length === 0)
    root.children.push({ ...element("changeSet", 1), children: [{ ...element("sql", 1), text }] });
  return root;
}
