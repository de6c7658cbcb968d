import { posix } from "node:path";
import type { Dialect } from "../facts/tables.js";
import { dialectInPath } from "./dialect.js";
import { findOptions, literalOf } from "./options.js";
import type { Sources } from "./sources.js";

export interface Driver {
  dialect: Dialect;
  /** As the connection options spell it, when they were found. */
  name?: string;
}

const DRIVERS: readonly [Dialect, RegExp][] = [
  ["postgres", /^(pg|postgres(ql)?|cockroachdb|aurora-postgres)$/],
  ["mysql", /^(mysql2?|mariadb|aurora-mysql)$/],
  ["sqlite", /^(sqlite3?|better-sqlite3|sqljs|sql\.js)$/],
  ["mssql", /^(mssql|tedious)$/],
];
const CONFIGURATION = /(config|source|knex|database|db|orm|module|sequelize)[^/]*\.([cm]?[jt]s|json)$/i;

function driverAmong(names: readonly string[]): Driver | undefined {
  const found = DRIVERS.map(([dialect, pattern]) => ({ dialect, name: names.find((name) => pattern.test(name)) }));
  return found.find(({ name }) => name !== undefined);
}

/** The database that a Node project uses: by the file's path, the connection option `key`, or else its dependencies. */
export function nodeDriver(sources: Sources, file: string, key: "type" | "client" | "dialect"): Driver | undefined {
  const inPath = dialectInPath(posix.dirname(file));
  if (inPath) return { dialect: inPath };
  const mentionsDriver = new RegExp(
    `\\b${key}\\b[^]{0,200}?["'\`](pg|postgres|cockroach|aurora|mysql|maria|sql|better-|mssql|tedious)`,
  );
  const options = findOptions(sources, CONFIGURATION, key, mentionsDriver)
    .map((option) => ({ file: option.file, name: String(literalOf(option)) }))
    .filter(({ name }) => driverAmong([name]));
  const [nearest] = sources.closest(options, file);
  const configured = driverAmong(options.filter((option) => option.file === nearest?.file).map(({ name }) => name));
  const installed = [file, "."]
    .map((path) => driverAmong([...sources.workspace.packageOf(path).dependencies]))
    .find(Boolean);
  return configured ?? (installed && { dialect: installed.dialect });
}
