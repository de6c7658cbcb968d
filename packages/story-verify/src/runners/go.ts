import { join, posix } from "node:path";
import { unique } from "@x/core/collections";
import { goOutput, goResults } from "../results/go-json.js";
import { argumentPath, foldersWith, type Job, type Runner } from "./runner.js";

/** `-skip` would be shorter, but needs Go 1.20. */
function runFilter({ project, sources, tests, leftOut }: Job): string[] {
  if (!leftOut) return [];
  const folders = new Set([...sources, ...tests].map((file) => posix.dirname(file)));
  const names = project
    .files()
    .filter((file) => file.endsWith("_test.go") && folders.has(posix.dirname(file)))
    .flatMap((file) => project.read(file).match(/(?<=^func +)(Test|Example|Fuzz)[\p{L}\p{N}_]*/gmu) ?? []);
  return [`-run=^(${names.filter((name) => !leftOut.includes(name)).join("|")})$`];
}

export const go: Runner = {
  name: "go",
  discoversTests: true,
  runsNeighbours: true,
  folderOf: (project, file) => (file.endsWith(".go") ? foldersWith(project, file, ["go.mod"])[0] : undefined),
  async run(job) {
    const { folder, sources, tests, scratch, execute } = job;
    const packagesOf = (files: readonly string[]): string[] =>
      unique(files.map((file) => argumentPath(folder, posix.dirname(file))));
    const packages = packagesOf([...sources, ...tests]);
    const profile = join(scratch, "coverage.out");
    const run = await execute([
      "go",
      "test",
      "-json",
      "-count=1",
      `-coverprofile=${profile}`,
      ...(sources.length > 0 ? [`-coverpkg=${packagesOf(sources).join(",")}`] : []),
      ...runFilter(job),
      ...packages,
    ]);
    return {
      process: { ...run, stdout: goOutput(run.stdout) },
      pattern: packages.join(","),
      tests: goResults(run.stdout),
      reportFiles: [profile],
      coverageHint: "go test wrote no profile. Check GOFLAGS.",
    };
  },
};
