import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readInput, tuneV8, type Session } from "@x/core/cli";
import { resolveRoot } from "@x/core/files";
import { planDiagnostics, planText } from "../plan/report.js";
import { validatePlan } from "../plan/validate.js";

export interface PlanFlags {
  cache?: string;
  done?: boolean;
  strict?: boolean;
  root?: string;
  format: string;
}

export async function runPlan(path: string, flags: PlanFlags, session: Session): Promise<void> {
  const root = resolveRoot(flags.root);
  // The path is relative to the root, as all paths are, or failing that to the working directory.
  const located = !existsSync(resolve(root, path)) && existsSync(path) ? resolve(path) : path;
  const plan = path === "-" ? { text: (await readInput(path)).text } : { path: located };
  tuneV8({ parses: true });
  const result = await validatePlan({
    ...plan,
    root,
    done: flags.done,
    cache: flags.cache,
    onProgress: session.onProgress,
  });
  await session.report({
    format: flags.format,
    root,
    json: result,
    diagnostics: planDiagnostics(result),
    text: () => planText(result, session.color),
    exitCode: result.status === "blocked" || (flags.strict && result.status !== "passed") ? 1 : 0,
  });
}
