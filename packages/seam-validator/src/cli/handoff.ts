import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readInput, tuneV8, type Session } from "@x/core/cli";
import { XError } from "@x/core/errors";
import { relativePath, resolveRoot } from "@x/core/files";
import { parseJson } from "@x/core/json";
import { assertInput, parseCheckpoint } from "../handoff/input.js";
import { handoffDiagnostics, handoffText } from "../handoff/report.js";
import type { HandoffInput } from "../handoff/types.js";
import { validateHandoff } from "../handoff/validate.js";

export interface HandoffFlags {
  cache?: string;
  input?: string;
  checkpoint?: string;
  plan?: string;
  artifact?: string[];
  since?: string;
  summary?: string;
  strict?: boolean;
  root?: string;
  format: string;
}

/** A file named by a flag is relative to the root, as all paths are, or failing that to the working directory. */
function locate(root: string, path: string): string {
  return path !== "-" && root !== process.cwd() && existsSync(resolve(root, path)) ? resolve(root, path) : path;
}

async function inputFromJson(root: string, path: string): Promise<HandoffInput> {
  const { name: file, text } = await readInput(locate(root, path));
  const input = parseJson(text, file, { lenient: true });
  assertInput(input, { file, text });
  // Only the documented keys: `files` in someone's context packet must not become files in memory.
  const { checkpoint, completedAgent, nextAgentScope, scopeIsWholePlan, scopeFile, storyContext, executionSequence } =
    input;
  return { checkpoint, completedAgent, nextAgentScope, scopeIsWholePlan, scopeFile, storyContext, executionSequence };
}

async function inputFromFlags(
  root: string,
  { checkpoint: given, plan, artifact = [], since, summary }: HandoffFlags,
): Promise<HandoffInput> {
  if (given === undefined || plan === undefined)
    throw new XError("usage", "give --input, or else --checkpoint and --plan", {
      hint: "Run `x-seam-validator handoff --help` for the usage.",
    });
  const checkpoint = parseCheckpoint(given);
  const { name, text } = await readInput(locate(root, plan));
  const changes = since === undefined ? [] : await (await import("@x/core/git")).changedFiles(root, since);
  const artifacts = [...artifact, ...changes.filter(({ status }) => status !== "deleted").map(({ file }) => file)];
  const contextForNext = summary === undefined ? undefined : (await readInput(locate(root, summary))).text;
  return {
    checkpoint,
    completedAgent: { artifacts, contextForNext },
    nextAgentScope: text,
    scopeIsWholePlan: true,
    scopeFile: plan === "-" ? undefined : relativePath(root, resolve(name)),
  };
}

export async function runHandoff(flags: HandoffFlags, session: Session): Promise<void> {
  const root = resolveRoot(flags.root);
  const input = await (flags.input === undefined ? inputFromFlags(root, flags) : inputFromJson(root, flags.input));
  tuneV8({ parses: true });
  const result = await validateHandoff({ ...input, root, cache: flags.cache, onProgress: session.onProgress });
  const diagnostics = handoffDiagnostics(result, input);
  await session.report({
    format: flags.format,
    root,
    json: result,
    diagnostics,
    text: () => handoffText(result, input, session.color),
    exitCode: result.status === "blocked" || (flags.strict && diagnostics.length > 0) ? 1 : 0,
  });
}
