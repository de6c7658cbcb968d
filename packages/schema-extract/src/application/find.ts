// Finds the DDL that a package's own code runs, and puts it in the likeliest order.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { anyOf } from "@x/core/text";
import {
  languageOf,
  summaryOf,
  type Context,
  type FunctionDeclaration,
  type Project,
  type SourceFile,
} from "@x/syntax";
import { isUndoName } from "../code-migrations/program.js";
import { HOLE } from "../ddl/cursor.js";
import type { Incomplete } from "../facts/tables.js";
import { compareVersions } from "../migrations/tools/tool.js";
import { placeOf } from "../source/values.js";
import { relevanceOf } from "./relevance.js";
import { hasUnknownName, type DdlStatement } from "./statements.js";
import { Tracer, runsSql, type ExecutedDdl, type Routine } from "./trace.js";
import { spells, writtenDdl, type WrittenDdl } from "./written.js";

export interface Change extends DdlStatement {
  /** Where it is written, or else run. */
  place: Place;
  /** The names of the code around it, outermost first. */
  names: readonly string[];
  /** The innermost function that it is written in. */
  writtenIn?: FunctionDeclaration;
  /** `guarded` lies under a condition. Nothing was seen to run what is `unseen`. */
  certainty: "runs" | "guarded" | "unseen";
}

export interface ApplicationDdl {
  /** The changes of each routine are in the order they run. That of the routines is a guess. */
  routines: Change[][];
  files: SourceFile[];
  unread: Incomplete[];
}

export interface Candidates {
  /** The files whose text has DDL. */
  holding: readonly string[];
  /** The package's other files, which may call them. */
  others: readonly string[];
  /** The migrations of other tools, which run their helpers themselves. */
  claimed: readonly string[];
}

/** From a migration to the list of them, and from there to the runner. */
const MAX_ROUNDS = 3;
/** A name that more files have is too common to find callers by. */
const MAX_CALLERS = 40;
const SCHEMA_PATH = /migrat|schema|ddl|(\b|_)(db|database)(\b|_)/i;
const NUMBERED = /(^|\/)[a-z_]{0,10}\d[^/]*$/i;

export const isNumbered = (file: string): boolean => NUMBERED.test(file) && /migrat|version|upgrade/i.test(file);

const namesOf = (stack: readonly Context[]): string[] =>
  stack.flatMap((code) => (code.kind === "file" ? [] : [code.owner?.name ?? "", code.name]));

/** Pairs each statement that ran with the strings that may have spelt it. */
function originsOf(routines: readonly Routine[], written: readonly WrittenDdl[]): Map<ExecutedDdl, WrittenDdl[]> {
  const byText = groupBy(written, ({ text }) => text);
  const statements = routines.flatMap((routine) => routine.statements);
  return new Map(
    statements.map((ran) => [
      ran,
      byText.get(ran.text) ??
        written.filter((origin) => spells(origin, ran.text)).sort((a, b) => b.text.length - a.text.length),
    ]),
  );
}

function changeOf({ stack, isGuarded, ...ran }: ExecutedDdl, origins: readonly WrittenDdl[]): Change[] {
  const forward = origins.filter(({ holders }) => !holders.some(isUndoName));
  if (forward.length === 0 && origins.length > 0) return [];
  const origin =
    forward.find(({ functions }) => functions.some((code) => code === stack.at(-1))) ??
    forward.find(({ place }) => place.file === ran.place.file) ??
    forward[0];
  const names = [...namesOf(stack), ...(origin?.holders ?? [])];
  const certainty = isGuarded ? "guarded" : "runs";
  return [{ ...ran, place: origin?.place ?? ran.place, names, writtenIn: origin?.functions.at(-1), certainty }];
}

/** A runner may pick its steps in a way that is not followed. Away from a driver or a schema, such a string is as likely an example. */
function mayRunUnseen({ action, table, place, holders }: WrittenDdl, runners: ReadonlySet<string>): boolean {
  if (holders.some(isUndoName) || /\.[jt]sx$/.test(place.file)) return false;
  const isExpected = runners.has(place.file) || SCHEMA_PATH.test(place.file);
  return isExpected ? !(action === "create" && table?.name.includes(HOLE)) : action === "add";
}

/** The files that import one of these and name what it holds. */
function usersOf(
  project: Project,
  paths: readonly string[],
  sought: readonly { file: string; name: string }[],
): string[] {
  return [...groupBy(sought, ({ file }) => file)].flatMap(([file, entries]) => {
    const language = languageOf(file);
    const { name: stem, dir } = posix.parse(file);
    const module = stem === "index" || stem === "__init__" ? posix.basename(dir) : stem;
    const names = [...new Set(entries.map(({ name }) => name))];
    const naming = (files: string[], words: readonly string[]): string[] =>
      project.workspace.search(files, anyOf(words));
    const peers = paths.filter((path) => languageOf(path) === language);
    const users = naming(language === "typescript" || language === "python" ? naming(peers, [module]) : peers, names);
    const named = users.filter((path) => {
      const parsed = users.length <= MAX_CALLERS ? project.file(path) : undefined;
      return parsed && names.some((name) => summaryOf(parsed).names.has(name));
    });
    return named;
  });
}

function inLikelyOrder(routines: readonly Change[][]): Change[][] {
  const rank = (changes: readonly Change[]): number =>
    changes.every(({ place }) => isNumbered(place.file))
      ? 1
      : changes.some(({ action }) => action === "create")
        ? 0
        : 2;
  const files = groupBy(routines, ([first]) => first?.place.file ?? "");
  return [...files]
    .map(([file, inFile]) => ({ file, inFile, rank: rank(inFile.flat()) }))
    .sort((a, b) => a.rank - b.rank || compareVersions(a.file, b.file))
    .flatMap(({ inFile }) => inFile.toSorted(([a], [b]) => (a?.place.line ?? 0) - (b?.place.line ?? 0)));
}

/** What a syntax error took out of the tree is still in the text. */
function lostToSyntaxError(
  { path, text, errorLines: [line] }: SourceFile,
  written: readonly WrittenDdl[],
): Incomplete[] {
  if (line === undefined) return [];
  const count = (within: string): number => within.match(/\b(create|alter)\s+table\b/gi)?.length ?? 0;
  const kept = written.filter(({ place }) => place.file === path).map((statement) => statement.text);
  return count(text) > count(kept.join(" ")) ? [{ reason: "it has a syntax error", file: path, line }] : [];
}

export async function findApplicationDdl(
  project: Project,
  { holding, others, claimed }: Candidates,
): Promise<ApplicationDdl> {
  const parsed: ({ file: SourceFile } & ReturnType<typeof writtenDdl>)[] = [];
  for (const path of holding) {
    await project.workspace.pause();
    const file = project.file(path);
    if (file) parsed.push({ file, ...writtenDdl(file) });
  }
  const written = parsed.flatMap(({ statements }) => statements);
  const undoing = new Set(parsed.flatMap((file) => [...file.undoing]));
  const files = parsed.flatMap(({ file, statements }) => (statements.length > 0 ? [file] : []));
  const unread = parsed.flatMap(({ file }) => lostToSyntaxError(file, written));

  for (let round = 1; ; round++) {
    const tracer = new Tracer(project, relevanceOf(project, files, written), undoing);
    const routines = await tracer.trace(files);
    const origins = originsOf(routines, written);
    const reached = new Set([...origins.values()].flat());
    const unseen = written.filter((statement) => !reached.has(statement) && !statement.holders.some(isUndoName));
    const helpers = routines.filter(
      ({ root, statements }) => root.name !== "" && root.parameters.length > 0 && statements.some(hasUnknownName),
    );
    const nameOf = ({ root }: Routine): { file: string; name: string } => ({ file: root.file.path, name: root.name });
    const sought = [
      ...helpers.map(nameOf),
      ...unseen.flatMap(({ table, place, holders }) =>
        table ? holders.slice(0, 2).map((name) => ({ file: place.file, name })) : [],
      ),
    ];
    const rest = [...holding, ...others].filter((path) => !files.some((file) => file.path === path));
    const users = round < MAX_ROUNDS ? [...new Set(usersOf(project, rest, sought))] : [];
    if (users.length > 0) {
      const added = users.flatMap((path) => project.file(path) ?? []);
      for (const code of added.flatMap((file) => [...writtenDdl(file).undoing])) undoing.add(code);
      files.push(...added);
      continue;
    }
    const borrowed = helpers.filter((helper) => usersOf(project, claimed, [nameOf(helper)]).length > 0);
    const seen = routines
      .filter((routine) => !borrowed.includes(routine))
      .map(({ statements }) => statements.flatMap((ran) => changeOf(ran, origins.get(ran) ?? [])));
    const runners = new Set(files.filter(runsSql).map(({ path }) => path));
    const listed = unseen
      .filter((statement) => mayRunUnseen(statement, runners))
      .map(({ holders, functions, ...statement }): Change => ({
        ...statement,
        names: holders,
        writtenIn: functions.at(-1),
        certainty: "unseen",
      }));
    for (const { context, line } of tracer.abandoned)
      unread.push({ reason: "its calls are too deep to follow", ...placeOf(context, line) });
    const all = [...seen, ...groupBy(listed, ({ place }) => place.file).values()];
    return { routines: inLikelyOrder(all.filter(({ length }) => length > 0)), files, unread };
  }
}
