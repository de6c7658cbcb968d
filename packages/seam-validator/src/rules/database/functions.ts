// A call of a database function, by its name and the names of its arguments.
import type { FunctionFact, FunctionUse, Query } from "@x/schema-extract/facts";
import { nearestName } from "../../names.js";
import { MESSAGES, REASONS } from "../../report/database-wording.js";
import { inGap, type Doubt, type Mismatch } from "../../verdict/mismatch.js";
import type { Database } from "./database.js";
import { historyDoubts, inDatabase, unlessInTypes } from "./missing.js";

const bare = (name: string): string => name.replace(/^.*\./, "");

function accepts({ parameters }: FunctionFact, { keys, closed }: FunctionUse): boolean {
  // A lone parameter with no name is given the whole body.
  if (parameters.length === 1 && parameters[0]?.name === undefined) return true;
  const isKnown = keys.every((key) => parameters.some(({ name }) => name === key));
  return isKnown && (!closed || parameters.every(({ name = "", optional }) => optional || keys.includes(name)));
}

export function checkFunction(database: Database, query: Query, use: FunctionUse): Mismatch[] {
  const functions = database.histories.flatMap((history) => history.functions);
  const overloads = functions.filter(({ name }) => bare(name) === bare(use.name));
  if (database.histories.length === 0 || overloads.some((overload) => accepts(overload, use))) return [];
  const about = { rule: "function-missing", subject: `${use.name}()`, place: use.place } as const;
  if (overloads.length > 0) {
    const message = MESSAGES.argumentsDiffer(use.name, use.keys, overloads);
    const doubts = database.unread ? [inGap(database.unread)] : [];
    const mismatch = { ...about, message, evidence: inDatabase(overloads.at(-1)?.place), doubts };
    const hasUnknownKey = use.keys.some(
      (key) => !overloads.some(({ parameters }) => parameters.some(({ name }) => name === key)),
    );
    return [hasUnknownKey ? unlessInTypes(database, mismatch, use.name, use.keys, []) : mismatch];
  }
  const suggestion = nearestName(
    use.name,
    functions.map(({ name }) => name),
  );
  const presumed: Doubt[] = query.doubts.includes("presumed-client")
    ? [{ id: "presumed-client", reason: REASONS.presumedClient }]
    : [];
  const evidence = inDatabase(functions.find(({ name }) => name === suggestion)?.place);
  return [
    {
      ...about,
      message: MESSAGES.functionMissing(use.name),
      evidence,
      suggestion,
      doubts: [...historyDoubts(database), ...presumed],
    },
  ];
}
