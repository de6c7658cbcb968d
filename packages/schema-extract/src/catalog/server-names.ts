// The names that each server gives to what a statement leaves unnamed.
import { createHash } from "node:crypto";
import type { Catalog } from "./catalog.js";
import type { Column, Index, Relation } from "./relation.js";

export const POSTGRES_NAME_BYTES = 63;
export const SQLITE_AUTOINDEX = "sqlite_autoindex_";

export function clipToBytes(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  return Buffer.from(text)
    .toString("utf8", 0, bytes)
    .replace(/\uFFFD+$/, "");
}

/** `table_columns_suffix`, shortened from the longer part until it fits. */
function postgresName(table: string, columns: string, suffix: string): string {
  const room = POSTGRES_NAME_BYTES - suffix.length - (columns ? 2 : 1);
  let tableBytes = Buffer.byteLength(table);
  let columnBytes = Buffer.byteLength(columns);
  while (tableBytes + columnBytes > room) {
    if (tableBytes > columnBytes) tableBytes--;
    else columnBytes--;
  }
  return [clipToBytes(table, tableBytes), clipToBytes(columns, columnBytes), suffix].filter(Boolean).join("_");
}

function firstFree(candidate: (attempt: number) => string, isTaken: (name: string) => unknown): string {
  let attempt = 0;
  while (isTaken(candidate(attempt))) attempt++;
  return candidate(attempt);
}

function distinctLabels(labels: readonly string[]): string[] {
  const distinct: string[] = [];
  for (const label of labels) {
    const numbered = (attempt: number): string => `${label}${attempt || ""}`;
    distinct.push(firstFree(numbered, (name) => distinct.includes(name)));
  }
  return distinct;
}

/** SQLite's INTEGER PRIMARY KEY is the row's own id, and has no index. */
export function isRowId({ dialect }: Catalog, { role, keys }: Pick<Index, "role" | "keys">): boolean {
  return (
    dialect === "sqlite" &&
    role === "primary" &&
    keys.length === 1 &&
    typeof keys[0] === "object" &&
    keys[0].type === "integer"
  );
}

export function defaultIndexName(catalog: Catalog, table: Relation, index: Omit<Index, "name">): string {
  const isPrimary = index.role === "primary";
  const isOnTable = (name: string): unknown => catalog.index(table, name);
  switch (catalog.dialect) {
    case "postgres": {
      const suffix = isPrimary ? "pkey" : index.role !== "constraint" ? "idx" : index.unique ? "key" : "excl";
      const columns = isPrimary ? "" : distinctLabels(index.labels).join("_");
      return firstFree(
        (attempt) => postgresName(table.name, columns, `${suffix}${attempt || ""}`),
        (name) => catalog.find({ schema: table.schema, name }) ?? catalog.findIndex({ schema: table.schema, name }),
      );
    }
    case "mysql": {
      const first = typeof index.keys[0] === "object" ? index.keys[0].name : "functional_index";
      return isPrimary ? "PRIMARY" : firstFree((attempt) => (attempt ? `${first}_${attempt + 1}` : first), isOnTable);
    }
    case "sqlite":
      if (isRowId(catalog, index) && !table.withoutRowId) return `${table.name} rowid`;
      return firstFree((attempt) => `${SQLITE_AUTOINDEX}${table.name}_${attempt + 1}`, isOnTable);
    case "mssql":
      // The server ends these with random digits, so the columns stand in.
      return `${isPrimary ? "PK" : "UQ"}__${table.name}__${index.labels.join("_")}`;
  }
}

export function defaultForeignKeyName(catalog: Catalog, table: Relation, columns: readonly Column[]): string {
  if (catalog.dialect === "mysql") {
    const prefix = `${table.name}_ibfk_`;
    const numbers = table.foreignKeys.map(
      ({ name }) => (name.startsWith(prefix) && Number(name.slice(prefix.length))) || 0,
    );
    return `${prefix}${Math.max(0, ...numbers) + 1}`;
  }
  const labels = columns.map(({ name }) => name).join("_");
  if (catalog.dialect === "mssql") return `FK__${table.name}__${labels}`;
  return firstFree(
    (attempt) => postgresName(table.name, labels, `fkey${attempt || ""}`),
    (name) => catalog.tablesWithPart({ schema: table.schema, name }).some((other) => catalog.foreignKey(other, name)),
  );
}

export function defaultCheckName(catalog: Catalog, table: Relation, [only, other]: readonly Column[]): string {
  return firstFree(
    (attempt) =>
      catalog.dialect === "mysql"
        ? `${table.name}_chk_${attempt + 1}`
        : postgresName(table.name, only && !other ? only.name : "", `check${attempt || ""}`),
    (name) => catalog.named(table.checks, name),
  );
}

/** The name that TypeORM gives an index or constraint that has none. */
export function hashedName(
  prefix: "IDX" | "UQ" | "REL" | "FK" | "PK",
  table: string,
  columns: readonly string[],
  where?: string,
): string {
  const key = [table.slice(table.lastIndexOf(".") + 1), ...columns.toSorted(), ...(where ? [where] : [])].join("_");
  return `${prefix}_${createHash("sha1").update(key).digest("hex")}`.slice(0, 30);
}
