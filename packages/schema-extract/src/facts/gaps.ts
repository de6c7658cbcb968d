// What could not be read, as facts.
import type { Diagnostic } from "@x/core";
import type { Gap, GapKind, GapScope } from "@x/core/facts";
import type { RuleId } from "./rules.js";
import type { SchemaFacts } from "./schema.js";
import type { Incomplete } from "./tables.js";
import { finding } from "./rules.js";

const KINDS: ReadonlyMap<string, GapKind> = new Map<RuleId | "syntax-error" | "nesting-too-deep", GapKind>([
  ["sql-unterminated", "sql-unread"],
  ["sql-not-understood", "sql-unread"],
  ["sql-dynamic", "sql-unread"],
  ["sql-ambiguous", "migration-unread"],
  ["migration-unread", "migration-unread"],
  ["model-unresolved", "model-unread"],
  ["model-name-unknown", "model-unread"],
  ["name-not-utf8", "file-unread"],
  ["syntax-error", "file-unread"],
  ["nesting-too-deep", "file-unread"],
]);

const keyOf = ({ file, line = 1 }: Pick<Incomplete, "file" | "line">): string => `${line} ${file}`;

/** The scope of each place that left something incomplete. What puts several tables in doubt has them all for its scope. */
function scopesOf({ histories, tables }: Pick<SchemaFacts, "histories" | "tables">): Map<string, GapScope> {
  const scopes = new Map<string, GapScope>();
  const all = [tables, ...histories.map((history) => history.tables)].flatMap((named) => Object.entries(named));
  for (const [table, { incomplete, uncertain }] of all) {
    for (const key of [incomplete, uncertain].flatMap((doubt) => (doubt ? [keyOf(doubt)] : []))) {
      const known = scopes.get(key);
      const isOnly = !known || (known.of === "table" && known.table === table);
      scopes.set(key, isOnly ? { of: "table", table } : { of: "tables" });
    }
  }
  for (const { incomplete } of histories) if (incomplete) scopes.set(keyOf(incomplete), { of: "tables" });
  return scopes;
}

/** One gap for each diagnostic that says something was not read. */
export function gapsOf(schema: Pick<SchemaFacts, "histories" | "tables">, diagnostics: readonly Diagnostic[]): Gap[] {
  const scopes = scopesOf(schema);
  return diagnostics.flatMap(({ ruleId, message, file = ".", line = 1, hint }) => {
    const kind = KINDS.get(ruleId);
    const reason = message.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()).replace(/\.$/, "");
    const place = { file, line };
    return kind ? [{ kind, scope: scopes.get(keyOf(place)) ?? { of: "tables" }, reason, place, hint }] : [];
  });
}

/** Bytes that are not UTF-8 are read as U+FFFD, which matters only in a name. */
export function misreadNames({ tables }: Pick<SchemaFacts, "tables">): Diagnostic[] {
  return Object.entries(tables).flatMap(([name, { place, columns }]) =>
    [{ name, place }, ...columns]
      .filter((named) => named.name.includes("\ufffd"))
      .map((named) =>
        finding("name-not-utf8", `The file is not in UTF-8, so a letter of \`${named.name}\` was lost.`, named.place),
      ),
  );
}
