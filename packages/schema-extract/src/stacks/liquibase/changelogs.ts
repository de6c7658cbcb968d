// Liquibase has no folder layout: a changelog names the files, wherever they are.
import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import { Database } from "../../code-migrations/database.js";
import type { Dialect } from "../../facts/tables.js";
import { detectDialect, dialectInPath, dialectNamed } from "../../source/dialect.js";
import type { CodeStep, FoundHistory, MigrationHistory } from "../../migrations/history.js";
import { nearestFile, unread } from "../../migrations/tools/tool.js";
import { applyChange } from "./changes.js";
import { childrenNamed, parseChangelog, type Element } from "./document.js";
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

/** One changelog with all that it includes. */
class Changelog {
  readonly seen = new Set<string>();
  readonly sql: string[] = [];
  readonly steps: Steps;
  private readonly properties: Element[] = [];
  private readonly executed = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    readonly path: string,
    private readonly documents: Map<string, Element>,
  ) {
    this.steps = this.read(path);
  }

  private read(file: string): Steps {
    if (this.seen.has(file)) return [];
    this.seen.add(file);
    const text = this.workspace.read(file);
    if (text === undefined) return [{ reason: "it cannot be read", file }];
    if (/\.sql$/i.test(file)) {
      this.sql.push(text);
      return [{ text, file, line: 1 }];
    }
    let root: Element;
    try {
      root = this.documents.get(file) ?? parseChangelog(file, text);
      this.documents.set(file, root);
    } catch (error) {
      const [cause] = (error instanceof Error ? error.message : String(error)).split("\n");
      return unread(this.workspace, { reason: `it is not well formed (${cause})`, file });
    }
    return root.children.flatMap((child) => {
      if (child.name === "property") this.properties.push(child);
      if (child.name === "changeSet") return this.changeSet(file, root, child);
      if (child.name !== "include" && child.name !== "includeAll") return [];
      return this.including(file, child, (path) =>
        this.workspace
          .list([path])
          .filter((each) => /\.(sql|xml|ya?ml|json)$/i.test(each))
          .flatMap((each) => this.read(each)),
      );
    });
  }

  private including(file: string, { attributes, line }: Element, steps: (path: string) => Steps): Steps {
    const written = attributes.get("file") ?? attributes.get("path") ?? "";
    const path = resolveInclude(this.workspace, file, written);
    return path === undefined ? [{ reason: `it includes ${written}, which is missing`, file, line }] : steps(path);
  }

  /** A step for each change, and one before them that decides whether they run. */
  private changeSet(file: string, root: Element, set: Element): Steps {
    const quoting = set.attributes.get("objectQuotingStrategy") ?? root.attributes.get("objectQuotingStrategy");
    let runs: boolean | undefined;
    const step = (from: string, work: (reader: Reader) => void): CodeStep => ({
      file: from,
      order: this.path,
      run: (session, runSql) => {
        const database = new Database(session, runSql);
        database.isUncertain = () => runs === undefined || set.attributes.get("failOnError") === "false";
        work(new Reader(database, from, this.properties, quoting === "QUOTE_ALL_OBJECTS"));
      },
    });
    const decide = step(file, (reader) => {
      // Under any other `onFail` the change set runs, or else no installation would get past it.
      const guard = childrenNamed(set, "preConditions").find((own) =>
        /MARK_RAN|CONTINUE/i.test(reader.text(own, "onFail") ?? ""),
      );
      runs = reader.applies(set) && (!guard || holds(reader, guard, this.executed));
      if (reader.applies(set)) this.executed.add(set.attributes.get("id") ?? "");
    });
    const apply = (from: string, change: Element): Steps => {
      if (change.name.startsWith("sql")) this.sql.push(change.text);
      return [
        step(from, (reader) => {
          if (runs !== false && reader.applies(change)) applyChange(reader, change);
        }),
      ];
    };
    const changes = set.children.flatMap((change) =>
      change.name === "sqlFile"
        ? this.including(file, change, (path) =>
            apply(path, { ...change, text: this.workspace.read(path) ?? "", line: 1 }),
          )
        : apply(file, change),
    );
    return [decide, ...changes];
  }
}

/** By the one driver that the module is built with, or else by the SQL. */
function dialectOf(workspace: Workspace, { path, sql }: Changelog): Dialect {
  const build = ["pom.xml", "build.gradle", "build.gradle.kts"].map((name) =>
    nearestFile({ path: posix.dirname(path), workspace }, name),
  );
  const drivers = new Set(build.join("\n").match(DRIVER)?.map(dialectNamed));
  const [only] = drivers.size === 1 ? drivers : [];
  return detectDialect(sql, dialectInPath(path) ?? only ?? (drivers.has("postgres") ? "postgres" : undefined));
}

/** One history for each changelog that no other includes. Beside a master, one that includes nothing may be a leftover. */
export function readChangelogs(workspace: Workspace, files: readonly string[]): FoundHistory[] {
  const documents = new Map<string, Element>();
  const changelogs = files.map((path) => new Changelog(workspace, path, documents));
  const hasMaster = changelogs.some(({ seen }) => seen.size > 1);
  return changelogs
    .filter(({ path, seen }) => !changelogs.some((other) => other.seen.has(path) && other.seen.size > seen.size))
    .filter(({ steps }) => steps.length > 0)
    .map((changelog) => ({
      path: changelog.path,
      tool: "liquibase",
      dialect: dialectOf(workspace, changelog),
      steps: changelog.steps,
      isLoose: hasMaster && changelog.seen.size === 1,
    }));
}
