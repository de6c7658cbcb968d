import { resolve } from "node:path";
import { XError } from "@x/core/errors";
import { readConfig } from "@x/core/json";
import { readText } from "@x/core/text";
import type { Thresholds } from "./coverage/judge.js";
import type { Command } from "./execute.js";
import validate from "./generated/config.js";
import type { StoryConfig, VerifyOptions } from "./types.js";

/** The options over the config file, over the defaults. */
export interface Settings extends VerifyOptions {
  thresholds: Thresholds;
  smoke: { enabled: boolean; command?: Command };
  ignore: readonly string[];
  /** Tests by story id, then by scenario title. */
  mappings: Map<string, Map<string, string>>;
}

export const CONFIG_FILE = "x-story-verify.config.json";
export const DEFAULTS = { line: 95, branch: 90, timeoutSeconds: 1800 };

function threshold(value: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= 100) return value;
  throw new XError("usage", "threshold must be in [0,100]");
}

/** `read` gives the text of the project's YAML, which has the last word. */
export async function smokeSettings(
  { smoke }: StoryConfig,
  projectConfig: string | undefined,
  read: (file: string) => string | Promise<string>,
): Promise<Settings["smoke"]> {
  const isAskedFor =
    projectConfig === undefined
      ? undefined
      : (await import("./project-config.js")).wantsSmokeTests(await read(projectConfig), projectConfig);
  return { enabled: isAskedFor ?? smoke?.enabled ?? smoke?.command !== undefined, command: smoke?.command };
}

async function mergeSettings(root: string, options: VerifyOptions): Promise<Settings> {
  const config = (readConfig({ root, tool: "x-story-verify", file: options.config, validate }) ?? {}) as StoryConfig;
  const testCommand = options.testCommand ?? config.testCommand;
  if (testCommand?.length === 0) throw new XError("usage", "the test command is empty");
  if (typeof testCommand === "string" && /(?<!\$)\{(tests|sources|classes|output)\}/.test(testCommand)) {
    throw new XError("config-invalid", "a test command with placeholders must be a list of arguments", {
      hint: "Set `testCommand` to a list in the config file, so that a story's paths never pass through a shell.",
    });
  }
  const projectConfig = options.projectConfig ?? config.projectConfig;
  const coverageScope = options.coverageScope ?? config.coverageScope ?? "files";
  if (!["files", "changes"].includes(coverageScope))
    throw new XError("usage", "the coverage scope must be files or changes");
  const mappings = Object.entries(config.scenarios ?? {});
  return {
    ...options,
    testCommand,
    projectConfig,
    coverageScope,
    prove: options.prove ?? config.prove,
    ignore: config.ignore ?? [],
    timeoutSeconds: options.timeoutSeconds ?? config.timeoutSeconds ?? DEFAULTS.timeoutSeconds,
    thresholds: {
      line: threshold(options.lineThreshold ?? config.thresholds?.line ?? DEFAULTS.line),
      branch: threshold(options.branchThreshold ?? config.thresholds?.branch ?? DEFAULTS.branch),
    },
    smoke: await smokeSettings(config, projectConfig, (file) => readText(resolve(root, file), file)),
    mappings: new Map(mappings.map(([id, tests]) => [id.toLowerCase(), new Map(Object.entries(tests))])),
  };
}

/** Throws `config-invalid` for any fault in a config file, a missing one included. */
export async function loadSettings(root: string, options: VerifyOptions): Promise<Settings> {
  try {
    return await mergeSettings(root, options);
  } catch (cause) {
    if (!(cause instanceof XError) || cause.code === "usage") throw cause;
    const { reason, file, line, column, hint } = cause;
    throw new XError("config-invalid", reason, { file, line, column, hint, cause });
  }
}
