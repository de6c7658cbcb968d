import type { RunOptions } from "@x/core";
import { XError } from "@x/core/errors";
import type { ChangedFile } from "@x/core/git";
import { withScratchCopy, type ScratchCopy } from "@x/core/proof";
import { runCommand, type CommandOutcome } from "../command/run.js";
import type { Criterion } from "../contract/model.js";
import type { IntegrityContext } from "../integrity/context.js";
import type { BaseResult } from "./model.js";
import { workSince } from "./work.js";

type Options = RunOptions & { timeoutMs?: number };

function lastLine({ check }: CommandOutcome): string {
  const line = (check.stderr.trim() || check.stdout.trim()).split("\n").at(-1)?.trim().slice(0, 200);
  return line ? ` (${line})` : "";
}

function compare(id: string, without: CommandOutcome, withChange: CommandOutcome | undefined): BaseResult {
  if (without.check.ok) return { id, without_change: "passed", detail: "passes without the change" };
  if (withChange && !withChange.check.ok) {
    const detail = `${withChange.remark?.message} in the scratch copy even with the change${lastLine(withChange)}`;
    return { id, without_change: "unknown", detail };
  }
  // A slow machine would do as much.
  if (without.check.timedOut) return { id, without_change: "unknown", detail: "timed out without the change" };
  return { id, without_change: "failed", detail: without.remark?.message ?? "failed" };
}

/**
 * Runs commands in a scratch copy without the work, and then with it, since a copy may fail for reasons of its own.
 * All of `commands` run, in order: one may build what the next tests.
 */
export async function commandsAtBase(
  context: IntegrityContext,
  base: string,
  commands: readonly Criterion[],
  { timeoutMs, signal, onProgress }: Options,
): Promise<BaseResult[]> {
  const forAll = (without_change: BaseResult["without_change"], detail: string): BaseResult[] =>
    commands.map(({ id }) => ({ id, without_change, detail }));
  const changes = await workSince(context, base);
  if (changes.length === 0) return forAll("passed", "passes though nothing but tests, plans and comments has changed");

  const runAll = async (
    copy: ScratchCopy,
    reverted: readonly ChangedFile[],
    count: number,
  ): Promise<CommandOutcome[]> => {
    const side = reverted.length > 0 ? "without" : "with";
    await copy.layOut(reverted);
    const outcomes: CommandOutcome[] = [];
    for (const [done, criterion] of commands.slice(0, count).entries()) {
      const analysis = context.analyses.get(criterion);
      if (!analysis) throw new Error(`${criterion.id} was not analysed`);
      onProgress?.({ phase: `running ${criterion.id} in a copy, ${side} the change`, done, total: count });
      outcomes.push(await runCommand(criterion, analysis, { root: copy.root, env: copy.env, timeoutMs, signal }));
    }
    return outcomes;
  };
  try {
    return await withScratchCopy({ root: context.feature.root, base, changes, signal }, async (copy) => {
      const without = await runAll(copy, changes, commands.length);
      const toRepeat = without.findLastIndex(({ check }) => !check.ok) + 1;
      const withChange = toRepeat > 0 ? await runAll(copy, [], toRepeat) : [];
      return without.map((outcome, index) => compare(outcome.check.id, outcome, withChange[index]));
    });
  } catch (error) {
    if (error instanceof XError && error.code === "copy-failed")
      return forAll("unknown", `was not run: ${error.reason}`);
    throw error;
  }
}
