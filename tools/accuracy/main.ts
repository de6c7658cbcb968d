// Usage: pnpm accuracy [suite [case ...]] [--verbose]. Exits 1 when a target is missed. See corpus/README.md.
import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { scoreApi } from "./suites/api.js";
import { scoreBugs, scoreField } from "./suites/code.js";
import { scoreHandoff } from "./suites/handoff.js";
import { scoreFinished } from "./suites/plans.js";
import { scoreModels, scoreSql } from "./suites/schema.js";
import { Tally } from "./tally.js";

type Scorer = (answer: unknown, tally: Tally) => void;

const SUITES: Record<string, Scorer> = {
  sql: scoreSql,
  models: scoreModels,
  api: scoreApi,
  handoff: scoreHandoff,
  field: scoreField,
  bugs: scoreBugs,
  finished: scoreFinished,
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { verbose: { type: "boolean" } } });
const [chosenSuite, ...chosenCases] = positionals;

function requireKnown(kind: string, chosen: string[], known: string[]): void {
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  console.error(`There is no ${kind} "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

/** Prints a line for each case and one for the suite, and says whether it is on target. */
function scoreSuite(suite: string, score: Scorer): boolean {
  const folder = new URL(`corpus/${suite}/`, import.meta.url);
  const read = (name: string): unknown => JSON.parse(readFileSync(new URL(`${name}.json`, folder), "utf8"));
  const files = readdirSync(folder).filter((file) => file.endsWith(".json") && file !== "targets.json");
  const cases = files.map((file) => basename(file, ".json"));
  requireKnown("case", chosenCases, cases);

  const total = new Tally();
  const failures: string[] = [];
  for (const name of chosenCases.length > 0 ? chosenCases : cases) {
    const tally = new Tally();
    try {
      score(read(name), tally);
    } catch (error) {
      failures.push(`${name} not scored`);
      console.log(`${name.padEnd(24)} could not be scored: ${String(error)}`);
      continue;
    }
    console.log(`${name.padEnd(24)} ${tally.summary()}`);
    if (values.verbose) for (const mistake of tally.mistakes) console.log(`    ${mistake}`);
    total.add(tally);
  }

  for (const [metric, target] of Object.entries(read("targets") as Record<string, number>)) {
    const percent = total.percent(metric);
    // A few chosen cases need not feed every metric, but the whole suite must.
    if (percent === undefined ? chosenCases.length === 0 : percent < target) failures.push(`${metric} below ${target}`);
  }
  console.log(`${suite}: ${failures.join(", ") || "on target"}; ${total.summary()}\n`);
  return failures.length === 0;
}

requireKnown("suite", positionals.slice(0, 1), Object.keys(SUITES));
for (const [suite, score] of Object.entries(SUITES)) {
  if ((chosenSuite ?? suite) === suite && !scoreSuite(suite, score)) process.exitCode = 1;
}
