// The tables and columns that a plan's SQL and ORM calls use, as the stacks read them.
import {
  isSql,
  readQueries,
  sqlQuery,
  SYSTEM_COLUMN,
  type ModelFact,
  type Query,
  type RowSource,
} from "@x/schema-extract/facts";
import type { Place } from "@x/core/facts";
import type { Catalog } from "../../schema/catalog.js";
import type { PlanItem } from "../read/items.js";
import type { SchemaMention, Span } from "../read/mention.js";
import { mentionInCode } from "../read/wording.js";
import type { Fences } from "./fences.js";

type Located = Span & { item: PlanItem };

const SQL_LANGUAGE = /^(|text|\w*sql\w*|postgres)$/;
const SYSTEM_TABLE = /^(pg_|information_schema\.|sqlite_|sys\.|pragma_)/i;

/** Fences of SQL, and code spans. A span's offset is that of its first character. */
export function sqlTexts(items: readonly PlanItem[]): { item: PlanItem; sql: string; offset: number }[] {
  return items.flatMap((item) => {
    if (item.kind === "code")
      return SQL_LANGUAGE.test(item.language ?? "") ? [{ item, sql: item.text, offset: 0 }] : [];
    return [...item.text.matchAll(/`([^`]+)`/g)].map(({ 1: sql = "", index }) => ({ item, sql, offset: index + 1 }));
  });
}

/** The table at the end of a source's relations, as the plan spells it if there are none. */
function tableOf(catalog: Catalog, { name, through = [] }: RowSource): string | undefined {
  let current: string | undefined = name.replace(/^(public|dbo|main)\./i, "");
  for (const relation of through) {
    const table = catalog.table(current ?? "");
    const member = table && catalog.member(table, relation);
    current = catalog.table((member?.kind === "other" ? member.target : undefined) ?? relation)?.name;
  }
  return current;
}

function mentionsOf(catalog: Catalog, query: Query, locate: (place: Place) => Located | undefined): SchemaMention[] {
  const uses = [
    ...query.tables.map(({ place, ...source }) => ({
      place,
      sources: [source],
      name: undefined,
      open: false,
      doubts: source.doubts,
    })),
    ...query.columns,
  ];
  return uses.flatMap(({ place, sources, name: column, open, doubts = [] }): SchemaMention[] => {
    const at = locate(place);
    const tables = sources.flatMap((source) => tableOf(catalog, source) ?? []);
    if (!at || tables.length === 0) return [];
    const all = [...query.doubts, ...doubts];
    // A call that only has a client's form is taken for one if it names a table that exists.
    const isGuess = all.includes("presumed-client") && !tables.every((table) => catalog.table(table));
    const isFaint =
      open ||
      isGuess ||
      tables.length < sources.length ||
      SYSTEM_COLUMN.test(column ?? "") ||
      tables.some((table) => SYSTEM_TABLE.test(table));
    const mention = mentionInCode(
      at.item,
      at,
      isFaint ? "faint" : all.includes("run-time-sql") ? "loose" : "firm",
      "uses",
    );
    return [{ ...mention, form: "query", tables, column }];
  });
}

export async function readQueryMentions(
  items: readonly PlanItem[],
  fences: Fences,
  catalog: Catalog,
  models: readonly ModelFact[],
): Promise<SchemaMention[]> {
  const written = sqlTexts(items).flatMap(({ item, sql, offset }) => {
    if (!isSql(sql) && !item.language?.includes("sql")) return [];
    // JPQL joins a relation of an alias, `o.buyer`, and names entities, which `code` does not read either.
    if (/\bjoin (fetch )?\w{1,3}\.\w/i.test(sql)) return [];
    // The line of a place stands for the offset.
    const query = sqlQuery({
      text: sql,
      place: { file: item.file, line: 0 },
      placeAt: (line) => ({ file: item.file, line }),
    });
    return mentionsOf(catalog, query, ({ line }) => ({ item, start: offset + line, end: offset + line }));
  });
  const { queries } =
    fences.files.length > 0 ? await readQueries(fences.workspace, fences.files, { models }) : { queries: [] };
  return [...written, ...queries.flatMap((query) => mentionsOf(catalog, query, fences.locate))];
}
