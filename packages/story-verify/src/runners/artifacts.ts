import { posix } from "node:path";
import { relativePath, walk } from "@x/core/files";
import picomatch from "picomatch";
import { holdsDependencies, type Project } from "../project.js";

/** Where build tools leave their reports, in any module. */
export const USUAL_REPORTS = [
  "**/target/site/jacoco*/jacoco.xml",
  "**/build/reports/{jacoco/**/*,kover/report}.xml",
  "**/coverage/{coverage-final.json,lcov.info}",
  "**/{coverage.xml,coverage.cobertura.xml,coverage.out,cover.out,lcov.info}",
  "**/target/llvm-cov/codecov.json",
];
export const USUAL_RESULTS = [
  "**/target/{surefire,failsafe}-reports/TEST-*.xml",
  "**/build/test-results/**/*.xml",
  "**/{junit*.xml,*.trx}",
  "**/{test-results,test-reports}/*.xml",
];

/** Large folders of compiled code, in which no report lies. */
const COMPILED = /(^|\/)(target\/(debug|release|llvm-cov-target|(test-)?classes)|build\/(classes|tmp))$/;

function filesBelow(project: Project, from: string): string[] {
  if (!project.stat(from)?.isDirectory()) return [];
  const skipFolder = (folder: string): boolean => holdsDependencies(folder) || COMPILED.test(folder);
  return walk(project.root, { from, skipFolder, onError: () => {} });
}

/** The files below a folder that match any pattern, whatever git ignores. */
export function findArtifacts(project: Project, folder: string, patterns: readonly string[]): string[] {
  const isMatch = picomatch([...patterns], { dot: true });
  const from = relativePath(project.root, folder);
  return filesBelow(project, from).filter((file) => isMatch(from === "." ? file : file.slice(from.length + 1)));
}

/** What a path from the user names: itself, the files in it, or its matches as a glob. */
export function expandPath(project: Project, given: string): string[] {
  const path = relativePath(project.root, given);
  if (project.has(path)) return [path];
  if (project.stat(path)) return findArtifacts(project, path, ["**/*.{xml,trx,json,jsonl,info,lcov,out}"]);
  const { base, glob } = picomatch.scan(path);
  return glob ? findArtifacts(project, posix.normalize(base), [glob]) : [];
}

/** Call it before a run. The function that it returns lists what the run wrote, since old reports stay where they are. */
export function watchArtifacts(project: Project, folder: string, patterns: readonly string[]): () => string[] {
  const modified = (file: string): number | undefined => project.stat(file)?.mtimeMs;
  const before = new Map(findArtifacts(project, folder, patterns).map((file) => [file, modified(file)]));
  return () => findArtifacts(project, folder, patterns).filter((file) => before.get(file) !== modified(file));
}
