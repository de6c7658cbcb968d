import { delimiter, dirname, join, posix } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { records, stringOf } from "../parsed-values.js";
import { dependencyMissing } from "../execute.js";
import { isScriptFile } from "../file-kinds.js";
import type { Project } from "../project.js";
import { foldersWith, type Job } from "./runner.js";

type NodeRunner = "vitest" | "jest" | "node:test";

const SCRIPTS = ["test", "test:unit"];
const INVOCATIONS: [NodeRunner, RegExp][] = [
  ["vitest", /\bvitest\b/],
  ["jest", /\bjest\b/],
  ["node:test", /\bnode\b.*\s--test(\s|$)/],
];

function manifestOf(project: Project, folder: string): Record<string, unknown> {
  const file = posix.join(folder, "package.json");
  try {
    return records(parseJson(project.read(file), file))[0] ?? {};
  } catch (cause) {
    if (!(cause instanceof XError)) throw cause;
    throw new XError("build-file-invalid", cause.reason, { file, line: cause.line, hint: cause.hint, cause });
  }
}

/** The runner that a package's test script calls, and the words of that call. */
function testScript(manifest: Record<string, unknown>): { runner: NodeRunner; words: string[] } | undefined {
  const scripts = isRecord(manifest.scripts) ? manifest.scripts : {};
  for (const call of SCRIPTS.flatMap((name) => stringOf(scripts[name]).split(/&&|\|\||;/))) {
    const runner = INVOCATIONS.find(([, pattern]) => pattern.test(call))?.[0];
    const words = call.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
    if (runner) return { runner, words: words.map((word) => word.replace(/(["'])(.*?)\1/g, "$2")) };
  }
  return undefined;
}

function runnerOf(project: Project, folder: string): NodeRunner | undefined {
  const manifest = manifestOf(project, folder);
  const dependencies = records([manifest.devDependencies, manifest.dependencies]).flatMap(Object.keys);
  return testScript(manifest)?.runner ?? (["vitest", "jest"] as const).find((name) => dependencies.includes(name));
}

/** The nearest package above the file that has a test runner, if that runner is the given one. */
export function packageFolder(project: Project, file: string, runner: NodeRunner): string | undefined {
  if (!isScriptFile(file)) return undefined;
  const folder = foldersWith(project, file, ["package.json"]).find((above) => runnerOf(project, above));
  return folder !== undefined && runnerOf(project, folder) === runner ? folder : undefined;
}

/** The folders whose `node_modules` Node would search, which may lie above the root. */
function searchPath({ project, folder }: Job): string[] {
  const folders = [join(project.root, folder)];
  for (let at = folders[0] ?? ""; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  return folders;
}

function usesPlugAndPlay(job: Job): boolean {
  return searchPath(job).some((folder) => job.project.has(join(folder, ".pnp.cjs")));
}

function installedAt(job: Job, name: string): string | undefined {
  const candidates = searchPath(job).map((folder) => join(folder, "node_modules", name));
  return candidates.find((folder) => job.project.has(join(folder, "package.json")));
}

export function isInstalled(job: Job, name: string): boolean {
  if (!usesPlugAndPlay(job)) return installedAt(job, name) !== undefined;
  const { devDependencies, dependencies } = manifestOf(job.project, job.folder);
  return records([devDependencies, dependencies]).some((names) => name in names);
}

/** Starts an installed tool directly, since `npm test -- <paths>` would pass the story's paths through a shell. */
export function toolCommand(job: Job, name: string): string[] {
  if (usesPlugAndPlay(job)) return ["yarn", "run", "--binaries-only", name];
  const folder = installedAt(job, name);
  if (folder === undefined) throw dependencyMissing(name);
  const { bin } = manifestOf(job.project, folder);
  const nodeFlags = scriptOptions(job, /^--(experimental-vm-modules|no-warnings|expose-gc)$/);
  return [process.execPath, ...nodeFlags, join(folder, stringOf(isRecord(bin) ? bin[name] : bin))];
}

/** The options of the package's test script that the scoped run needs too: bare flags, and those that take a value. */
export function scriptOptions(job: Job, flags: RegExp, withValue?: RegExp): string[] {
  const words = testScript(manifestOf(job.project, job.folder))?.words ?? [];
  return words.flatMap((word, index) => {
    if (flags.test(word)) return [word];
    if (!withValue?.test(word.split("=")[0] ?? "")) return [];
    return word.includes("=") ? [word] : words.slice(index, index + 2);
  });
}

/** What the test script would see: its own variables, and the packages' programs on the PATH. */
export function scriptEnvironment(job: Job): NodeJS.ProcessEnv {
  const assignments = scriptOptions(job, /^[A-Z_][A-Z\d_]*=[^$]*$/).map((word) => word.split(/=(.*)/, 2));
  const bins = searchPath(job).map((folder) => join(folder, "node_modules/.bin"));
  return {
    ...Object.fromEntries(assignments.map(([name = "", value]) => [name, value])),
    PATH: [...bins, job.env.PATH].join(delimiter),
  };
}

/** A glob that matches just this file, such as `app/[id]/page.ts`. */
export function literalGlob(folder: string, file: string): string {
  return posix.relative(folder, file).replace(/[[\](){}*?!+@]/g, "\\$&");
}
