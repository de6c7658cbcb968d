// A folder of node-pg-migrate: its scripts and its SQL files, in one order.
import { posix } from "node:path";
import { unique } from "@x/core/collections";
import { compareText } from "@x/core/text";
import { Evaluator, importsModule, summaryOf, type SourceFile, type Value } from "@x/syntax";
import { Script } from "../../code-migrations/script.js";
import type { CodeFolder, CodeHistory, CodeMigration } from "../../code-migrations/tool.js";
import { namesUp, exportedAs, exportedUp } from "../../code-migrations/up-functions.js";
import { NODE_PG_MIGRATE } from "../../migrations/tools/marked-sections.js";
import { sortKey, upSections } from "../../migrations/tools/tool.js";
import { SCRIPT, type Sources } from "../../source/sources.js";
import { entriesOf } from "../../source/values.js";
import { MigrationBuilder } from "./builder.js";
import { Definitions } from "./definitions.js";

const UTC_PREFIX = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d{3})/;
const DECAMELIZES = /--decamelize(?![= ]false)|\bdecamelize["']?\s*:\s*true/;

export function owns(file: SourceFile): boolean {
  const { names, calls } = summaryOf(file);
  return namesUp(file) && !calls.has("up") && (names.has("pgm") || importsModule(file, /^node-pg-migrate/));
}

/** A name starts with its time, as a date or in milliseconds since 1970. One folder may have both. */
function orderOf(file: string): string {
  const name = posix.basename(file);
  const date = UTC_PREFIX.test(name) && Date.parse(name.slice(0, 17).replace(UTC_PREFIX, "$1-$2-$3T$4:$5:$6.$7Z"));
  return sortKey(date ? date + name.slice(17) : name);
}

function decamelizes(sources: Sources, folder: string): boolean {
  return sources
    .search(/(\.(json|[cm]?[jt]s)|rc)$/, DECAMELIZES)
    .some(({ file }) => sources.homeOf(file) === sources.homeOf(folder));
}

export function read({ project, sources, files }: CodeFolder): CodeHistory {
  const { workspace } = sources;
  const folder = posix.dirname(files[0]?.path ?? ".");
  const numbered = workspace
    .list([folder])
    .filter((path) => posix.dirname(path) === folder && /^\d/.test(posix.basename(path)))
    .filter((path) => SCRIPT.test(path) || path.endsWith(".sql"));
  const paths = unique([...files.map(({ path }) => path), ...numbered]);
  const isDecamelized = decamelizes(sources, folder);
  const constants = new Evaluator(project, { lazy: true });
  let shorthands: ReadonlyMap<string, Value> = new Map();

  const stepOf = (path: string): CodeMigration["run"] => {
    const file = project.file(path);
    const place = { file: path, line: 1 };
    if (!file) {
      const text = workspace.read(path);
      if (text === undefined) return (database) => database.unreadAnywhere("it cannot be read as text", place);
      const { up, down } = NODE_PG_MIGRATE;
      return (database) => database.execute(upSections({ path, name: path, text }, up, down).text, place);
    }
    // A migration's shorthands hold for all later ones too.
    const known = new Map([...shorthands, ...exportedAs(constants, file, "shorthands").flatMap(entriesOf)]);
    shorthands = known;
    return (database) => {
      const script = new Script(project, database);
      const builder = new MigrationBuilder(script, new Definitions(database, known, isDecamelized));
      script.run(file, exportedUp(script.evaluator, file), builder.value);
    };
  };
  const migrations = paths
    .map((file) => ({ file, order: orderOf(file) }))
    .sort((a, b) => compareText(a.order, b.order))
    .map((migration) => ({ ...migration, run: stepOf(migration.file) }));
  return { dialect: "postgres", migrations };
}
