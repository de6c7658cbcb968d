// Sorts SQL files into the folders that may each hold one history.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { compareText } from "@x/core/text";
import type { Dialect } from "../facts/tables.js";
import { dialectInPath, dialectNamed } from "../source/dialect.js";
import { isFlywayName } from "./tools/flyway.js";
import { sortKey, type MigrationFolder, type SqlFile } from "./tools/tool.js";

/** Folders that divide one history: by release or date, by direction, or by kind of object. */
const SUBDIVISION =
  /^(v?\d[\d._-]*x?|\d+[_-].*|up|down|rollbacks?|undo|deploy|revert|verify|tables|views|indexes|constraints|repeatable|versioned)$/i;
const MIGRATIONS = /^migrations?$/i;
const SHARED = /^(common|shared|all)$/i;
/** pop's `1_name.postgres.up.sql`. */
const DIALECT_SUFFIX = /\.(\w+)(?=(\.autocommit)?\.(up|down)\.sql$)/;

export function historyFolder(file: string): string {
  let folder = posix.dirname(file);
  const climbs = (): boolean => folder !== "." && posix.basename(folder) !== "..";
  if (/\/(up|down|migration)\.sql$/.test(file) && climbs()) folder = posix.dirname(folder);
  while (climbs() && SUBDIVISION.test(posix.basename(folder))) folder = posix.dirname(folder);
  return folder;
}

/** Flyway reads its folder to any depth. Subfolders are separate histories when they name a dialect or reuse a version. */
function mergeFlywayFolders(groups: Map<string, string[]>): void {
  const rootOf = (folder: string): string => {
    const parts = folder.split("/");
    return parts.slice(0, parts.findLastIndex((part) => MIGRATIONS.test(part)) + 1 || undefined).join("/");
  };
  const folders = [...groups].filter(([, files]) => files.some((file) => isFlywayName(file) || file.includes("/R__")));
  for (const [root, members] of groupBy(folders, ([folder]) => rootOf(folder))) {
    if (members.length < 2) continue;
    const byDialect = members.filter(([folder]) => dialectInPath(folder.slice(root.length)));
    const shared = members.filter(([folder]) => folder === root || SHARED.test(posix.basename(folder)));
    const versions = members.flatMap(([, files]) =>
      files.filter(isFlywayName).map((file) => posix.basename(file).split("__")[0]),
    );
    const isOneHistory = byDialect.length === 0 && new Set(versions).size === versions.length;
    const merged = isOneHistory ? members : byDialect.length > 0 ? shared : [];
    const files = merged.flatMap(([, held]) => held);
    for (const [folder] of merged) groups.delete(folder);
    if (isOneHistory) groups.set(root, files);
    for (const [folder, specific] of byDialect) groups.set(folder, [...specific, ...files]);
  }
}

/** One set of files for each dialect that their names mention. A file for a dialect replaces the general one. */
function splitByDialect(files: SqlFile[]): { dialect?: Dialect; files: SqlFile[] }[] {
  const suffixOf = ({ name }: SqlFile): string => DIALECT_SUFFIX.exec(name)?.[1]?.replace("autocommit", "") ?? "";
  const bySuffix = groupBy(files, (file) => (dialectNamed(suffixOf(file)) ? suffixOf(file) : ""));
  const general = bySuffix.get("") ?? [];
  bySuffix.delete("");
  if (bySuffix.has("postgres")) bySuffix.delete("cockroach");
  if (bySuffix.size === 0) return [{ files }];
  const versionOf = ({ name }: SqlFile): string => name.replace(/\D.*/, "");
  return [...bySuffix].map(([suffix, specific]) => {
    const replaced = new Set(specific.filter(({ name }) => name.endsWith(".up.sql")).map(versionOf));
    return {
      dialect: dialectNamed(suffix),
      files: [...specific, ...general.filter((file) => !replaced.has(versionOf(file)))],
    };
  });
}

export interface FoundFolder extends MigrationFolder {
  dialect?: Dialect;
  /** The SQL files that could not be read. */
  unreadable: string[];
}

export function migrationFolders(
  workspace: Workspace,
  sqlFiles: readonly string[],
  otherFiles: readonly string[],
): FoundFolder[] {
  const groups = groupBy(sqlFiles, historyFolder);
  mergeFlywayFolders(groups);
  const othersByFolder = groupBy(otherFiles, historyFolder);
  // A class whose package mirrors one folder of resources belongs to that folder alone.
  const homeOf = (file: string): string | undefined =>
    [...groups.keys()].find(
      (folder) => posix.dirname(file).replace(/(^|\/)(java|kotlin|scala|groovy)\//, "$1resources/") === folder,
    );
  // Half of many histories is down files, of which only the names matter.
  const textOf = (file: string): string | undefined => (/[./]down\.sql$/.test(file) ? "" : workspace.read(file));
  const jvmMigrations = otherFiles.filter(isFlywayName);
  return [...groups].flatMap(([path, paths]) => {
    const files = paths.flatMap((file) => {
      const text = textOf(file);
      return text === undefined ? [] : [{ path: file, name: path === "." ? file : file.slice(path.length + 1), text }];
    });
    // Flyway's classes lie in the same module as its SQL, but under another source root.
    const module = /^(.*\/)?src\/\w+\/(?=resources\/)/.exec(path)?.[0] ?? `${path}/`;
    const classes = jvmMigrations.filter(
      (file) =>
        file.startsWith(module) &&
        (homeOf(file) ?? path) === path &&
        (dialectInPath(file) ?? dialectInPath(path)) === dialectInPath(path),
    );
    const others = [...new Set([...(othersByFolder.get(path) ?? []), ...classes])];
    const unreadable = paths.filter((file) => textOf(file) === undefined);
    return splitByDialect(files).map((variant) => {
      const keyed = variant.files.map((file) => ({ file, key: sortKey(file.name) }));
      const sorted = keyed.sort((a, b) => compareText(a.key, b.key)).map(({ file }) => file);
      return { path, ...variant, files: sorted, others, unreadable, workspace };
    });
  });
}
