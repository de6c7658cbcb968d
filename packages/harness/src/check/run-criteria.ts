import { setImmediate } from "node:timers/promises";
import type { RunOptions } from "@x/core";
import { notRun, runCommand } from "../command/run.js";
import { kindOf, type Criterion } from "../contract/model.js";
import type { Examination } from "../integrity/examine.js";
import { scoredAs } from "../integrity/substance.js";
import { finding } from "../rules.js";
import { evaluateStatic } from "../static/evaluate.js";
import { moduleParser } from "../static/module-syntax.js";
import type { Results } from "./report.js";

/** Runs the commands one after another. A placeholder or a hollow one fails without being run. */
export async function runCommands(
  { feature, source, analyses, badPaths }: Examination,
  selected: Criterion[],
  { timeoutMs, strict, signal, onProgress }: RunOptions & { timeoutMs?: number; strict?: boolean },
): Promise<Pick<Results, "checks" | "findings">> {
  const commands = selected.filter((criterion) => kindOf(criterion) === "command");
  const results: Pick<Results, "checks" | "findings"> = { checks: [], findings: [] };
  for (const [done, criterion] of commands.entries()) {
    const analysis = analyses.get(criterion);
    if (!analysis || analysis.hollow || badPaths.length > 0) {
      results.checks.push(
        notRun(criterion, !analysis ? "todo_placeholder" : analysis.hollow ? "hollow_verification" : "invalid_path"),
      );
      continue;
    }
    const { id, verification } = criterion;
    onProgress?.({ phase: `running ${id}: ${verification}`, done, total: commands.length });
    const { check, remark } = await runCommand(criterion, analysis, { root: feature.root, timeoutMs, strict, signal });
    results.checks.push(check);
    if (!remark) continue;
    const found = finding(
      remark.rule,
      `${id}: \`${verification}\` ${remark.message}`,
      source.placeOf(criterion, "verification"),
    );
    results.findings.push(scoredAs(criterion, check.ok ? found : { ...found, severity: "error" }));
  }
  return results;
}

/** Reads the files of every criterion that lists some, unless a path among them was refused. */
export async function runStatics(
  { feature, source, badPaths }: Examination,
  selected: Criterion[],
  { signal }: RunOptions,
): Promise<Pick<Results, "staticChecks" | "findings">> {
  const results: Pick<Results, "staticChecks" | "findings"> = { staticChecks: [], findings: [] };
  const refused = new Set(badPaths.map(({ criterion }) => criterion));
  const modules = moduleParser();
  try {
    for (const criterion of selected.filter((each) => each.files?.length && !refused.has(each))) {
      await setImmediate();
      signal?.throwIfAborted();
      const { check, findings } = await evaluateStatic(feature.root, source, criterion, modules);
      results.staticChecks.push(check);
      results.findings.push(...findings.map((found) => scoredAs(criterion, found)));
    }
  } finally {
    modules.close();
  }
  return results;
}
