import { compareText } from "@x/core/text";
import { summaryOf, type TypeDeclaration } from "@x/syntax";
import { detectDialect } from "../../source/dialect.js";
import { nodeDriver } from "../../source/node-dialect.js";
import type { Database } from "../../code-migrations/database.js";
import { Script } from "../../code-migrations/script.js";
import { unparsed, type CodeFolder, type CodeHistory, type CodeMigration } from "../../code-migrations/tool.js";
import { queryRunner } from "./runner.js";

/** TypeORM runs migrations by the timestamp that ends their `name`, or else their class's. */
function timestampOf({ fields, name, file }: TypeDeclaration): string {
  const given = fields.find((field) => field.name === "name")?.value;
  const text = given?.kind === "literal" ? String(given.value) : name;
  return /\d{1,13}$/.exec(text)?.[0].padStart(13, "0") ?? /\d{13}/.exec(file.path)?.[0] ?? "";
}

export function read({ project, sources, files }: CodeFolder): CodeHistory {
  const classes = files
    .flatMap(({ types }) => types)
    .filter(
      (type) =>
        type.kind === "class" &&
        !type.modifiers.includes("abstract") &&
        (type.methods.some(({ name }) => name === "up") || type.fields.some(({ name }) => name === "up")),
    )
    .sort((a, b) => compareText(timestampOf(a), timestampOf(b)));
  const configured = nodeDriver(sources, files[0]?.path ?? ".", "type");
  const queries = files
    .map(summaryOf)
    .flatMap(({ calls, strings }) => (calls.has("query") ? [[...strings].join("\n")] : []));
  const dialect = detectDialect(queries, configured?.dialect);
  const driver =
    configured?.dialect === dialect
      ? configured.name?.replace(/^pg$/, "postgres").replace("mysql2", "mysql")
      : undefined;
  const run = (type: TypeDeclaration, database: Database): void => {
    const script = new Script(project, database);
    const up = script.evaluator.member(script.evaluator.instance(type), "up");
    // A project's own wrapper may pass a context object in place of the runner.
    if (up.kind === "function" && up.declaration.parameters[0]?.name === "")
      database.unread("its argument is not a query runner", { file: type.file.path, line: up.declaration.line });
    else
      script.run(
        type.file,
        up.kind === "function" ? up : undefined,
        queryRunner(script, database.dialect === dialect ? (driver ?? dialect) : database.dialect),
      );
  };
  const migrations = classes.map((type): CodeMigration => ({
    file: type.file.path,
    order: timestampOf(type),
    run: (database) => run(type, database),
  }));
  return { dialect, migrations: [...migrations, ...unparsed(files, migrations)] };
}
