import { posix } from "node:path";
import { idleCode, innerScripts, type InnerScript } from "./indirection.js";
import { invocationOf, operandsOf, type Invocation } from "./invocation.js";
import type { Masking } from "./masking.js";
import type { Simulation } from "./outcomes.js";
import { plainWords } from "./plain-command.js";
import { findsAnyLine, fixedResult, isChecker, isMaven, isTestRunner } from "./programs.js";
import type { ProjectFiles } from "./project-files.js";
import { handlesStatus } from "./status-handling.js";

/** What can be known of a command line without running it. */
export interface CommandAnalysis {
  /** Equal for commands that differ only in spacing, quoting or comments. */
  canonical: string;
  /** Why passing it proves nothing. */
  hollow: string | undefined;
  /** Checks whose status is dropped, though the command may still be sound. */
  doubts: string[];
  /** The test runners that it leads to, with the folder of each. */
  testRunners: { call: Invocation; folder: string }[];
  /** Whether it may turn a failure into success on purpose. */
  invertsStatus: boolean;
  /** The package scripts that it leads to, by folder and name. */
  scripts: Map<string, string>;
  /** The paths that it runs as checks, as in `node scripts/smoke.js`. They are no part of the work that they check. */
  checkFiles: Set<string>;
}

const MAX_DEPTH = 8;
const SKIPS_MAVEN_TESTS = /^-D(skipTests|maven\.test\.skip|maven\.test\.failure\.ignore)(=true)?$/;

/** Each is undefined until it has been asked for and loaded. */
interface Parsers {
  shell(): typeof import("./script.js") | undefined;
  javaScript(): typeof import("./idle-javascript.js") | undefined;
}

function filesRunAsChecks(call: Invocation): string[] {
  if (!isChecker(call)) return [];
  const operands = operandsOf(call);
  if (/^(node|tsx|pytest|mocha)$/.test(call.program) && isTestRunner(call)) return operands;
  return /^(node|tsx|python[\d.]*|bash|sh|ruby)$/.test(call.program) ? operands.slice(0, 1) : [call.path];
}

function simulate(command: string, files: ProjectFiles, parsers: Parsers): CommandAnalysis {
  const scripts = new Map<string, string>();
  const testRunners = new Map<string, CommandAnalysis["testRunners"][number]>();
  const checkFiles = new Set<string>();
  const maskings: Masking[] = [];
  const causes: string[] = [];
  const resultsByScript = new Map<string, boolean[]>();
  const invertsStatus = handlesStatus(command) || /(^|[\s;(])(!|if)\s|\|\|/.test(command);

  function resultsOfCall(call: Invocation, folder: string | null, isPiped: boolean, depth: number): boolean[] {
    const fixed = fixedResult(call, isPiped);
    if (fixed !== undefined) return [fixed];
    // In a pipe or a condition, such a search is a fair way to ask whether there is any output.
    if (depth === 0 && !isPiped && !invertsStatus && findsAnyLine(call)) {
      causes.push("its pattern matches every line");
      return [true];
    }
    if (isTestRunner(call)) testRunners.set(JSON.stringify([call, folder]), { call, folder: folder ?? "." });
    for (const file of filesRunAsChecks(call)) checkFiles.add(posix.join(folder ?? ".", file));
    const skip = isMaven(call) && isTestRunner(call) && call.args.find((arg) => SKIPS_MAVEN_TESTS.test(arg));
    if (skip) maskings.push({ command: call.program, isCertain: true, how: `cannot fail a test with ${skip}` });
    const idle = idleCode(call, folder, files, (code) => parsers.javaScript()?.isIdleJavaScript(code) ?? false);
    if (idle) {
      causes.push(`${idle} asserts nothing`);
      return [true];
    }
    const inner = depth < MAX_DEPTH ? innerScripts(call, folder, files) : undefined;
    if (!inner) return [true, false];
    if (inner.length === 0) causes.push("the script does not exist, and --if-present excuses that");
    const results = inner.map((script) => resultsOfScript(script, depth + 1));
    return [true, false].filter((ok) =>
      ok ? results.every((each) => each.includes(true)) : results.some((each) => each.includes(false)),
    );
  }

  function resultsOfScript(inner: InnerScript, depth: number): boolean[] {
    const { text, start, origin, scriptKey } = inner;
    const key = JSON.stringify(inner);
    const known = resultsByScript.get(key);
    if (known) return known;
    if (scriptKey) scripts.set(scriptKey, text);
    // This also stands for a script that calls itself, and for one that is not valid shell.
    resultsByScript.set(key, [true, false]);
    const simulation: Simulation = {
      resultsOf: (call, { folder }, isPiped) => resultsOfCall(call, folder, isPiped, depth),
    };
    const words = plainWords(text);
    const simulated = words
      ? {
          results: resultsOfCall(invocationOf(words), start.folder === undefined ? "." : start.folder, false, depth),
          maskings: [],
        }
      : parsers.shell()?.simulateScript(text, start, simulation);
    if (!simulated) return [true, false];
    const { results, maskings: found } = simulated;
    resultsByScript.set(key, results);
    if (origin && !results.includes(false))
      causes.push(`${origin} ${scriptKey ? `is \`${text}\`` : "always succeeds"}`);
    // A project's scripts serve other ends too, so a lost failure inside one is only a doubt.
    maskings.push(
      ...(origin ? found.map((each) => ({ ...each, isCertain: false, how: `${each.how} (in ${origin})` })) : found),
    );
    return results;
  }

  const canFail = resultsOfScript({ text: command, start: {} }, 0).includes(false);
  const describe = ({ command: check, how }: Masking): string => `\`${check}\` ${how}`;
  const masked = maskings.find(({ isCertain }) => isCertain);
  const cannotFail = `\`${command.trim()}\` cannot fail${causes[0] ? `: ${causes[0]}` : ""}`;
  return {
    canonical: plainWords(command)?.join(" ") ?? parsers.shell()?.canonicalCommand(command) ?? command,
    hollow: canFail ? masked && describe(masked) : cannotFail,
    doubts: [...new Set(maskings.filter(({ isCertain }) => !isCertain).map(describe))],
    testRunners: [...testRunners.values()],
    invertsStatus,
    scripts,
    checkFiles,
  };
}

/** The parsers take longer to load than most checks take to run, so a pass is repeated with each that it turns out to need. */
export async function analyzeCommand(command: string, files: ProjectFiles): Promise<CommandAnalysis> {
  let shell: ReturnType<Parsers["shell"]>;
  let javaScript: ReturnType<Parsers["javaScript"]>;
  for (;;) {
    const asked = new Set<keyof Parsers>();
    const ask = <Parser>(name: keyof Parsers, parser: Parser): Parser => {
      asked.add(name);
      return parser;
    };
    const analysis = simulate(command, files, {
      shell: () => ask("shell", shell),
      javaScript: () => ask("javaScript", javaScript),
    });
    if (asked.has("shell") && !shell) shell = await import("./script.js");
    else if (asked.has("javaScript") && !javaScript) javaScript = await import("./idle-javascript.js");
    else return analysis;
  }
}
