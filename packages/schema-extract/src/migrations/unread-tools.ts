// Migrations that are recognised but not read. They are reported, so that what they create is not taken to be absent.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { isManifest } from "@x/core/files";
import type { Summary } from "@x/syntax";
import type { HistoryFact, TableFact } from "../facts/tables.js";
import { sharedDepth, type Sources } from "../source/sources.js";
import { FOREIGN_TOOLS, type ForeignTool } from "./foreign-tools.js";
import type { MigrationHistory } from "../history/history.js";

const CANDIDATE = /(migrat\w*|versions)\/(.*\/)?[^/]*\d[^/]*\.(py|[cm]?[jt]s|rb|php|exs|go|rs|cs|swift|dart)$/i;
const VERSION = /^\d[\d_]{7,}\d/;

export interface UnreadHistory {
  reason: string;
  hint: string;
  place: Place;
  /** Its migrations. A tool may have none, and make its tables from models. */
  files: string[];
  /** Every word in its code, in lower case. */
  words: Set<string>;
}

/** What a file's code says, less its comments where it can be parsed. */
async function codeOf(sources: Sources, path: string): Promise<{ signs: string; words: string }> {
  const text = sources.workspace.read(path) ?? "";
  const { summaryOf } = await import("@x/syntax");
  const file = (await sources.project()).file(path);
  if (!file) return { signs: text, words: text };
  const { imports, calls, names, strings }: Summary = summaryOf(file);
  return { signs: [...imports, ...calls, ...names].join(" "), words: [...names, ...strings].join(" ") };
}

function hintFor({ dump }: ForeignTool, hasMigrations: boolean): string {
  const writer = dump ?? "pg_dump --schema-only";
  if (!hasMigrations) return `Commit a dump of the schema as SQL, as \`${writer}\` writes. It is read instead.`;
  return dump
    ? `Commit the SQL that \`${dump}\` writes. While it lists every migration, it is read instead.`
    : `Dump the schema as SQL, as \`${writer}\` does, and give that file's path in place of the migrations.`;
}

/** The tools that a manifest or a file of theirs shows, in the packages where none of their migrations was found. */
function withoutMigrations(sources: Sources, files: readonly string[], migrated: ReadonlySet<string>): UnreadHistory[] {
  const manifests = files
    .filter((file) => isManifest(posix.basename(file)))
    .map((file) => ({ file, dependencies: sources.workspace.packageOf(file).dependencies }));
  return FOREIGN_TOOLS.flatMap((tool) => {
    const { name, dependencies = [], schemaFile } = tool;
    const signs = [
      ...(schemaFile ? files.filter((file) => schemaFile.test(file)) : []),
      ...manifests.flatMap((found) =>
        dependencies.some((wanted) => found.dependencies.has(wanted)) ? [found.file] : [],
      ),
    ];
    const [file] = migrated.has(name) ? [] : signs;
    const reason = `the schema that ${name} defines is not read`;
    return file === undefined
      ? []
      : [{ reason, hint: hintFor(tool, false), place: { file, line: 1 }, files: [], words: new Set<string>() }];
  });
}

/** One entry for each tool in each package. */
export async function findUnreadHistories(
  sources: Sources,
  paths: readonly string[],
  found: readonly MigrationHistory[],
): Promise<UnreadHistory[]> {
  const known = new Set(found.flatMap(({ steps }) => steps.map(({ file }) => file)));
  const files = sources.workspace.list(paths);
  const migrations: { file: string; tool: ForeignTool; words: string }[] = [];
  const candidates = files.filter((path) => CANDIDATE.test(path) && !known.has(path));
  const signed = new Set(
    FOREIGN_TOOLS.flatMap(({ migration }) => (migration ? sources.workspace.search(candidates, migration) : [])),
  );
  for (const file of candidates.filter((path) => signed.has(path))) {
    const { signs, words } = await codeOf(sources, file);
    const tool = FOREIGN_TOOLS.find(({ migration }) => migration?.test(signs));
    if (tool) migrations.push({ file, tool, words });
  }
  const groups = groupBy(migrations, ({ tool, file }) => `${tool.name} ${sources.homeOf(file)}`);
  const histories = [...groups.values()].flatMap(([first, ...rest]): UnreadHistory[] => {
    if (!first) return [];
    const { tool, file } = first;
    const members = [first, ...rest];
    const depth = Math.min(...members.map((member) => sharedDepth(posix.dirname(member.file), posix.dirname(file))));
    return [
      {
        reason: `the ${tool.name} migrations in ${file.split("/").slice(0, depth).join("/") || "."} are not read`,
        hint: hintFor(tool, true),
        place: { file, line: 1 },
        files: members.map((member) => member.file),
        words: new Set(members.flatMap(({ words }) => words.toLowerCase().split(/\W+/))),
      },
    ];
  });
  return [...histories, ...withoutMigrations(sources, files, new Set(migrations.map(({ tool }) => tool.name)))];
}

/** Whether SQL says all that the tool would: any history where it has no migrations, or else a dump that lists each as applied. */
export function hasStandIn(
  { files, place }: UnreadHistory,
  histories: readonly HistoryFact[],
  sources: Sources,
): boolean {
  const near = histories.filter(
    ({ tool, path }) => tool !== "application" && [sources.homeOf(place.file), "."].includes(sources.homeOf(path)),
  );
  if (files.length === 0) return near.length > 0;
  const versions = files.map((file) => VERSION.exec(posix.basename(file))?.[0]);
  const dumps = near
    .flatMap((history) => (history.tool === "plain" ? history.files : []))
    .map((file) => sources.workspace.read(file) ?? "");
  return dumps.some((text) => versions.every((version) => version !== undefined && text.includes(`'${version}`)));
}

/** They may go on from a plain script or from a history of their own package, and may be ahead of the models. */
export function doubtBeside(
  schema: { histories: HistoryFact[]; tables: Record<string, TableFact> },
  { words, reason, place }: UnreadHistory,
  sources: Sources,
): void {
  const incomplete = { reason, file: place.file };
  const histories = schema.histories.filter(
    ({ tool, path }) => tool === "plain" || sources.homeOf(path) === sources.homeOf(place.file),
  );
  const tables: [string, TableFact][] = [
    ...histories.flatMap((history) => Object.entries(history.tables)),
    ...Object.entries(schema.tables).filter(([, { fromModels }]) => fromModels),
  ];
  for (const history of histories) history.incomplete ??= incomplete;
  for (const [name, table] of tables) {
    // Django names a table after its app and its model.
    const spellings = [name.replace(/^.*\./, ""), name.replace(/^.*_/, "")];
    if (spellings.some((spelling) => words.has(spelling.toLowerCase()))) table.incomplete ??= incomplete;
  }
}
