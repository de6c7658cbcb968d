import { posix } from "node:path";
import { relativePath, type Workspace } from "@x/core/files";
import type { Sources } from "../source/sources.js";
import { isDocument, isSampleData } from "./aside.js";
import { migrationFolders, type FoundFolder } from "./folders.js";
import type { FoundHistory, HistoryFinder, UnreadStep } from "../history/history.js";
import { withIncludes } from "./includes.js";
import { changesSchema, plainHistories } from "./plain-scripts.js";
import { MIGRATION_TOOLS } from "./tools/index.js";
import { tablesAlteredIn, wholeFile } from "./tools/tool.js";
import { isDownFile } from "./tools/up-down-files.js";

const SQL_FILE = /\.(sql|ddl|psql|pgsql)$/i;
/** Undo files, those that a Flyway baseline replaces, and its callbacks for other commands. */
const NOT_MEANT_TO_RUN = /[_-]down\.sql$|(^|\/)([UVB][\d._]+__|(before|after)[A-Z]\w*\.sql$)/;

function readFolder(folder: FoundFolder, named: ReadonlySet<string>): FoundHistory[] {
  const { path, dialect, files } = folder;
  const unreadable = folder.unreadable.map((file) => ({
    reason: "it cannot be read as text",
    file,
    tables: "all" as const,
  }));
  for (const tool of MIGRATION_TOOLS) {
    const found = tool.read(folder);
    if (!found) continue;
    const run = new Set(found.steps.map(({ file }) => file));
    const leftOver = files.filter((file) => !run.has(file.path));
    const asked = leftOver.filter((file) => named.has(file.path)).map(wholeFile);
    const strays = found.tool === "plain" || found.steps.length === 0 ? [] : leftOver;
    // Beside numbered scripts, an unnumbered one may be the schema that they start from.
    const beside = found.tool === "plain" ? plainHistories({ ...folder, files: leftOver }) : [];
    const isLoose =
      found.tool === "plain" &&
      beside.length === 0 &&
      !/migrat/i.test(path) &&
      !files.some((file) => named.has(file.path));
    const history = {
      path,
      dialect,
      ...found,
      steps: [...found.steps, ...(found.steps.length === 0 ? asked : []), ...unreadable],
      isLoose,
      strays: strays.map((file) => file.path),
    };
    return [history, ...beside.map((other) => ({ ...other, path: other.steps[0]?.file ?? path, isLoose: true }))];
  }
  const histories = plainHistories(folder);
  return histories.map((history) => ({
    ...history,
    steps: [...history.steps, ...unreadable],
    isLoose: !history.steps.some(({ file }) => named.has(file)),
  }));
}

/** Someone may run such files by hand or with a script, so what they add is neither there nor surely absent. They are one gap. */
function strayStepsOf(workspace: Workspace, tool: string, strays: readonly string[]): UnreadStep[] {
  const [file, ...more] = strays;
  if (file === undefined) return [];
  const last = posix.basename(more.at(-1) ?? "");
  const others = more.length > 1 ? `${more.length} more files up to ${last}` : last;
  const hint =
    tool === "drizzle" ? "List it in meta/_journal.json, or delete it." : `Name it as ${tool} expects, or delete it.`;
  const cause = { reason: `${tool} would not run it${others && `, nor ${others}`}`, file, hint };
  return [cause, { ...cause, tables: strays.flatMap((stray) => tablesAlteredIn(workspace.read(stray) ?? "")) }];
}

/** Finds the histories of SQL files at or below the paths. */
export async function discoverHistories(
  finders: readonly HistoryFinder[],
  sources: Sources,
  paths: readonly string[],
): Promise<FoundHistory[]> {
  const { workspace } = sources;
  const given = paths.map((path) => relativePath(workspace.root, path));
  const named = new Set(given.filter((path) => workspace.kind(path) === "file"));
  const isSql = (file: string): boolean => SQL_FILE.test(file) || (named.has(file) && !/\.(?!txt|dump)\w+$/.test(file));
  const files = workspace.list(paths);
  const listed: FoundHistory[] = [];
  for (const finder of finders) listed.push(...(await finder.find(sources, files)));
  const included = new Set(listed.flatMap(({ steps, claimed = [] }) => [...claimed, ...steps.map(({ file }) => file)]));
  const isSeed = (file: string): boolean =>
    !named.has(file) && !/migrat/i.test(file) && isSampleData(posix.basename(file));
  const sqlFiles = files.filter((file) => isSql(file) && !included.has(file) && !isSeed(file));
  const folders = migrationFolders(
    workspace,
    sqlFiles,
    files.filter((file) => !isSql(file)),
  );
  const isMeantToRun = (file: string): boolean =>
    !isDownFile(file) && !NOT_MEANT_TO_RUN.test(file) && changesSchema(workspace.read(file) ?? "");
  const all = [...listed, ...folders.flatMap((folder) => readFolder(folder, named))]
    .map(({ strays = [], ...history }): FoundHistory => {
      const steps = withIncludes(workspace, history.steps);
      const unrun = strays.filter((file) => isMeantToRun(file) && !steps.some((step) => step.file === file));
      return { ...history, steps: [...steps, ...strayStepsOf(workspace, history.tool, unrun)] };
    })
    .filter(
      ({ tool, steps }) => tool !== "plain" || steps.some((step) => !("text" in step) || changesSchema(step.text)),
    );
  const filesOf = ({ steps }: FoundHistory): Set<string> => new Set(steps.map(({ file }) => file));
  const isPartOf = (part: Set<string>, whole: Set<string>): boolean =>
    whole.size > part.size && [...part].every((file) => whole.has(file));
  // The scripts that another includes are no history of their own.
  const sets = all.map(filesOf);
  const found = all.filter(
    (history) => history.tool !== "plain" || !sets.some((other) => isPartOf(filesOf(history), other)),
  );
  const liesIn = ({ path, steps }: FoundHistory, isAside: (path: string) => boolean): boolean =>
    !steps.some(({ file }) => named.has(file)) &&
    !given.some(
      (from) =>
        `${from}/`.startsWith(`${path}/`) ||
        (from === "." ? !isAside(path) : path.startsWith(from) && !isAside(path.slice(from.length))),
    );
  const schemas = found.filter((history) => !liesIn(history, isSampleData));
  const wanted = schemas.filter((history) => !liesIn(history, isDocument));
  return wanted.length > 0 ? wanted : schemas.map((history) => ({ ...history, isDocument: true }));
}
