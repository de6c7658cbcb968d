import { posix } from "node:path";
import type { SourceFile } from "@x/syntax";
import type { CodeStep, FoundHistory } from "../history/history.js";
import type { Sources } from "../source/sources.js";
import { inGraphOrder } from "./order.js";
import type { NamedTool } from "./tool.js";

/** Folders that divide one history by release or year. */
const SUBDIVISION = /^v?\d[\d._-]*$/;

function historyFolder(file: string): string {
  const folder = posix.dirname(file);
  return SUBDIVISION.test(posix.basename(folder)) ? historyFolder(folder) : folder;
}

/** The migrations among the files, by tool and history. */
async function claimedFolders(
  tools: readonly NamedTool[],
  sources: Sources,
  code: readonly string[],
): Promise<{ tool: NamedTool; path: string; files: SourceFile[] }[]> {
  const folders = new Map<string, { tool: NamedTool; path: string; files: SourceFile[] }>();
  const claims = code.flatMap((file) => {
    const claimants = tools.filter((tool) => sources.isClaimed(file, tool.claims));
    return claimants.length > 0 ? [{ file, claimants }] : [];
  });
  for (const [done, { file, claimants }] of claims.entries()) {
    await sources.workspace.step("reading migrations", done, claims.length);
    const parsed = (await sources.project()).file(file);
    for (const tool of claimants) {
      if (!parsed || (await tool.load()).owns?.(parsed) === false) continue;
      const path = tool.historyOf?.(file, sources) ?? historyFolder(file);
      const folder = folders.get(`${tool.name} ${path}`) ?? { tool, path, files: [] };
      folders.set(`${tool.name} ${path}`, folder);
      folder.files.push(parsed);
      break;
    }
  }
  return [...folders.values()];
}

/** Adds the histories that are written as code. SQL files that are among their steps, or that their code reads, are no history of their own. */
export async function withCodeHistories(
  sqlHistories: readonly FoundHistory[],
  tools: readonly NamedTool[],
  sources: Sources,
  code: readonly string[],
): Promise<FoundHistory[]> {
  const found: FoundHistory[] = [];
  const readers: { path: string; strings: string[] }[] = [];
  for (const { tool, path, files } of await claimedFolders(tools, sources, code)) {
    const [project, reader, { Database }, { summaryOf }] = await Promise.all([
      sources.project(),
      tool.load(),
      import("./database.js"),
      import("@x/syntax"),
    ]);
    const { dialect, migrations } = reader.read({ project, sources, files });
    const steps = inGraphOrder(migrations).map((migration): CodeStep => ({
      file: migration.file,
      // Steps that a graph orders cannot be shuffled in among those of another folder.
      order: migration.after ? undefined : migration.order,
      run: (session, runSql) => migration.run(new Database(session, runSql)),
    }));
    if (steps.length > 0) found.push({ path, tool: tool.name, dialect, steps });
    const mayRead = files.filter(({ text }) => /\.p?sql\b|SqlResource/.test(text));
    readers.push(...mayRead.map((file) => ({ path: file.path, strings: [...summaryOf(file).strings] })));
  }
  const isRead = ({ file }: { file: string }): boolean =>
    readers.some(
      ({ path, strings }) =>
        sources.homeOf(path) === sources.homeOf(file) &&
        strings.some((text) => text.endsWith(posix.basename(file)) || text === posix.parse(file).name),
    );
  const run = new Set(found.flatMap(({ steps }) => steps.map(({ file }) => file)));
  const isApart = ({ tool, steps }: FoundHistory): boolean =>
    !steps.some(({ file }) => run.has(file)) && (tool !== "plain" || steps.filter(isRead).length * 2 <= steps.length);
  return [...sqlHistories.filter(isApart), ...found];
}
