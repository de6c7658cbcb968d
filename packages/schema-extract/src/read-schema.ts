import type { SourceOptions } from "@x/core";
import type { Gap } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { sortDiagnostics } from "@x/core/report";
import { applicationDdl } from "./application/index.js";
import { withCodeHistories } from "./code-migrations/discover.js";
import type { NamedTool } from "./code-migrations/tool.js";
import { gapsOf, misreadNames } from "./facts/gaps.js";
import { finding } from "./facts/rules.js";
import type { SchemaFacts } from "./facts/schema.js";
import { unionOf } from "./facts/union.js";
import type { ExtractSchemaOptions } from "./inventory/options.js";
import { discoverHistories } from "./migrations/discover.js";
import type { FoundHistory } from "./history/history.js";
import { replayHistories } from "./history/replay-all.js";
import { doubtBeside, findUnreadHistories, hasStandIn } from "./migrations/unread-tools.js";
import { mergeModels } from "./models/merge.js";
import { readModels } from "./models/read.js";
import { STACKS } from "./registry.js";
import { Sources } from "./source/sources.js";
import type { Stack } from "./stacks/stack.js";

export type ReadSchemaOptions = Omit<ExtractSchemaOptions, keyof SourceOptions>;

const codeTools = (stacks: readonly Stack[]): NamedTool[] =>
  stacks.flatMap(({ name, migrations }) => (migrations && "load" in migrations ? [{ name, ...migrations }] : []));

async function enabledStacks(sources: Sources, paths: readonly string[]): Promise<Stack[]> {
  // A folder of SQL has nothing for the readers of code, and asking after them would list the whole project.
  const hasCode = sources.codeIn(paths).length > 0;
  // One search for all stacks leaves few files for each to search.
  const anyStack = {
    imports: STACKS.flatMap(({ enabledBy }) => enabledBy.imports ?? []),
    names: STACKS.flatMap(({ enabledBy }) => enabledBy.names ?? []),
  };
  const among = hasCode ? await sources.mayShow(sources.codeIn([".", ...paths]), anyStack) : undefined;
  const stacks: Stack[] = [];
  for (const stack of STACKS) {
    await sources.workspace.pause();
    const hasWork = hasCode || (stack.migrations !== undefined && "find" in stack.migrations);
    if (hasWork && (await sources.enables(stack.enabledBy, paths, among))) stacks.push(stack);
  }
  return stacks;
}

async function findHistories(
  stacks: readonly Stack[],
  sources: Sources,
  paths: readonly string[],
): Promise<FoundHistory[]> {
  const finders = stacks.flatMap(({ migrations }) => (migrations && "find" in migrations ? [migrations] : []));
  return withCodeHistories(
    await discoverHistories(finders, sources, paths),
    codeTools(stacks),
    sources,
    sources.codeIn(paths),
  );
}

/** What a project's migrations create and its models expect. Where it has neither, every list is empty. */
export async function readSchema(workspace: Workspace, options: ReadSchemaOptions = {}): Promise<SchemaFacts> {
  const { from, dialect, defaultSchema } = options;
  const paths = options.paths?.length ? options.paths : ["."];
  const sources = new Sources(workspace);
  const stacks = await enabledStacks(sources, paths);

  const found = from === "models" ? [] : await findHistories(stacks, sources, paths);
  const orms = stacks.flatMap(({ name, models }) => (models ? [{ name, ...models }] : []));
  const mapped = from === "migrations" ? [] : await readModels(orms, sources, sources.codeIn(paths));
  const foreign = from === "models" ? [] : await findUnreadHistories(sources, paths, found);

  const claimed = [
    ...found.flatMap(({ steps }) => steps.map(({ file }) => file)),
    ...foreign.flatMap(({ files }) => files),
  ];
  const mappings = mapped.flatMap(({ orm, mapping }) => (orm.isLastResort ? [] : [mapping]));
  const sequels = from === "models" ? [] : await applicationDdl(sources, paths, claimed, mappings, codeTools(stacks));

  const pause = (done: number, total: number): Promise<void> => workspace.step("replaying migrations", done, total);
  const replayed = await replayHistories(found, sequels, { dialect, defaultSchema, pause });
  const union = unionOf(replayed.histories);
  const schema = mergeModels({ ...union, histories: replayed.histories }, mapped, sources, defaultSchema);
  const unread = foreign.filter((history) => !hasStandIn(history, schema.histories, sources));
  for (const history of unread) doubtBeside(schema, history, sources);
  const diagnostics = sortDiagnostics([
    ...sources.diagnostics,
    ...replayed.diagnostics,
    ...schema.diagnostics,
    ...misreadNames(schema),
    ...unread.map(({ reason, place, hint }) =>
      finding("migration-unread", `A schema may have more than is listed: ${reason}.`, { file: place.file, hint }),
    ),
  ]);
  const stackGaps = unread.map(({ reason, place, hint }): Gap => ({
    kind: "stack-unread",
    scope: { of: "tables" },
    reason,
    place,
    hint,
  }));
  const otherGaps = gapsOf(schema, diagnostics).filter(
    ({ place }) => !unread.some((history) => history.place.file === place.file),
  );
  return { ...schema, gaps: [...stackGaps, ...otherGaps, ...replayed.externalGaps], diagnostics };
}
