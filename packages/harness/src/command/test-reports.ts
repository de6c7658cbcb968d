import { statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { XError } from "@x/core/errors";
import { walk } from "@x/core/files";
import { runProcess } from "@x/core/process";
import type { CommandAnalysis } from "../shell/analyze.js";
import { isMaven } from "../shell/programs.js";
import { projectFiles } from "../shell/project-files.js";

type Runners = CommandAnalysis["testRunners"];

const PYTEST_CONFIGS = ["pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"];

const appended = (name: string, words: string): NodeJS.ProcessEnv => ({
  [name]: `${process.env[name] ?? ""} ${words}`.trim(),
});

/** Without -v, `go test` reports skipped tests as a plain `ok`. */
async function askGo(root: string, runners: Runners): Promise<NodeJS.ProcessEnv> {
  if (!runners.some(({ call }) => call.program === "go")) return {};
  try {
    // The variable would replace the flags that `go env -w` has stored.
    const { stdout } = await runProcess("go", ["env", "GOFLAGS"], { cwd: root, timeoutMs: 10_000 });
    return { GOFLAGS: `${stdout.trim()} -v`.trim() };
  } catch (error) {
    if (error instanceof XError) return {};
    throw error;
  }
}

/** pytest has one JUnit report, so a project that asks for its own keeps it. */
function askPytest(root: string, runners: Runners, report: () => string): NodeJS.ProcessEnv {
  const runs = runners.filter(({ call }) => /^py\.?test$/.test(call.program));
  const settings = runs.flatMap(({ call, folder }) => [
    ...call.args,
    ...PYTEST_CONFIGS.map((name) => projectFiles(root).read(posix.join(folder, name))),
  ]);
  if (runs.length === 0 || /junit-?xml/.test([...settings, process.env.PYTEST_ADDOPTS].join(" "))) return {};
  return appended("PYTEST_ADDOPTS", `--junitxml=${JSON.stringify(report())}`);
}

/** The dot reporter prints the same dot for a skipped test. Node wants as many destinations as reporters. */
function askNode(runners: Runners, report: () => string): NodeJS.ProcessEnv {
  const runs = runners.filter(({ call }) => call.args.includes("--test")).map(({ call }) => call.args.join(" "));
  const hasOnlyDots = (args: string): boolean =>
    /--test-reporter[= ]dot\b/.test(args) && args.split("--test-reporter").length === 2;
  if (runs.length === 0 || !runs.every(hasOnlyDots)) return {};
  const destinations = [JSON.stringify(report()), "stdout"].map((place) => `--test-reporter-destination=${place}`);
  return appended("NODE_OPTIONS", `--test-reporter=tap ${destinations.join(" ")}`);
}

/** The variables that make a quiet runner leave a count of its tests. `report` gives a file for it to write. */
export async function askForCounts(root: string, runners: Runners, report: () => string): Promise<NodeJS.ProcessEnv> {
  return { ...(await askGo(root, runners)), ...askPytest(root, runners, report), ...askNode(runners, report) };
}

function mavenReports(root: string): string[] {
  const skipFolder = (folder: string): boolean =>
    /(^|\/)(node_modules|src|\.[^/]+|target\/(test-)?classes)$/.test(folder);
  const files = walk(root, { skipFolder, followLinks: false, onError: () => {} });
  return files.filter((file) => /(^|\/)TEST-[^/]+\.xml$/.test(file)).map((file) => join(root, file));
}

function modifiedAt(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mtimeMs : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Call it before a run. The function that it returns lists what the run wrote, among Maven's reports and the files that
 * the command names, as in `> log` or `--outputFile=j.xml`.
 */
export function watchReports(root: string, command: string, { testRunners, scripts }: CommandAnalysis): () => string[] {
  const texts = [command, ...scripts.values(), ...testRunners.flatMap(({ call }) => call.args)];
  const words = texts.flatMap((text) => text.split(/[\s=<>;&|"']+/));
  const named = testRunners.flatMap(({ folder }) =>
    words.flatMap((word) => [resolve(root, word), resolve(root, folder, word)]),
  );
  const usesMaven = testRunners.some(({ call }) => isMaven(call));
  const candidates = (): string[] => [...new Set([...named, ...(usesMaven ? mavenReports(root) : [])])];
  const before = new Map(candidates().map((path) => [path, modifiedAt(path)]));
  return () => candidates().filter((path) => ![undefined, before.get(path)].includes(modifiedAt(path)));
}
