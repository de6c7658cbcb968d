import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { RunOptions } from "@x/core";
import { XError } from "@x/core/errors";
import { resolveInside, resolveRoot, walk, writeFileAtomic } from "@x/core/files";
import { readText } from "@x/core/text";
import { nameSome } from "../findings/index.js";
import { OutputPlan } from "../output/plan.js";
import { Renderer, planTemplates } from "../output/renders.js";
import { DEFAULT_CONFIG } from "../project/config.js";
import { loadTeams, openProject } from "../project/team.js";

export interface InitResult {
  /** The files written, relative to the root. */
  files: string[];
}

/** This file, its build and the CLI's bundle are all two folders deep in the package. */
const STARTER = new URL("../../starter", import.meta.url);
const OVERVIEW = "AGENTS.md";
const SPARE_OVERVIEW = "AGENTS.team.md";

function starterFiles(root: string): Record<string, string> {
  const folder = fileURLToPath(STARTER);
  const files = Object.fromEntries(walk(folder).map((file) => [file, readText(join(folder, file))]));
  // A project's own AGENTS.md must not become an output, or the next render would replace it.
  if (existsSync(join(root, OVERVIEW)))
    files[DEFAULT_CONFIG] =
      files[DEFAULT_CONFIG]?.replace(`output: ./${OVERVIEW}`, `output: ./${SPARE_OVERVIEW}`) ?? "";
  return files;
}

/** Writes a small team, and renders its Claude Code subagents and AGENTS.md. Throws `file-exists` rather than replace a file. */
export async function initTeam(options: RunOptions = {}): Promise<InitResult> {
  const root = resolveRoot(options.root);
  const sources = starterFiles(root);
  const project = openProject({ ...options, root, files: sources });
  const plan = new OutputPlan(project);
  for (const team of (await loadTeams(project)).teams) await planTemplates(new Renderer(team, plan));
  const [refusal] = plan.diagnostics;
  if (refusal) throw new XError("file-unwritable", refusal.message, { hint: refusal.hint });

  const outputs = [...plan.files.values()].map(({ file, content = "" }) => [file, content] as const);
  const all = [...Object.entries(sources), ...outputs];
  const taken = all.map(([file]) => file).filter((file) => existsSync(resolveInside(root, file)));
  if (taken.length > 0)
    throw new XError("file-exists", `nothing was written, since it would replace ${nameSome(taken)}`, {
      hint: "Start in another folder, or move those files.",
    });
  for (const [file, content] of all) writeFileAtomic(root, file, content);
  return { files: all.map(([file]) => file) };
}
