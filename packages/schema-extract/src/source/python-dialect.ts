import type { SourceFile } from "@x/syntax";
import type { Dialect } from "../facts/tables.js";
import { dialectNamed } from "./dialect.js";
import type { Sources } from "./sources.js";

const DRIVERS: readonly [Dialect, RegExp][] = [
  ["postgres", /^(psycopg|asyncpg|pg8000)/],
  ["mysql", /^(pymysql|mysqlclient|aiomysql|asyncmy|mysql-connector|mariadb)/],
  ["mssql", /^(pyodbc|pymssql|mssql-django)/],
];

/**
 * The database that Python code is written for: by the dialect that it imports, or else by the driver that its package
 * depends on. A package with no driver has only the standard library's, which is SQLite's.
 */
export function pythonDialect({ workspace }: Sources, files: readonly SourceFile[]): Dialect | undefined {
  const imported = files.flatMap(({ imports }) => imports.map(({ module, name }) => `${module}.${name}`.split(".")));
  const named = imported.flatMap(([library, section, name = ""]) =>
    (library === "sqlalchemy" && section === "dialects") || (library === "django" && section === "contrib")
      ? (dialectNamed(name) ?? [])
      : [],
  );
  const dependencies = [...workspace.packageOf(files[0]?.path ?? ".").dependencies];
  const driven = DRIVERS.flatMap(([dialect, driver]) =>
    dependencies.some((name) => driver.test(name)) ? dialect : [],
  );
  const isListed = dependencies.some((name) => ["alembic", "flask-migrate", "django"].includes(name));
  return named.find((dialect) => dialect !== "sqlite") ?? driven[0] ?? named[0] ?? (isListed ? "sqlite" : undefined);
}
