// Liquibase has no folder layout: a changelog names the files, wherever they are.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { Database } from "../../code-migrations/database.js";
import type { Dialect } from "../../facts/tables.js";
import { detectDialect, dialectInPath, dialectNamed } from "../../source/dialect.js";
import type { CodeStep, FoundHistory, MigrationHistory } from "../../history/history.js";
import { compareVersions, nearestFile, unread } from "../../migrations/tools/tool.js";
import { historyFolder } from "../../migrations/folders.js";
import { readSettings, relaxed } from "../../source/properties.js";
import type { Sources } from "../../source/sources.js";
import { applyChange } from "./changes.js";
import { childrenNamed, parseChangelog, type Element } from "./document.js";
import { FORMATTED_SQL, parseFormattedSql } from "./formatted-sql.js";
import { holds } from "./preconditions.js";
import { Reader } from "./reader.js";

type Steps = MigrationHistory["steps"];

const DRIVER = /\b(postgresql|mysql|mariadb|mssql|sqlite)(?=:postgresql|<\/artifactId>|-(connector|java-client|jdbc))/g;

/** A path is relative to the changelog, or to a class path root that lies somewhere above it. */
function resolveInclude(workspace: Workspace, changelog: string, written: string): string | undefined {
  const path = written.trim().replace(/^classpath\*?:/, "");
  for (let folder = posix.dirname(changelog); ; folder = posix.dirname(folder)) {
    const candidate = posix.join(folder, path).replace(/\/$/, "");
    if (workspace.kind(candidate)) return candidate;
    if (folder === "." || folder.endsWith("..")) return undefined;
  }
}

const isSet = ({ attributes }: Element, key: string, value = "true"): boolean =>
  attributes.get(key)?.toLowerCase() === value;
const contextsOf = ({ attributes }: Element): string[] =>
  ["context", "contextFilter", "labels"].flatMap((key) => attributes.get(key) ?? []);

/** What the changelogs of one project share. */
interface Project {
  workspace: Workspace;
  documents: Map<string, Element>;
  /** Whether its settings choose contexts or labels. Without that, every change set runs. */
  hasFilter: boolean;
}

/** One changelog with all that it includes. */
class Changelog {
  readonly seen = new Set<string>();
  /** The files that an `includeAll` passes over. */
  readonly passedOver: string[] = [];
  readonly sql: string[] = [];
  readonly steps: Steps;
  private readonly properties: { element: Element; file: string }[] = [];
  private readonly executed = new Set<string>();
  private readonly first: Steps = [];
  private readonly last: Steps = [];

  constructor(
    private readonly project: Project,
    readonly path: string,
    files: readonly string[] = [path],
  ) {
    const steps = files.flatMap((file) => this.read(file, []));
    this.steps = [...this.first, ...steps, ...this.last];
  }

  /** `contexts` are those of the elements that include the file. */
  private read(file: string, contexts: readonly string[]): Steps {
    const { workspace, documents } = this.project;
    if (this.seen.has(file)) return [];
    this.seen.add(file);
    const text = workspace.read(file);
    if (text === undefined) return [{ reason: "it cannot be read", file, tables: "all" }];
    const isSql = /\.sql$/i.test(file);
    if (isSql && !FORMATTED_SQL.test(text)) {
      this.sql.push(text);
      return [{ text, file, line: 1 }];
    }
    let root: Element;
    try {
      root = documents.get(file) ?? (isSql ? parseFormattedSql(text) : parseChangelog(file, text));
      documents.set(file, root);
    } catch (error) {
      const [cause] = (error instanceof Error ? error.message : String(error)).split("\n");
      return unread(workspace, { reason: `it is not well formed (${cause})`, file });
    }
    const readChild = (child: Element): Steps => {
      const inherited = [...contexts, ...contextsOf(root), ...contextsOf(child)];
      if (isSet(child, "ignore")) this.passedOver.push(...this.includedBy(file, child));
      else if (child.name === "property") this.addProperties(file, child);
      else if (child.name === "changeSet") return this.changeSet(file, root, child, inherited);
      else if (child.name === "modifyChangeSets") return child.children.flatMap(readChild);
      else if (child.name === "include" || child.name === "includeAll") return this.include(file, child, inherited);
      return [];
    };
    return root.children.flatMap(readChild);
  }

  private addProperties(file: string, property: Element): void {
    if (!property.attributes.has("file")) return void this.properties.push({ element: property, file });
    for (const path of this.includedBy(file, property)) {
      for (const { key, value } of readSettings(path, this.project.workspace.read(path) ?? "")) {
        const attributes = new Map([...property.attributes, ["name", key], ["value", value]]);
        this.properties.push({ element: { ...property, attributes }, file });
      }
    }
  }

  private targetOf(file: string, { attributes }: Element): string | undefined {
    const written = attributes.get("file") ?? attributes.get("path");
    return written === undefined ? undefined : resolveInclude(this.project.workspace, file, written);
  }

  private includedBy(file: string, include: Element): string[] {
    const target = this.targetOf(file, include);
    return target === undefined ? [] : this.project.workspace.list([target]);
  }

  private missing(file: string, include: Element): Steps {
    const { attributes, line } = include;
    if (isSet(include, "errorIfMissing", "false") || isSet(include, "errorIfMissingOrEmpty", "false")) return [];
    return [
      { reason: `it includes ${attributes.get("file") ?? attributes.get("path") ?? ""}, which is missing`, file, line },
    ];
  }

  private include(file: string, include: Element, contexts: readonly string[]): Steps {
    const { attributes, line } = include;
    const target = this.targetOf(file, include);
    if (target === undefined) return this.missing(file, include);
    const isChosen = (path: string): boolean => {
      // A file directly in the folder is at depth 1.
      const depth = path.slice(target.length).split("/").length - 1;
      return (
        /\.(sql|xml|ya?ml|json)$/i.test(path) &&
        path.toLowerCase().endsWith(attributes.get("endsWithFilter")?.toLowerCase() ?? "") &&
        depth >= Number(attributes.get("minDepth") ?? 0) &&
        depth <= Number(attributes.get("maxDepth") ?? Infinity)
      );
    };
    const files = this.includedBy(file, include);
    this.passedOver.push(...files.filter((path) => !isChosen(path)));
    const steps = files.filter(isChosen).flatMap((path) => this.read(path, contexts));
    const custom = ["filter", "resourceFilter", "resourceComparator"].find((key) => attributes.has(key));
    return custom
      ? [...steps, { reason: `the ${custom} of its includeAll is a class`, file, line, tables: "all" }]
      : steps;
  }

  /** A step for each change, and one before them that decides whether they run. */
  private changeSet(file: string, root: Element, set: Element, contexts: readonly string[]): Steps {
    const quoting = set.attributes.get("objectQuotingStrategy") ?? root.attributes.get("objectQuotingStrategy");
    // A context written `@name` must be asked for.
    const isFiltered = contexts.some((context) => this.project.hasFilter || context.includes("@"));
    let runs: boolean | undefined;
    const step = (from: string, work: (reader: Reader) => void): CodeStep => ({
      file: from,
      order: this.path,
      run: (session, runSql) => {
        const database = new Database(session, runSql);
        const visible = this.properties.filter(
          (property) => property.file === file || !isSet(property.element, "global", "false"),
        );
        database.isUncertain = () => runs === undefined || isFiltered || isSet(set, "failOnError", "false");
        work(
          new Reader(
            database,
            from,
            visible.map(({ element }) => element),
            quoting === "QUOTE_ALL_OBJECTS",
          ),
        );
      },
    });
    const decide = step(file, (reader) => {
      // Under any other `onFail` the change set runs, or else no installation would get past it.
      const guard = childrenNamed(set, "preConditions").find((condition) =>
        /MARK_RAN|CONTINUE/i.test(reader.text(condition, "onFail") ?? ""),
      );
      runs = reader.applies(set) && (!guard || holds(reader, guard, this.executed));
      if (reader.applies(set)) this.executed.add(set.attributes.get("id") ?? "");
    });
    const apply = (from: string, change: Element): CodeStep => {
      if (change.name.startsWith("sql")) this.sql.push(change.text);
      return step(from, (reader) => {
        if (runs === false || !reader.applies(change)) return;
        // Appending, as of a table's engine, changes no column.
        if (change.name !== "modifySql" || change.children.every(({ name }) => name === "append"))
          return applyChange(reader, change);
        const named = set.children.map((other) => `${reader.table(other).name} ${other.text}`).join(" ");
        reader.database.unreadNaming("its modifySql is not applied", { file, line: change.line }, named);
      });
    };
    const changes = set.children.flatMap((change): Steps => {
      if (change.name !== "sqlFile") return [apply(file, change)];
      const path = this.targetOf(file, change);
      return path === undefined
        ? this.missing(file, change)
        : [apply(path, { ...change, text: this.project.workspace.read(path) ?? "", line: 1 })];
    });
    const reordered = isSet(set, "runOrder", "first")
      ? this.first
      : isSet(set, "runOrder", "last")
        ? this.last
        : undefined;
    reordered?.push(decide, ...changes);
    return reordered ? [] : [decide, ...changes];
  }
}

/** By the one driver that the module is built with, or else by the SQL. */
function dialectOf(workspace: Workspace, { path, sql }: Changelog): Dialect {
  const build = ["pom.xml", "build.gradle", "build.gradle.kts"].map((name) =>
    nearestFile({ path: workspace.kind(path) === "file" ? posix.dirname(path) : path, workspace }, name),
  );
  const drivers = new Set(build.join("\n").match(DRIVER)?.map(dialectNamed));
  const [only] = drivers.size === 1 ? drivers : [];
  return detectDialect(sql, dialectInPath(path) ?? only ?? (drivers.has("postgres") ? "postgres" : undefined));
}

/** Whether a setting such as `spring.liquibase.contexts` chooses among the change sets. */
function hasFilter(sources: Sources): boolean {
  return sources
    .search(/(application[\w-]*|liquibase)\.(properties|ya?ml)$/, /context|label/i)
    .flatMap(({ file, text }) =>
      readSettings(file, text).map(({ key }) => (file.includes("liquibase.") ? `liquibase.${key}` : key)),
    )
    .some((key) => /liquibase\.(command\.)?(contexts|contextfilter|labels|labelfilter)$/.test(relaxed(key)));
}

/**
 * One history for each changelog that no other includes. Beside a master, one that includes nothing may be a leftover.
 * Formatted SQL files that no changelog names run in the order of their names.
 */
export function readChangelogs(sources: Sources, files: readonly string[], scripts: readonly string[]): FoundHistory[] {
  const { workspace } = sources;
  const project = { workspace, documents: new Map<string, Element>(), hasFilter: hasFilter(sources) };
  const changelogs = files.map((path) => new Changelog(project, path));
  const hasMaster = changelogs.some(({ seen }) => seen.size > 1);
  const history = (changelog: Changelog, isLoose: boolean): FoundHistory => ({
    path: changelog.path,
    tool: "liquibase",
    dialect: dialectOf(workspace, changelog),
    steps: changelog.steps,
    claimed: [...changelog.seen, ...changelog.passedOver],
    isLoose,
  });
  const masters = changelogs
    .filter(
      ({ path, seen }) =>
        !changelogs.some(
          (other) => other.passedOver.includes(path) || (other.seen.has(path) && other.seen.size > seen.size),
        ),
    )
    .filter(({ steps }) => steps.length > 0)
    .map((changelog) => history(changelog, hasMaster && changelog.seen.size === 1));
  const named = new Set(masters.flatMap(({ steps, claimed = [] }) => [...claimed, ...steps.map(({ file }) => file)]));
  const folders = [
    ...groupBy(
      scripts.filter((file) => !named.has(file)),
      historyFolder,
    ),
  ]
    .filter(([, members]) => members.some((file) => FORMATTED_SQL.test(workspace.read(file) ?? "")))
    .map(([path, members]) => history(new Changelog(project, path, members.sort(compareVersions)), false));
  return [...masters, ...folders];
}
