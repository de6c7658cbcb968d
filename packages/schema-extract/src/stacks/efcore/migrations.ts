import { posix } from "node:path";
import { compareText } from "@x/core/text";
import { findAnnotation, summaryOf, type SourceFile, type TypeDeclaration } from "@x/syntax";
import type { Dialect } from "../../facts/tables.js";
import { dialectInPath } from "../../source/dialect.js";
import { findCalls } from "../../source/options.js";
import type { Sources } from "../../source/sources.js";
import { Script } from "../../code-migrations/script.js";
import { unparsed, type CodeFolder, type CodeHistory, type CodeMigration } from "../../code-migrations/tool.js";
import { migrationBuilder } from "./operations.js";

const PROVIDER_SIGNS: readonly [Dialect, RegExp][] = [
  ["postgres", /\bNpgsql|\bUseNpgsql\(|(type: |HasColumnType\()"(uuid|jsonb|character varying|timestamp with)/],
  [
    "mysql",
    /"MySql:|\bMySql\w+Extensions|\bUseMySql\(|(type: |HasColumnType\()"(longtext|tinyint\(1\)|datetime\(6\))"/i,
  ],
  [
    "mssql",
    /"SqlServer:|\bSqlServer\w+Extensions|\bUseSqlServer\(|(type: |HasColumnType\()"(nvarchar|uniqueidentifier|datetime2)/,
  ],
  ["sqlite", /"Sqlite:|\bUseSqlite\(|(type: |HasColumnType\()"(TEXT|INTEGER)"/],
];

/** The provider with the most signs. A model that several providers share has a few annotations for each. */
function providerIn(texts: readonly string[]): Dialect | undefined {
  const counts = PROVIDER_SIGNS.map(([dialect, sign]) => ({
    dialect,
    count: texts.join("\n").match(new RegExp(sign, `${sign.flags}g`))?.length ?? 0,
  }));
  return counts.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)[0]?.dialect;
}

/** A migration's names and strings, each string written as a column's type would be. */
function signsIn(file: SourceFile): string {
  const { names, strings } = summaryOf(file);
  return [...names, ...[...strings].map((text) => `type: "${text}"`)].join("\n");
}

function providerOf({ sources, files }: CodeFolder): Dialect {
  const { workspace } = sources;
  const folder = posix.dirname(files[0]?.path ?? ".");
  // The snapshot is the newest word: a project may have changed its database since the first migration.
  const snapshots = workspace
    .list([folder])
    .flatMap((file) => (file.endsWith("ModelSnapshot.cs") ? (workspace.read(file) ?? []) : []));
  const shown = providerIn(snapshots) ?? providerIn(files.map(signsIn)) ?? dialectInPath(folder);
  return (
    shown ??
    providerIn(findCalls(sources, /\.cs$/, "Use(?:Sqlite|Npgsql|MySql|SqlServer)").map(({ name }) => `${name}(`)) ??
    "mssql"
  );
}

/** EF Core runs migrations by the id in their `[Migration]` attribute, which their file is named after unless it was renamed. */
function idOf(type: TypeDeclaration, { workspace }: Sources): string | undefined {
  const annotated = findAnnotation(type, "Migration")?.args[0]?.value;
  const name = posix.basename(type.file.path, ".cs");
  if (annotated?.kind === "literal") return String(annotated.value);
  return /^\d/.test(name)
    ? name
    : /\bMigration\("([^"]+)"\)/.exec(workspace.read(type.file.path.replace(/\.cs$/, ".Designer.cs")) ?? "")?.[1];
}

export function read(folder: CodeFolder): CodeHistory {
  const { project, sources, files } = folder;
  const migrations = files
    .flatMap(({ types }) => types)
    .flatMap((type): CodeMigration[] => {
      const up = project.memberOf(type, "Up");
      const id = idOf(type, sources);
      // With no id, it is a migration only if it is not there to be inherited from.
      const isBase =
        id === undefined &&
        [...sources.scan(/\.cs$/, new RegExp(`:\\s*${type.name}\\b`))].some(({ types }) =>
          types.some(({ bases: [base] }) => base?.kind === "named" && base.name === type.name),
        );
      if (up?.kind !== "function" || type.modifiers.includes("abstract") || isBase) return [];
      const run: CodeMigration["run"] = (database) => {
        const script = new Script(project, database);
        const { evaluator } = script;
        script.run(
          type.file,
          { ...evaluator.functionValue(up.declaration), self: evaluator.instance(type) },
          migrationBuilder(script),
        );
      };
      return [{ file: type.file.path, order: id ?? type.name, run }];
    });
  return {
    dialect: providerOf(folder),
    migrations: [...migrations.sort((a, b) => compareText(a.order, b.order)), ...unparsed(files, migrations)],
  };
}
