import { unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { walk } from "@x/core/files";
import { runGit } from "@x/core/git";
import { compareText } from "@x/core/text";
import picomatch from "picomatch";
import { groupByEach } from "../collections/index.js";
import type { Artifact } from "../model/dsl.js";
import type { Team } from "../project/team.js";

/** How many of a project's files belong to an artifact. */
export interface ArtifactCoverage {
  summary: {
    total_files: number;
    covered_files: number;
    uncovered_files: number;
    overlapping_files: number;
    coverage_percent: number;
  };
  uncovered: string[];
  overlapping: { path: string; artifacts: string[] }[];
  per_artifact: Record<string, { matched_files: number; patterns: string[] }>;
}

const NOT_SOURCE = /(^|\/)(node_modules|dist|\.next|coverage)$/;

/** What git tracks or, outside a repository, every file that is not ignored, a dependency or built. */
export async function projectFileList(root: string): Promise<string[]> {
  try {
    const tracked = unique((await runGit(root, ["ls-files", "-z"])).split("\0").filter(Boolean));
    if (tracked.length > 0) return tracked.sort(compareText);
  } catch (error) {
    if (!(error instanceof XError)) throw error;
  }
  return walk(root, { gitignore: true, skipFolder: (folder) => NOT_SOURCE.test(folder) });
}

const matcher = (globs: readonly string[] = []): ((file: string) => boolean) =>
  picomatch(globs.filter(Boolean), { dot: true });

/** Whether a root-relative path is one of an artifact's files. */
export function artifactMatcher({ path_patterns, exclude_patterns }: Artifact): (file: string) => boolean {
  const [included, excluded] = [matcher(path_patterns), matcher(exclude_patterns)];
  return (file) => included(file) && !excluded(file);
}

export function artifactCoverage({ catalog, config }: Team, allFiles: readonly string[]): ArtifactCoverage {
  const isExcluded = matcher(config.settings.artifact_coverage?.exclude_patterns);
  const files = allFiles.filter((file) => !isExcluded(file));
  const artifacts = [...catalog.artifacts].map(([id, artifact]) => {
    const { path_patterns: patterns = [] } = artifact;
    return { id, patterns, matched: patterns.length > 0 ? files.filter(artifactMatcher(artifact)) : [] };
  });
  const owners = groupByEach(artifacts, ({ matched }) => matched);
  const uncovered = files.filter((file) => !owners.has(file));
  const overlapping = files
    .map((path) => ({ path, artifacts: (owners.get(path) ?? []).map(({ id }) => id) }))
    .filter((file) => file.artifacts.length > 1);
  return {
    summary: {
      total_files: files.length,
      covered_files: owners.size,
      uncovered_files: uncovered.length,
      overlapping_files: overlapping.length,
      coverage_percent: files.length === 0 ? 100 : Math.round((1000 * owners.size) / files.length) / 10,
    },
    uncovered,
    overlapping,
    per_artifact: Object.fromEntries(
      artifacts.map(({ id, patterns, matched }) => [id, { matched_files: matched.length, patterns }]),
    ),
  };
}
