import { posix } from "node:path";
import { realpathSync } from "node:fs";
import { groupBy, unique } from "@x/core/collections";
import { foldersAbove } from "@x/core/files";
import { isJvmFile } from "../file-kinds.js";
import { declaredPackage } from "../jvm-package.js";
import type { Project } from "../project.js";
import type { FileCoverage } from "../types.js";
import { narrowed } from "./changed-lines.js";
import type { ParsedReport, ReportedFile } from "./model.js";

export interface LocatedReport extends ParsedReport {
  /** The project folder from which the report was made, or in which it lies. */
  folder: string;
}

/** The project files that an entry may be about. */
interface Claim {
  entry: ReportedFile;
  files: string[];
  /** Infinite when the path led to the file. Otherwise the number of trailing path parts that they share. */
  strength: number;
}

export type Attribution = FileCoverage | "absent" | "ambiguous";

const slashed = (path: string): string => posix.normalize(path.replaceAll("\\", "/"));
const isAbsolute = (path: string): boolean => /^(\/|[a-z]:\/)/i.test(path);
const baseName = (path: string): string => posix.basename(slashed(path));

function sharedTail(a: string, b: string): number {
  const left = a.split("/").reverse();
  const right = b.split("/").reverse();
  const first = left.findIndex((part, index) => part !== right[index]);
  return first === -1 ? left.length : first;
}

/** Keeps those that pass the test, unless none does. */
function preferring(files: string[], test: (file: string) => boolean): string[] {
  const kept = files.filter(test);
  return kept.length > 0 ? kept : files;
}

/** The path by which JaCoCo or a Go profile would know the file. */
function qualifiedPath(project: Project, file: string): string | undefined {
  if (isJvmFile(file)) return posix.join(declaredPackage(project.read(file)).replaceAll(".", "/"), baseName(file));
  const folder = file.endsWith(".go") && foldersAbove(file).find((above) => project.has(`${above}/go.mod`));
  if (!folder) return undefined;
  const module = /^module\s+"?([^\s"]+)/m.exec(project.read(posix.join(folder, "go.mod")))?.[1];
  return module && posix.join(module, posix.relative(folder, file));
}

/** The root-relative paths that an entry names outright. */
function directPaths(roots: readonly string[], report: LocatedReport, path: string): string[][] {
  const inProject = (given: string): string[] =>
    isAbsolute(given)
      ? roots.filter((root) => given.startsWith(root)).map((root) => given.slice(root.length))
      : [given];
  if (isAbsolute(path)) return [inProject(path)];
  const declared = (report.sourceRoots ?? []).map((source) => posix.join(slashed(source), path));
  const nearby = foldersAbove(`${report.folder}/report`).map((folder) => [posix.join(folder, path)]);
  // Sources that exist only on the machine that made the report still tell more than the report's own place does.
  return declared.length > 0 ? [declared.flatMap(inProject)] : nearby;
}

function claimByTail(entry: ReportedFile, paths: readonly string[], namesakes: readonly string[]): Claim {
  const scored = paths.flatMap((path) =>
    namesakes.map((file) => {
      const shared = sharedTail(path, file);
      const isWhole = [path, file].some((whole) => whole.split("/").length === shared);
      // A container may have mounted a subfolder, so that neither path ends with the other.
      return { file, shared: isWhole || (isAbsolute(path) && shared > 1) ? shared : 0 };
    }),
  );
  const strength = Math.max(1, ...scored.map(({ shared }) => shared));
  const best = scored.filter(({ shared }) => shared === strength).map(({ file }) => file);
  return { entry, files: unique(best), strength };
}

function claimOf(project: Project, report: LocatedReport, entry: ReportedFile, namesakes: readonly string[]): Claim {
  const path = slashed(entry.path);
  const certain = (files: string[]): Claim => ({ entry, files: unique(files), strength: Infinity });

  const qualified = namesakes.filter((file) => qualifiedPath(project, file) === path);
  if (qualified.length > 0) {
    const inGroup = preferring(qualified, (file) => file.split("/").includes(entry.group ?? ""));
    const module = foldersAbove(`${report.folder}/report`).find((folder) =>
      inGroup.some((file) => file.startsWith(`${folder}/`)),
    );
    return certain(preferring(inGroup, (file) => file.startsWith(`${module}/`)));
  }
  if (report.format === "jacoco" && isJvmFile(path)) return certain([]);

  const roots = unique([project.root, realpathSync(project.root)]).map((root) => slashed(`${root}/`));
  const existing = directPaths(roots, report, path).map((paths) => paths.filter((file) => project.has(file)));
  const direct = existing.find((files) => files.length > 0);
  if (direct) return certain(direct);
  if (roots.some((root) => path.startsWith(root)) || path.includes("node_modules/")) return certain([]);

  const underSources = isAbsolute(path) ? [] : (report.sourceRoots ?? []).map((source) => slashed(`${source}/${path}`));
  return claimByTail(entry, [path.replace(/^(\.\.\/)+/, ""), ...underSources], namesakes);
}

/** Two measurements of one file, as from unit and integration tests. Never more than they prove together. */
function merge(a: FileCoverage, b: FileCoverage): FileCoverage {
  const [lines, other] = a.line.covered * b.line.total >= b.line.covered * a.line.total ? [a, b] : [b, a];
  const branches = (b.branch?.covered ?? -1) > (a.branch?.covered ?? -1) ? b : a;
  const merged = { ...lines, branch: branches.branch, uncoveredBranchLines: branches.uncoveredBranchLines };
  if (a.line.total === 0 || b.line.total === 0) return a.line.total === 0 ? b : a;

  const listsEveryMiss = ({ line, uncoveredLines }: FileCoverage): boolean =>
    uncoveredLines.length === line.total - line.covered;
  if (a.line.total !== b.line.total || !listsEveryMiss(a) || !listsEveryMiss(b)) return merged;
  const missedByOther = new Set(other.uncoveredLines);
  const uncoveredLines = lines.uncoveredLines.filter((line) => missedByOther.has(line));
  return { ...merged, uncoveredLines, line: { covered: a.line.total - uncoveredLines.length, total: a.line.total } };
}

/** Finds each source file's data in the reports, for the given lines or all. A file never borrows the data of another with the same name. */
export function attributeCoverage(
  project: Project,
  reports: readonly LocatedReport[],
  sources: readonly string[],
  linesByFile?: ReadonlyMap<string, ReadonlySet<number>>,
): Map<string, Attribution> {
  const filesByName = groupBy(unique([...project.files(), ...sources]), (file) => posix.basename(file));
  const indexed = reports.map((report) => ({ report, entries: groupBy(report.files, ({ path }) => baseName(path)) }));

  const attribute = (source: string): Attribution => {
    const name = posix.basename(source);
    const found: FileCoverage[] = [];
    let ambiguous = false;
    for (const { report, entries } of indexed) {
      const claims = (entries.get(name) ?? [])
        .map((entry) => claimOf(project, report, entry, filesByName.get(name) ?? []))
        .filter(({ files }) => files.includes(source));
      const strongest = Math.max(...claims.map(({ strength }) => strength));
      const best = claims.filter(({ strength }) => strength === strongest);
      if (best.some(({ files }) => files.length > 1) || (best.length > 1 && strongest !== Infinity)) {
        ambiguous = true;
        continue;
      }
      const lines = linesByFile?.get(source);
      for (const entry of best.map((claim) => (lines ? narrowed(claim.entry, lines) : claim.entry)))
        found.push({ ...entry, path: source, branch: report.measuresBranches ? entry.branch : null });
    }
    return found.length > 0 ? found.reduce(merge) : ambiguous ? "ambiguous" : "absent";
  };
  return new Map(sources.map((source) => [source, attribute(source)]));
}
