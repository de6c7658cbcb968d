import type { Element } from "./document.js";
import type { Reader } from "./reader.js";

/** Undefined where only a real database could say. */
type Truth = boolean | undefined;

const any = (truths: Truth[]): Truth => (truths.includes(true) ? true : truths.includes(undefined) ? undefined : false);
const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

/** Whether a precondition holds at this point of a first installation. `executed` has the ids of the change sets so far. */
export function holds(reader: Reader, condition: Element, executed: ReadonlySet<string>): Truth {
  const { database } = reader;
  const parts = (): Truth[] => condition.children.map((child) => holds(reader, child, executed));
  const hasPart = (kind: "index" | "foreignKey", key: string): Truth => {
    const name = reader.name(condition, key);
    if (name === undefined) return undefined;
    return database.catalog.relations().some((table) => database.catalog[kind](table, name));
  };
  switch (condition.name) {
    case "preConditions":
    case "and":
      return not(any(parts().map(not)));
    case "or":
      return any(parts());
    case "not":
      return not(any(parts()));
    case "dbms":
      return reader.applies(condition, "type");
    case "changeSetExecuted":
      return executed.has(condition.attributes.get("id") ?? "");
    case "tableExists":
    case "columnExists":
      return database.has(reader.table(condition), reader.name(condition, "columnName"));
    case "viewExists":
      return database.has(reader.table(condition, "viewName"));
    case "indexExists":
      return hasPart("index", "indexName");
    case "uniqueConstraintExists":
      return hasPart("index", "constraintName");
    case "foreignKeyConstraintExists":
      return hasPart("foreignKey", "foreignKeyName");
    default:
      return undefined;
  }
}
