// A schema that a program builds at start-up with a migration tool's builder, outside any migration.
import { groupBy } from "@x/core/collections";
import { searchMany } from "@x/core/files";
import type { NamedTool } from "../code-migrations/tool.js";
import type { CodeStep, Sequel } from "../history/history.js";
import type { Sources } from "../source/sources.js";

const SINGLE_TABLES = "the application creates single tables, and others may be made elsewhere";

/** A program that creates no more than one table does not show that there are no others. */
export function closingStep(place: { file: string; line: number }, isWhole: (tables: number) => boolean): CodeStep {
  return {
    file: place.file,
    run(session) {
      if (!isWhole(session.catalog.relations().length)) session.markIncomplete({ reason: SINGLE_TABLES, ...place });
    },
  };
}

export async function builderSequels(sources: Sources, tool: NamedTool, code: readonly string[]): Promise<Sequel[]> {
  const candidates = tool.mayBuild ? await searchMany(sources.workspace, code, tool.mayBuild) : [];
  if (candidates.length === 0) return [];
  const [project, reader, { Database }, { summaryOf }] = await Promise.all([
    sources.scanner(),
    tool.load(),
    import("../code-migrations/database.js"),
    import("@x/syntax"),
  ]);
  const building = candidates.flatMap((path) => project.file(path) ?? []).filter((file) => reader.builds?.(file));
  return [...groupBy(building, ({ path }) => sources.homeOf(path))].map(([home, found]): Sequel => {
    const { dialect, migrations } = reader.read({ project, sources, files: found, isProgram: true });
    const creators = found.filter((file) => summaryOf(file).calls.has("createTable")).map(({ path }) => path);
    const steps = migrations
      .toSorted((a, b) => Number(creators.includes(b.file)) - Number(creators.includes(a.file)))
      .map((migration): CodeStep => ({
        file: migration.file,
        isProgram: true,
        run(session, runSql) {
          session.tolerance++;
          migration.run(new Database(session, runSql));
          session.tolerance--;
        },
      }));
    const [file] = creators;
    return {
      hostsAmong: (histories) =>
        histories.filter(
          (history) =>
            sources.homeOf(history.path) === home && (history.tool === tool.name || history.dialect === dialect),
        ),
      // It runs at every start, so also before migrations that alter what it creates.
      after: (host, { externalTables }) => ({
        ...host,
        steps: [...(externalTables.length > 0 ? steps : []), ...host.steps, ...steps],
      }),
      alone: () =>
        file === undefined
          ? undefined
          : {
              path: file,
              tool: "application",
              dialect,
              steps: [...steps, closingStep({ file, line: 1 }, (tables) => tables > 1)],
            },
    };
  });
}
