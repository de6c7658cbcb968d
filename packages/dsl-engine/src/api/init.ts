import { existsSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { RunOptions } from "@x/core";
import { XError } from "@x/core/errors";
import { resolveInside, resolveRoot, walk } from "@x/core/files";
import { readText } from "@x/core/text";
import { nameSome, reasonOf } from "../findings/index.js";
import { GUARDED_TOOLS, LOCAL_SETTINGS, SHARED_SETTINGS, toolsGuardedBy } from "../guard/installed-hook.js";
import { writeAll, writesFor, type FileWrite } from "../output/apply.js";
import { comparePlan, readOutput } from "../output/compare.js";
import { addToJsonFile } from "../output/patch.js";
import { OutputPlan } from "../output/plan.js";
import { Renderer, planTemplates } from "../output/renders.js";
import { DEFAULT_CONFIG } from "../project/config.js";
import { loadTeams, openProject } from "../project/team.js";

export interface InitResult {
  /** The files written, relative to the root. */
  files: string[];
  /** The settings file that the guard's hook was added to. Absent when a hook already runs it. */
  hook?: string;
  /** The project's own subagents that have the name of one of the team's, and so take its permissions. */
  adopted: string[];
}

/** This file, its build and the CLI's bundle are all two folders deep in the package. */
const STARTER = new URL("../../starter", import.meta.url);
const BIN = new URL("../../bin/x-dsl-engine.js", import.meta.url);
const OVERVIEW = "AGENTS.md";
const SPARE_OVERVIEW = "AGENTS.team.md";
const AGENTS = ".claude/agents";
const SUBAGENTS = ["implementer", "reviewer"];

/** The project's subagents, each with the names that one of the team's would collide with. */
function existingAgents(root: string): { file: string; names: string[] }[] {
  const files = existsSync(join(root, AGENTS))
    ? walk(root, { from: AGENTS }).filter((file) => file.endsWith(".md"))
    : [];
  return files.map((file) => {
    const declared = /^name:\s*["']?([\w-]+)/m.exec(readText(join(root, file), file))?.[1] ?? "";
    return { file, names: [declared, posix.relative(AGENTS, file).replace(/\.md$/, "")] };
  });
}

/** The starter, with a config under which no render replaces or questions what the project already has. */
function starterFiles(root: string, agents: readonly string[], taken: readonly string[]): Record<string, string> {
  const folder = fileURLToPath(STARTER);
  const files = Object.fromEntries(walk(folder).map((file) => [file, readText(join(folder, file))]));
  const overview = existsSync(join(root, OVERVIEW)) ? SPARE_OVERVIEW : OVERVIEW;
  const ignored = agents.map((file) => `    - { rule: output-leftover, path: ${JSON.stringify(file)} }\n`);
  const config = (files[DEFAULT_CONFIG] ?? "")
    .replace(`output: ./${OVERVIEW}`, `output: ./${overview}`)
    .replace("exclude: [lead]", `exclude: [${["lead", ...taken].join(", ")}]`);
  const lint =
    ignored.length > 0 ? `\n# These subagents are written by hand.\nlint:\n  ignore:\n${ignored.join("")}` : "";
  return { ...files, [DEFAULT_CONFIG]: config + lint };
}

/** A path that holds on this machine alone goes in the settings that are not shared. */
function guardCommand(root: string): { file: string; command: string } {
  if (existsSync(join(root, "node_modules/.bin/x-dsl-engine")))
    return { file: SHARED_SETTINGS, command: '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/x-dsl-engine guard' };
  // npx and npm scripts put folders on the path that a hook will not have.
  const lasting = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  if (lasting.some((folder) => existsSync(join(folder, "x-dsl-engine"))))
    return { file: SHARED_SETTINGS, command: "x-dsl-engine guard" };
  return { file: LOCAL_SETTINGS, command: `node '${fileURLToPath(BIN).replaceAll("'", String.raw`'\''`)}' guard` };
}

function hookWrite(plan: OutputPlan): FileWrite | undefined {
  const { files } = plan.project;
  if (toolsGuardedBy([SHARED_SETTINGS, LOCAL_SETTINGS].flatMap((file) => files.peek(file) ?? [])).length > 0)
    return undefined;
  const { file, command } = guardCommand(files.root);
  const group = { matcher: GUARDED_TOOLS.join("|"), hooks: [{ type: "command", command }] };
  try {
    return { file, content: addToJsonFile(readOutput(plan, file), { hooks: { PreToolUse: [group] } }, file) };
  } catch (cause) {
    const reason = `nothing was written, since the guard's hook cannot be added: ${reasonOf(cause)}`;
    throw new XError("file-unwritable", reason, { file, hint: "Correct that file, and run `init` again.", cause });
  }
}

/**
 * Writes a small team, renders its Claude Code subagents and AGENTS.md, and adds the guard to the hooks.
 * Throws `file-exists` rather than replace a file.
 */
export async function initTeam(options: RunOptions = {}): Promise<InitResult> {
  const root = resolveRoot(options.root);
  const agents = existingAgents(root);
  const adopted = agents.filter(({ names }) => names.some((name) => SUBAGENTS.includes(name)));
  const skipped = SUBAGENTS.filter((id) => adopted.some(({ names }) => names.includes(id)));
  const sources = starterFiles(
    root,
    agents.map(({ file }) => file),
    skipped,
  );
  const project = openProject({ ...options, root, files: sources });
  const plan = new OutputPlan(project);
  for (const team of (await loadTeams(project)).teams) await planTemplates(new Renderer(team, plan));
  const [refusal] = plan.diagnostics;
  if (refusal) throw new XError("file-unwritable", refusal.message, { hint: refusal.hint });

  const taken = [...Object.keys(sources), ...plan.files.keys()].filter((file) => existsSync(resolveInside(root, file)));
  if (taken.length > 0)
    throw new XError("file-exists", `nothing was written, since it would replace ${nameSome(taken)}`, {
      hint: "Start in another folder, or move those files.",
    });
  const hook = hookWrite(plan);
  const writes = [
    ...Object.entries(sources).map(([file, content]) => ({ file, content })),
    ...writesFor(plan, comparePlan(plan, false)),
    ...(hook ? [hook] : []),
  ];
  await writeAll(project.files, root, writes);
  return {
    files: writes.map(({ file }) => file),
    ...(hook && { hook: hook.file }),
    adopted: adopted.map(({ file }) => file),
  };
}
