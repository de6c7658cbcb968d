import { posix } from "node:path";
import type { Dialect } from "../facts/tables.js";
import { dialectInPath } from "./dialect.js";
import type { Sources } from "./sources.js";

export interface Driver {
  dialect: Dialect;
  /** As the connection options spell it, when they were found. */
  name?: string;
}

const DRIVERS: readonly [Dialect, string][] = [
  ["postgres", "pg|postgres(?:ql)?|cockroachdb|aurora-postgres"],
  ["mysql", "mysql2?|mariadb|aurora-mysql"],
  ["sqlite", "sqlite3?|better-sqlite3|sqljs|sql\\.js"],
  ["mssql", "mssql|tedious"],
];

function driverIn(text: string, pattern: (names: string) => string): Driver | undefined {
  const found = DRIVERS.map(([dialect, names]) => ({ dialect, name: new RegExp(pattern(names)).exec(text)?.[1] }));
  return found.find(({ name }) => name !== undefined);
}

/** The database that a Node project uses: by the file's path, its connection options, or else its dependencies. */
export function nodeDriver(sources: Sources, file: string): Driver | undefined {
  const inPath = dialectInPath(posix.dirname(file));
  if (inPath) return { dialect: inPath };
  const configs = sources.search(
    /(config|source|knex|database|db|orm|module)[^/]*\.([cm]?[jt]s|json)$/i,
    /typeorm|knex|\bentities\b|\bmigrations\b/i,
  );
  const configured = sources
    .closest(configs, file)
    .map(({ text }) => driverIn(text, (names) => `\\b(?:type|client)["']?: *["'](${names})["']`));
  const manifests = [posix.join(sources.homeOf(file), "package.json"), "package.json"];
  const installed = manifests
    .map((path) => driverIn(sources.workspace.read(path) ?? "", (names) => `"(${names})" *:`))
    .find(Boolean);
  return configured.find(Boolean) ?? (installed && { dialect: installed.dialect });
}
