import { opaque, summaryOf, type SourceFile } from "@x/syntax";
import type { Database } from "../../code-migrations/database.js";
import { Script } from "../../code-migrations/script.js";
import { inFileOrder, type CodeFolder, type CodeHistory } from "../../code-migrations/tool.js";
import { namesUp, upFunctions } from "../../code-migrations/up-functions.js";
import { nodeDriver } from "../../source/node-dialect.js";
import { QueryInterface } from "./query-interface.js";

const BUILDS = ["createTable", "addColumn", "changeColumn", "renameColumn", "removeColumn"];

export function owns(file: SourceFile): boolean {
  const { names, calls } = summaryOf(file);
  const named = [...names].some((name) => /(queryInterface|^sequelize)$/i.test(name));
  const isBuilt = BUILDS.some((name) => calls.has(name)) && !calls.has("execute");
  // The file that sets Umzug up calls an `up`, and has none.
  return namesUp(file) && !calls.has("up") && (named || isBuilt);
}

export function builds(file: SourceFile): boolean {
  const { calls } = summaryOf(file);
  return calls.has("getQueryInterface") && BUILDS.some((name) => calls.has(name));
}

export function read({ project, sources, files, isProgram }: CodeFolder): CodeHistory {
  const run = (file: SourceFile, database: Database): void => {
    const script: Script = new Script(project, database, ({ name }) =>
      name === "getQueryInterface" ? value : undefined,
    );
    const { value } = new QueryInterface(script);
    if (isProgram) return script.runProgram(file, ["getQueryInterface"]);
    for (const up of upFunctions(script.evaluator, file)) {
      // Umzug passes `{ context }`.
      const isUnpacked = up?.declaration.parameters[0]?.name === "";
      script.run(file, up, isUnpacked ? script.evaluator.object({ context: value }) : value, opaque("Sequelize"));
    }
  };
  const migrations = inFileOrder(files, run);
  return { dialect: nodeDriver(sources, files[0]?.path ?? ".", "dialect")?.dialect, migrations };
}
