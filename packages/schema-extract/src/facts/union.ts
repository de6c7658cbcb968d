import type { Diagnostic } from "@x/core";
import { sortedRecord } from "./records.js";
import type { SchemaFacts } from "./schema.js";
import type { HistoryFact, TableFact, ViewFact } from "./tables.js";
import { finding } from "./rules.js";

const NAMES_SHOWN = 5;

/** The tables and views of all histories. On a clash the earlier history wins, with one diagnostic for each pair of them. */
export function unionOf(histories: readonly HistoryFact[]): Pick<SchemaFacts, "tables" | "views" | "diagnostics"> {
  const tables = new Map<string, { table: TableFact; owner: HistoryFact }>();
  const views = new Map<string, ViewFact>();
  const diagnostics: Diagnostic[] = [];
  for (const history of histories) {
    const clashes = new Map<HistoryFact, [string, TableFact][]>();
    for (const [name, table] of Object.entries(history.tables)) {
      const owner = tables.get(name)?.owner;
      if (!owner) tables.set(name, { table, owner: history });
      else if (clashes.get(owner)?.push([name, table]) === undefined) clashes.set(owner, [[name, table]]);
    }
    for (const [name, view] of Object.entries(history.views)) if (!views.has(name)) views.set(name, view);
    for (const [owner, lost] of clashes) {
      const more = lost.length > NAMES_SHOWN ? ` and ${lost.length - NAMES_SHOWN} more` : "";
      const names =
        lost
          .slice(0, NAMES_SHOWN)
          .map(([name]) => name)
          .join(", ") + more;
      const message = `${owner.path} (${owner.dialect}) and ${history.path} (${history.dialect}) both have ${names}. The first is listed.`;
      diagnostics.push(finding("table-clash", message, { ...lost[0]?.[1].place }));
    }
  }
  return {
    tables: sortedRecord([...tables].map(([name, { table }]) => [name, table])),
    views: sortedRecord(views),
    diagnostics,
  };
}
