// In one ALTER TABLE, MySQL looks every old name up in the table as it was before, so two names can change places.
import { renameColumns } from "../catalog/changes.js";
import { renameIndex } from "../catalog/keys.js";
import type { Relation } from "../catalog/relation.js";
import { NotUnderstood, type Cursor } from "./cursor.js";
import type { Session } from "./session.js";

interface Rename {
  action: Cursor;
  kind: "column" | "index";
  from: string;
  to: string;
  /** What is left to do once the name has changed: CHANGE also gives the whole definition again. */
  rest?: Cursor;
}

function readRename(action: Cursor): Rename | undefined {
  const cursor = action.over(action.tokens);
  if (cursor.sees("CHANGE")) {
    const verb = cursor.next();
    cursor.eat("COLUMN");
    cursor.eat("IF", "EXISTS");
    const from = cursor.name();
    const definition = cursor.rest();
    const rest = action.over([{ ...verb, key: "MODIFY" }, ...definition]);
    return { action, kind: "column", from, to: action.over(definition).name(), rest };
  }
  const noun = cursor.eat("RENAME") ? cursor.eatAny("COLUMN", "INDEX", "KEY") : undefined;
  if (noun === undefined) return undefined;
  const from = cursor.name();
  cursor.expect("TO");
  return { action, kind: noun === "COLUMN" ? "column" : "index", from, to: cursor.name() };
}

/** An action that cannot be read is left to be reported when it runs. */
function renamesIn(actions: readonly Cursor[]): Rename[] {
  return actions.flatMap((action) => {
    try {
      return readRename(action) ?? [];
    } catch (error) {
      if (error instanceof NotUnderstood) return [];
      throw error;
    }
  });
}

/** Applies the renames among the actions all at once, and returns the actions that remain. */
export function renameTogether(session: Session, table: Relation, actions: Cursor[]): Cursor[] {
  const { catalog } = session;
  const renames = renamesIn(actions).filter(({ kind, from }) => catalog[kind](table, from));
  const columns = renames.filter(({ kind }) => kind === "column");
  const names = table.columns.map(({ name }) => columns.find(({ from }) => catalog.same(from, name))?.to ?? name);
  // Run one by one, they report the clash.
  if (new Set(names.map((name) => catalog.fold(name))).size < names.length) return actions;

  const changes = columns
    .filter(({ from, to }) => catalog.column(table, from)?.name !== to)
    .map(({ action, from, to }) => ({ from, to, place: session.place(action) }));
  renameColumns(catalog, table, changes);
  const indexes = renames.map(({ kind, from, to }) => ({ to, index: kind === "index" && catalog.index(table, from) }));
  for (const { index, to } of indexes) if (index) renameIndex(catalog, table, index, to);
  return actions.flatMap((action) => {
    const rename = renames.find((candidate) => candidate.action === action);
    return rename ? (rename.rest ?? []) : action;
  });
}
