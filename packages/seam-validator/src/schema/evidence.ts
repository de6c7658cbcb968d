import { foldName, listNames, nearestName } from "../names.js";
import type { Catalog, KnownTable } from "./catalog.js";

/** Why a name is missing, and what was probably meant. */
export interface Evidence {
  /** Goes on from "…, but ". */
  reason: string;
  /** `file:line` to look at. */
  place?: string;
  suggestion?: string;
}

/** `nearLead` introduces the nearest column, where there is one. */
export function missingColumn(
  catalog: Catalog,
  table: KnownTable,
  name: string,
  nearLead: string = "the DB agent only created column",
): Evidence {
  const placeOf = (column: string | undefined): string | undefined =>
    table.info?.columnDetails.find((detail) => detail.name === column)?.sourceFile;
  const mapped = catalog.properties(table, name).find(({ column }) => column !== undefined);
  const former = table.info?.formerColumns.find(
    (formerColumn) => foldName(formerColumn.name) === foldName(mapped?.column ?? name),
  );
  if (former) {
    const fate = former.renamedTo === undefined ? "dropped it" : `renamed it to \`${former.renamedTo}\``;
    return { reason: `a migration ${fate}`, place: former.sourceFile, suggestion: former.renamedTo };
  }
  const suggestion = nearestName(name, table.columns);
  const place = placeOf(suggestion) ?? table.place;
  if (mapped)
    return { reason: `no migration creates it; only the model maps it (${mapped.sourceFile})`, place, suggestion };
  if (suggestion !== undefined) return { reason: `${nearLead} \`${suggestion}\``, place, suggestion };
  const elsewhere = catalog.tables.filter((other) =>
    other.columns.some((column) => foldName(column) === foldName(name)),
  );
  const hint =
    elsewhere.length > 0 && elsewhere.length <= 3
      ? `; a column of that name is in ${listNames(elsewhere.map((other) => `\`${other.name}\``))}`
      : "";
  const known = table.columns.length > 0 ? `only ${listNames(table.columns)}` : "no known column";
  return { reason: `that table has ${known}${hint}`, place };
}

export function missingTable(
  catalog: Catalog,
  name: string,
  absent: string = "no migration or model creates it",
): Evidence {
  const former = catalog.formerTable(name);
  const nearest = catalog.nearestTable(name);
  if (!former) return { reason: absent, place: nearest?.place, suggestion: nearest?.name };
  const fate = former.renamedTo === undefined ? "dropped it" : `renamed it to \`${former.renamedTo}\``;
  return { reason: `a migration ${fate}`, place: former.sourceFile, suggestion: former.renamedTo };
}
