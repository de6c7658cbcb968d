import { delimiter, join, posix } from "node:path";
import { unique } from "@x/core/collections";
import { dependencyMissing } from "../execute.js";
import { fileKind } from "../file-kinds.js";
import type { Project } from "../project.js";
import { argumentPath, foldersWith, launcher, type Job, type Runner } from "./runner.js";

const MARKERS = ["pyproject.toml", "pytest.ini", "setup.cfg", "setup.py", "tox.ini", "requirements.txt"];
const NO_TESTS_COLLECTED = 5;

/** The project's virtual environment, or else the pytest on the PATH. */
function pytestCommand({ project, folder }: Job): string[] {
  const local = [".venv/bin/python", "venv/bin/python", ".venv/Scripts/python.exe"];
  const python = local.map((path) => launcher(project, folder, path)).find(Boolean);
  return python ? [python, "-m", "pytest"] : ["pytest"];
}

/** A folder of tests may list its own requirements, which does not make it a project. */
function projectFolder(project: Project, file: string): string | undefined {
  const folders = foldersWith(project, file, MARKERS);
  const holdsOnlyTests = (folder: string): boolean =>
    fileKind(`${folder}/any.py`) === "test" &&
    !project.has(posix.join(folder, "pytest.ini")) &&
    !project.has(posix.join(folder, "pyproject.toml"));
  return folders.find((folder) => !holdsOnlyTests(folder)) ?? (folders[0] && posix.dirname(folders[0]));
}

export const pytest: Runner = {
  name: "pytest",
  folderOf: (project, file) => (file.endsWith(".py") ? projectFolder(project, file) : undefined),
  async run(job) {
    const { project, folder, sources, tests, scratch } = job;
    const results = join(scratch, "results.xml");
    // LCOV has whole paths, where coverage.py's XML gives the same name to files under different roots.
    const report = join(scratch, "lcov.info");
    const command = [
      ...pytestCommand(job),
      ...tests.map((file) => argumentPath(folder, file)),
      `--junitxml=${results}`,
      // Otherwise one file that cannot be imported keeps all from running. The run still fails.
      "--continue-on-collection-errors",
      `--override-ini=cache_dir=${join(scratch, "cache")}`,
    ];
    const coverage = [
      ...unique(sources.map((file) => `--cov=${argumentPath(folder, posix.dirname(file))}`)),
      "--cov-branch",
      `--cov-report=lcov:${report}`,
      "--cov-fail-under=0",
    ];
    const env = {
      COVERAGE_FILE: join(scratch, "coverage-data"),
      PYTHONDONTWRITEBYTECODE: "1",
      // `python -m pytest` can import from the working directory, and the bare program should do the same.
      PYTHONPATH: [job.env.PYTHONPATH, join(project.root, folder)].filter(Boolean).join(delimiter),
    };

    let run = await job.execute([...command, ...coverage], env);
    if (/No module named pytest$/m.test(run.stderr)) throw dependencyMissing("pytest");
    if (/unrecognized arguments:.* --cov-branch/.test(run.stderr)) run = await job.execute(command, env);
    return {
      process: run.exitCode === NO_TESTS_COLLECTED ? { ...run, exitCode: 0 } : run,
      resultFiles: project.has(results) ? [results] : [],
      reportFiles: [report],
      measuresBranches: true,
      coverageHint: "Install pytest-cov 4 or later.",
    };
  },
};
