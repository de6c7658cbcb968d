// DDL that a program runs itself. No manifest shows it, so every package's code is searched for it.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import { searchMany } from "@x/core/files";
import type { NamedTool } from "../code-migrations/tool.js";
import { isSampleData } from "../migrations/aside.js";
import type { Sequel } from "../history/history.js";
import type { Mapping } from "../models/mapping.js";
import { OTHER_ENGINE } from "../source/dialect.js";
import type { Sources } from "../source/sources.js";
import { builderSequels } from "./builders.js";

const SOURCE = /(?<!\.d)\.([cm]?[jt]sx?|java|cs|go|py)$/;
const SETS_UP = /migrat|schema|database|db|init|setup|table|column/i;
const MAY_HOLD_DDL =
  /\b(create\s+(\w+\s+)?|alter\s+|drop\s+)table\b|\b(alter\s+type|create\s+(or\s+replace\s+)?(materialized\s+)?view)\s/i;

/** `claimed` are the migrations of tools, read or not. What lies beside them serves them, and not the application. */
export async function applicationDdl(
  sources: Sources,
  paths: readonly string[],
  claimed: readonly string[],
  mappings: readonly Mapping[],
  tools: readonly NamedTool[],
): Promise<Sequel[]> {
  const migrations = claimed.filter((file) => SOURCE.test(file));
  const folders = [...new Set(migrations.map((file) => `${posix.dirname(file)}/`))].filter((folder) =>
    /migrat|versions/i.test(folder),
  );
  const known = new Set(migrations);
  const isClaimed = (file: string): boolean => known.has(file) || folders.some((folder) => file.startsWith(folder));
  // A maintainer's script may keep a database of its own.
  const isChore = (file: string): boolean => sources.workspace.isAside(file) && !SETS_UP.test(file);
  const code = sources
    .codeIn(paths)
    .filter(
      (file) =>
        SOURCE.test(file) && !isSampleData(file) && !OTHER_ENGINE.test(file) && !isClaimed(file) && !isChore(file),
    );
  const holding = await searchMany(sources.workspace, code, MAY_HOLD_DDL);
  const sequels: Sequel[] = [];
  for (const tool of tools) sequels.push(...(await builderSequels(sources, tool, code)));
  for (const [home, files] of groupBy(holding, (file) => sources.homeOf(file))) {
    const { applicationSequels } = await import("./histories.js");
    const others = code.filter((file) => !files.includes(file) && sources.homeOf(file) === home);
    sequels.push(
      ...(await applicationSequels(sources, home, { holding: files, others, claimed: migrations }, mappings)),
    );
  }
  return sequels;
}
