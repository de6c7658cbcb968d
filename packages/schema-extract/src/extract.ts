import { XError } from "@x/core/errors";
import { openSourceTree } from "@x/core/files";
import { sortDiagnostics } from "@x/core/report";
import type { ExtractSchemaOptions } from "./inventory/options.js";
import { printInventory } from "./inventory/print.js";
import type { SchemaInventory } from "./inventory/schema.js";
import { readSchema } from "./read-schema.js";

function checkChoice(option: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new XError("invalid-option", `unknown ${option} "${value}"`, { hint: `Use one of: ${choices.join(", ")}.` });
}

/** Reads a project's database schema from its files. Throws `no-sources` when nothing there describes one. */
export async function extractSchema(options: ExtractSchemaOptions = {}): Promise<SchemaInventory> {
  const { from, dialect } = options;
  checkChoice("dialect", dialect, ["postgres", "mysql", "sqlite", "mssql"]);
  checkChoice("source", from, ["migrations", "models"]);
  options.signal?.throwIfAborted();
  const paths = options.paths?.length ? options.paths : ["."];
  const workspace = openSourceTree(options);
  if (paths.includes(".")) await workspace.listAhead();
  const facts = await readSchema(workspace, options);
  const diagnostics = sortDiagnostics([...workspace.diagnostics, ...facts.diagnostics]);
  const hasUnreadModel = diagnostics.some(({ ruleId }) => ruleId === "model-unresolved");
  if (facts.histories.length + facts.models.length > 0 || hasUnreadModel)
    return printInventory({ ...facts, diagnostics });

  const given = new Set(workspace.list(paths));
  const cause = diagnostics.find(({ file = "" }) => given.has(file));
  const fault = cause?.ruleId === "syntax-error" ? `${cause.file}:${cause.line} has a syntax error` : cause?.message;
  const unread = diagnostics.filter(({ ruleId }) => ruleId === "migration-unread");
  const why = unread.map(({ message }) => message.replace(/^.*?: |\.$/g, "")).join("; ") || fault;
  throw new XError(
    "no-sources",
    `found no ${from ?? "migrations or models"} in ${paths.join(", ")}${why ? ` (${why})` : ""}`,
    {
      cause: why,
      hint: unread[0]?.hint ?? "Give the folder that holds them, or a schema dump.",
    },
  );
}
