// SQL that no migration tool manages: schema dumps, and folders with one script for each table.
import { posix } from "node:path";
import { dialectInPath } from "../source/dialect.js";
import { saysInSql, withoutComments } from "../source/sql-text.js";
import type { MigrationHistory } from "../history/history.js";
import { wholeFile, type MigrationFolder, type SqlFile } from "./tools/tool.js";
import { isDownFile } from "./tools/up-down-files.js";

const CREATED_TABLE = /\bcreate\s+table\s+(?:if\s+not\s+exists\s+)?(?:\S+\.)?["`[]?([^\s"`\](]+)/gi;
const ALTERED_TABLE = /\balter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?(?:\S+\.)?["`[]?([^\s"`\](]+)/gi;
const CHANGES_SCHEMA =
  /\b(create|alter)\s+(\S+\s+){0,4}?(table|view|index)\b|^[ \t]*(\\ir?|\.read|source) \S+\.\w*sql\b/im;
const MAIN_SCRIPT = /schema|structure|init|create|base|setup|install|tables/i;

export function changesSchema(text: string): boolean {
  return saysInSql(text, CHANGES_SCHEMA);
}

function tablesNamedBy(statement: RegExp, { text }: SqlFile): string[] {
  return [...withoutComments(text).matchAll(statement)].map(([, name = ""]) => name.toLowerCase());
}

const createdTables = (file: SqlFile): string[] => tablesNamedBy(CREATED_TABLE, file);

/**
 * Scripts that create the same table, or name different dialects, are alternatives. The others add up to one schema, and so
 * does a patch that rebuilds one table and alters another.
 */
export function plainHistories({ path, files }: MigrationFolder): MigrationHistory[] {
  const rank = (file: SqlFile): number =>
    createdTables(file).length === 0 ? 2 : MAIN_SCRIPT.test(posix.basename(file.name)) ? 0 : 1;
  const scripts = files
    .filter(({ name, text }) => changesSchema(text) && !isDownFile(name))
    .map((file) => ({ file, rank: rank(file) }))
    .sort((a, b) => a.rank - b.rank);
  const groups: { dialect: string | undefined; tables: Set<string>; files: SqlFile[] }[] = [];
  for (const { file } of scripts) {
    const dialect = dialectInPath(file.name);
    const tables = createdTables(file);
    const needed = tablesNamedBy(ALTERED_TABLE, file).filter((table) => !tables.includes(table));
    const goesOn = (known: ReadonlySet<string>): boolean =>
      !tables.some((table) => known.has(table)) || needed.some((table) => known.has(table));
    let group = groups.find((each) => each.dialect === dialect && goesOn(each.tables));
    if (!group) groups.push((group = { dialect, tables: new Set(), files: [] }));
    group.files.push(file);
    for (const table of tables) group.tables.add(table);
  }
  return groups.map(({ files: members }) => ({
    path: members.length === 1 || groups.length > 1 ? (members[0]?.path ?? path) : path,
    tool: "plain",
    steps: members.map(wholeFile),
  }));
}
