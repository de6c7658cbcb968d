import {
  callChain,
  constant,
  importsModule,
  opaque,
  summaryOf,
  type Call,
  type SourceFile,
  type Value,
} from "@x/syntax";
import type { Database } from "../../code-migrations/database.js";
import { Script, holedText, tableName } from "../../code-migrations/script.js";
import { inFileOrder, type CodeFolder, type CodeHistory } from "../../code-migrations/tool.js";
import { namesUp, upFunctions } from "../../code-migrations/up-functions.js";
import type { Dialect } from "../../facts/tables.js";
import { detectDialect, dialectNamed } from "../../source/dialect.js";
import { nodeDriver } from "../../source/node-dialect.js";
import { findCalls } from "../../source/options.js";
import { SCRIPT, type Sources } from "../../source/sources.js";
import { placeOf } from "../../source/values.js";
import { SqlWriter, UnknownMethod } from "./sql.js";

type Identifier = (name: string) => string;

/** As `CamelCasePlugin` does by default: `userID` is `user_id`. */
const snakeCase: Identifier = (name) => name.replace(/(?<=[^\p{Lu}])(?=\p{Lu})/gu, "_").toLowerCase();

function execute(script: Script, { receiver, args: [first] }: Call, identifier: Identifier): void {
  const chain = callChain(receiver);
  const start = chain.findIndex((call) => call.receiver?.kind === "opaque" && call.receiver.name === "schema");
  const [tag] = chain;
  if (first?.kind === "function") script.callWith(first, opaque("transaction"));
  else if (start === -1 && tag && /^(sql|raw)$/.test(tag.name))
    script.execute(constant(new SqlWriter(script, identifier).raw(receiver)), tag);
  const [head, ...calls] = start === -1 ? [] : chain.slice(start).filter(({ name }) => !name.startsWith("with"));
  if (!head) return;
  const given = chain.findLast(({ name }) => name === "withSchema");
  const schema = given && holedText(given.args[0]);
  const place = placeOf(head.context, head.line);
  try {
    const sql = new SqlWriter(script, identifier, schema).statement(head, calls);
    if (sql !== undefined) script.database.execute(sql, place);
  } catch (error) {
    if (!(error instanceof UnknownMethod)) throw error;
    script.database.unread(
      `${error.message} is not followed`,
      place,
      tableName(identifier(holedText(head.args[0])), schema),
    );
  }
}

export function owns(file: SourceFile): boolean {
  const { names, calls } = summaryOf(file);
  return namesUp(file) && calls.has("execute") && (importsModule(file, /^kysely/) || names.has("schema"));
}

const BUILDS = ["createTable", "alterTable"];

export function builds(file: SourceFile): boolean {
  const { names, calls } = summaryOf(file);
  return names.has("schema") && calls.has("execute") && BUILDS.some((name) => calls.has(name));
}

function dialectOf(sources: Sources, file: string): Dialect | undefined {
  const made = sources.closest(findCalls(sources, SCRIPT, "[A-Z]\\w+Dialect"), file);
  const named = made.map(({ name }) => dialectNamed(name.replace(/^(Bun|Better)|(JS)?Dialect$/g, ""))).find(Boolean);
  return named ?? nodeDriver(sources, file, "dialect")?.dialect;
}

export function read({ project, sources, files, isProgram }: CodeFolder): CodeHistory {
  const first = files[0]?.path ?? ".";
  // A program with the plugin can query only names in snake case, so its migrations run with it too, or have none to change.
  const [plugin] = findCalls(sources, SCRIPT, "CamelCasePlugin").filter(
    ({ file }) => sources.homeOf(file) === sources.homeOf(first),
  );
  const identifier = plugin ? snakeCase : String;
  const respells = ["upperCase", "underscoreBeforeDigits", "underscoreBetweenUppercaseLetters"].some(
    (setting) => plugin && summaryOf(plugin.source).names.has(setting),
  );
  const run = (file: SourceFile, database: Database): void => {
    const script: Script = new Script(project, database, (call, result): Value | undefined => {
      if (call.name === "$call" && call.receiver) return script.callWith(call.args[0], call.receiver);
      if (call.name !== "execute") return undefined;
      execute(script, call, identifier);
      return result;
    });
    if (isProgram) script.runProgram(file, BUILDS);
    else for (const up of upFunctions(script.evaluator, file)) script.run(file, up, opaque("db"));
    if (plugin && respells)
      database.unreadAnywhere("the options of CamelCasePlugin are not applied", {
        file: plugin.file,
        line: plugin.line,
      });
  };
  const migrations = inFileOrder(files, run);
  const strings = files.map((file) => [...summaryOf(file).strings].join("\n"));
  return { dialect: dialectOf(sources, first) ?? detectDialect(strings), migrations };
}
