import type { Diagnostic } from "@x/core";
import type { Gap } from "@x/core/facts";
import { compareText } from "@x/core/text";
import { joinSplitHistories } from "./join.js";
import type { HistoryFact } from "../facts/tables.js";
import { finding } from "../facts/rules.js";
import type { FoundHistory, Sequel } from "./history.js";
import { replayHistory, type Replay, type ReplayOptions } from "./replay.js";

interface Run extends Replay {
  source: FoundHistory;
}

const tablesOf = ({ history }: Run): string[] => Object.keys(history.tables);

/** Whether at least half of the names are among the known ones. */
function mostlyIn(names: readonly string[], known: readonly string[]): boolean {
  const lowerCased = new Set(known.map((name) => name.toLowerCase()));
  return names.length > 0 && names.filter((name) => lowerCased.has(name.toLowerCase())).length * 2 >= names.length;
}

function repeats(script: Run, other: Run): boolean {
  return mostlyIn(tablesOf(script), [...tablesOf(other), ...other.history.formerTables.map(({ name }) => name)]);
}

/** Whether the migrations change tables that they never create, and that the script does. */
function startsFrom(migrations: Run, script: Run): boolean {
  // A tool's own ledger and a platform's schemas (`auth.users`) are always made elsewhere.
  const missing = migrations.history.externalTables.filter((name) => !/\.|migration/i.test(name));
  return migrations.history.dialect === script.history.dialect && mostlyIn(missing, tablesOf(script));
}

function skipped({ history }: Run, reason: string): Diagnostic {
  return finding("migration-skipped", `${history.path} is left out, as ${reason}.`, { file: history.files[0] });
}

/**
 * Replays each history on its own, then settles what each loose script is: a dump of another history,
 * the schema that one starts from, a patch for another script, or a schema in its own right.
 */
export async function replayHistories(
  found: readonly FoundHistory[],
  sequels: readonly Sequel[],
  options: ReplayOptions,
): Promise<{ histories: HistoryFact[]; diagnostics: Diagnostic[]; externalGaps: Gap[] }> {
  const run = async (source: FoundHistory): Promise<Run> => ({ source, ...(await replayHistory(source, options)) });
  const apart: Run[] = [];
  for (const source of found) apart.push(await run(source));
  const runs = await joinSplitHistories(apart, run);
  const kept = runs.filter(({ source }) => !source.isLoose);
  const scripts = runs.filter(({ source }) => source.isLoose).sort((a, b) => tablesOf(b).length - tablesOf(a).length);
  const notes: Diagnostic[] = [];

  for (const script of scripts) {
    const { dialect, views, externalTables, incomplete } = script.history;
    const managed = kept.filter(({ source }) => !source.isLoose);
    const heir = [...managed, ...kept].find((other) => startsFrom(other, script));
    const originals = managed.filter((other) => repeats(script, other));
    const original = originals.find(({ history }) => history.dialect === dialect) ?? originals[0];
    const patched = kept.find((other) => startsFrom(script, other));
    const isEmpty = tablesOf(script).length + Object.keys(views).length === 0 && !incomplete;
    if (heir && mostlyIn(tablesOf(heir), tablesOf(script))) {
      kept[kept.indexOf(heir)] = script;
      notes.push(skipped(heir, `it lacks its first tables and ${script.history.path} already has its changes`));
    } else if (heir) {
      const steps = [...script.source.steps, ...heir.source.steps];
      kept[kept.indexOf(heir)] = await run({ ...heir.source, steps, startsFromDump: true });
    } else if (original) notes.push(skipped(script, `it repeats the tables of ${original.history.path}`));
    else if (patched && (isEmpty || repeats(script, patched)))
      notes.push(skipped(script, `it patches the tables of ${patched.history.path} but is no part of that history`));
    else if (!isEmpty || kept.length === 0) kept.push(script);
    else if (externalTables.length > 0) notes.push(skipped(script, "it only changes tables that no history creates"));
  }
  for (const sequel of sequels) {
    const hosts = sequel.hostsAmong(kept.flatMap(({ source, history }) => (source.isDocument ? [] : [history])));
    for (const [index, { source, history }] of kept.entries())
      if (hosts.includes(history)) kept[index] = await run(sequel.after(source, history));
    const alone = hosts.length === 0 ? sequel.alone() : undefined;
    if (alone) kept.push(await run(alone));
  }
  // A schema kept under `docs` is better than none.
  const sourced = kept.filter(({ source }) => !source.isDocument);
  if (sourced.length > 0) kept.splice(0, kept.length, ...sourced);
  kept.sort((a, b) => compareText(a.history.path, b.history.path));
  const isCreated = (table: string): boolean => kept.some(({ history }) => Object.hasOwn(history.tables, table));
  const externalGaps = kept
    .flatMap(({ externalUses }) => [...externalUses])
    .filter(([table]) => !isCreated(table))
    .map(([table, place]): Gap => ({
      kind: "table-external",
      scope: { of: "table", table },
      reason: `the migrations use \`${table}\` but do not create it`,
      place,
    }));
  return {
    externalGaps,
    histories: kept.map(({ history }) => history),
    diagnostics: [...kept.flatMap(({ diagnostics }) => diagnostics), ...notes],
  };
}
