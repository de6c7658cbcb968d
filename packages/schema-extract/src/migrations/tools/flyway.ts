import { posix } from "node:path";
import { compareText } from "@x/core/text";
import type { MigrationHistory } from "../../history/history.js";
import { compareVersions, unread, wholeFile, type MigrationFolder, type MigrationTool } from "./tool.js";

/** How Flyway's files are named, and which of them run. */
export interface FlywayOptions {
  prefix: string;
  baselinePrefix: string;
  repeatablePrefix: string;
  separator: string;
  /** The last version to run. */
  target?: string;
  skipsCallbacks?: boolean;
}

export const FLYWAY_DEFAULTS: FlywayOptions = {
  prefix: "V",
  baselinePrefix: "B",
  repeatablePrefix: "R",
  separator: "__",
};

type Steps = MigrationHistory["steps"];

const plainVersion = (version: string): string => version.replaceAll("_", ".").replace(/(\.0+)+$/, "");

/** What precedes the description: `V1_2` in `V1_2__add_notes.sql`. */
const headOf = (path: string, { separator }: FlywayOptions): string => posix.parse(path).name.split(separator)[0] ?? "";

function versionOf(path: string, prefix: string, options: FlywayOptions): string | undefined {
  const head = headOf(path, options);
  const version = head.slice(prefix.length);
  return head.startsWith(prefix) && /^\d[\d._]*$/.test(version) ? plainVersion(version) : undefined;
}

export function isFlywayName(path: string): boolean {
  return /^[VB]\d[\d._]*?__.*\.(sql|java|kt|scala|groovy)$/.test(posix.basename(path));
}

/** Versioned files by number, from the latest baseline if there is one, then repeatable files, with the callbacks around them. */
export function flywaySteps(
  { files, others, workspace }: Omit<MigrationFolder, "path">,
  options: FlywayOptions,
): Steps {
  const headed = (head: string): Steps =>
    files
      .filter(({ path }) => headOf(path, options) === head)
      .sort((a, b) => compareText(posix.parse(a.path).name, posix.parse(b.path).name))
      .map(wholeFile);
  const callbacks = (...events: string[]): Steps => (options.skipsCallbacks ? [] : events.flatMap(headed));
  const versioned = [
    ...files.map(wholeFile),
    ...others.filter(isFlywayName).flatMap((file) => unread(workspace, { reason: "it is a class, not SQL", file })),
  ]
    .flatMap((step) => {
      const baseline = versionOf(step.file, options.baselinePrefix, options);
      const version = baseline ?? versionOf(step.file, options.prefix, options);
      const isPastTarget = version && options.target && compareVersions(version, plainVersion(options.target)) > 0;
      return version === undefined || isPastTarget ? [] : [{ step, version, isBaseline: baseline !== undefined }];
    })
    .sort((a, b) => compareVersions(a.version, b.version) || Number(a.isBaseline) - Number(b.isBaseline));
  const start = Math.max(
    versioned.findLastIndex(({ isBaseline }) => isBaseline),
    0,
  );
  const migrations = [...versioned.slice(start).map(({ step }) => step), ...headed(options.repeatablePrefix)];
  const conditional = migrations.filter(({ file }) =>
    /^\s*shouldExecute\s*=(?!\s*true\s*$)/m.test(workspace.read(`${file}.conf`) ?? ""),
  );
  // What runs around each migration must be safe to repeat, so one run before the first or after the last stands for all.
  return [
    ...callbacks("afterConnect", "beforeMigrate", "beforeEachMigrate"),
    ...migrations,
    ...callbacks("afterEachMigrate", "afterVersioned", "beforeRepeatables", "afterMigrateApplied", "afterMigrate"),
    ...conditional.flatMap(({ file }) =>
      unread(workspace, { reason: "its shouldExecute setting is not decided", file }),
    ),
  ];
}

export const flyway: MigrationTool = {
  read: (folder) =>
    folder.files.some(({ path }) => isFlywayName(path) || /^R__.*\.sql$/.test(posix.basename(path)))
      ? { tool: "flyway", steps: flywaySteps(folder, FLYWAY_DEFAULTS) }
      : undefined,
};
