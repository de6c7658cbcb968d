// Reads the attributes of a changelog's elements as Liquibase would for one database.
import type { QualifiedName } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import type { Dialect } from "../../facts/tables.js";
import { expandTemplates } from "../../history/templates.js";
import { dialectNamed } from "../../source/dialect.js";
import type { Element } from "./document.js";

/** Whether a `dbms` list, such as `mysql, h2` or `!oracle`, includes the dialect. */
function isForDialect(dbms: string | undefined, dialect: Dialect): boolean {
  const names = dbms?.trim().split(/\s*,\s*/) ?? ["all"];
  const isExcluded = names.some((name) => name.startsWith("!") && dialectNamed(name.slice(1)) === dialect);
  return !isExcluded && names.some((name) => name === "all" || name.startsWith("!") || dialectNamed(name) === dialect);
}

export class Reader {
  constructor(
    readonly database: Database,
    readonly file: string,
    private readonly properties: readonly Element[],
    private readonly quotesAll: boolean,
  ) {}

  /** Whether an element's `dbms`, or another such list, includes this database. */
  applies({ attributes }: Element, key = "dbms"): boolean {
    return isForDialect(attributes.get(key), this.database.dialect);
  }

  /** Fills in properties. The first definition of each wins. */
  expand(text: string): string {
    const { dialect, catalog } = this.database;
    const filled = text.replace(
      /\$\{([^{}]+)\}/g,
      (whole, name) =>
        this.properties
          .find((property) => property.attributes.get("name") === name && this.applies(property))
          ?.attributes.get("value") ?? whole,
    );
    return expandTemplates(filled, dialect, catalog.defaultSchema).text;
  }

  text(from: Element | undefined, key: string): string | undefined {
    return this.expand(from?.attributes.get(key) ?? "").trim() || undefined;
  }

  flag(from: Element | undefined, key: string): boolean {
    return this.text(from, key)?.toLowerCase() === "true";
  }

  /** On PostgreSQL only a name in mixed case is quoted, so one in capitals is folded. */
  stored(name: string): string {
    const isFolded = this.database.dialect === "postgres" && !this.quotesAll && name === name.toUpperCase();
    return isFolded ? name.toLowerCase() : name;
  }

  names(from: Element | undefined, key: string): string[] {
    return (
      this.text(from, key)
        ?.split(/\s*,\s*/)
        .map((name) => this.stored(name)) ?? []
    );
  }

  name(from: Element | undefined, key: string): string | undefined {
    return this.names(from, key)[0];
  }

  table(from: Element | undefined, key = "tableName", schemaKey = "schemaName"): QualifiedName {
    return { schema: this.name(from, schemaKey), name: this.name(from, key) ?? "" };
  }
}
