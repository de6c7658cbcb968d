// An insert that leaves out a column which is NOT NULL and has no default.
import type { Insert, Query } from "@x/schema-extract/facts";
import { foldName, nearestName } from "../../names.js";
import { MESSAGES } from "../../report/database-wording.js";
import type { Mismatch } from "../../verdict/mismatch.js";
import type { Database } from "./database.js";
import { inDatabase } from "./missing.js";
import { rowsOf } from "./sources.js";
import { gapDoubts, isRequired, storedColumns, triggerDoubts } from "./values.js";

export function checkInsert(
  database: Database,
  query: Query,
  { target, keys, naming = "column", closed, place }: Insert,
): Mismatch[] {
  const { tables: copies = [], models = [] } = rowsOf(database, target) ?? {};
  // Supabase deploys one folder. The histories beside it are snapshots, which may lack a later column.
  const deployed = copies.filter(
    ({ history }) => query.reader === "supabase" && history?.path.endsWith("supabase/migrations"),
  );
  const tables = deployed.length > 0 ? deployed : copies;
  const [first] = tables;
  if (!closed || !first || models.some(({ incomplete }) => incomplete)) return [];
  // A model may fill any column that it maps, with a default or in a hook.
  const mapped =
    naming === "column" ? [] : models.flatMap(({ members }) => members.flatMap(({ column }) => column ?? []));
  const fold = query.isRespelt ? foldName : (name: string): string => name.toLowerCase();
  const given = new Set([...keys, ...mapped].map(fold));
  const omitted = first.columns.filter((name) => !given.has(fold(name)));
  // A key that names no column was meant for one of these, and has a finding of its own.
  const unknown = [...(naming === "column" ? keys : mapped)].filter(
    (key) => !first.columns.some((column) => fold(column) === fold(key)),
  );
  const meant = new Set(unknown.map((key) => nearestName(key, omitted)));
  return omitted.flatMap((name): Mismatch[] => {
    const found = storedColumns(tables, name);
    const isNeeded = found.length === tables.length && found.every(isRequired);
    if (!isNeeded || meant.has(name)) return [];
    return [
      {
        rule: "column-required",
        subject: `${first.name}.${name}`,
        message: MESSAGES.columnOmitted(first.name, name),
        place,
        evidence: inDatabase(found[0]?.column.place),
        doubts: [...gapDoubts(found), ...triggerDoubts(found)],
      },
    ];
  });
}
