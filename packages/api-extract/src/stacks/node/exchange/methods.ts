// Which methods a handler takes, when it tells them apart itself, as in `if (req.method === "POST")`.
import { summaryOf } from "@x/syntax";
import { HandlerRun, type Handler } from "./run.js";
import { isFailure } from "./status.js";

export const USUAL_METHODS: readonly string[] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
export const METHODS: readonly string[] = [...USUAL_METHODS, "HEAD", "OPTIONS"];
/** No handler compares with it, so it takes the branch for every other method. */
export const OTHER_METHOD = "OTHER";

function refusals({ replies }: HandlerRun): number {
  return replies.sent.filter(({ status }) => status === "refused").length;
}

export const refuses = (run: HandlerRun): boolean => refusals(run) > 0;

/** Whether a run may answer with anything but an error. */
export function answers(run: HandlerRun): boolean {
  return run.maySucceed || run.handovers.length > 0;
}

/** Whether a run does something that the one for an unknown method or path does not, other than refuse. What `usual` reaches does not count. */
export function goesFurther(run: HandlerRun, baseline: HandlerRun, usual: HandlerRun = baseline): boolean {
  const successes = ({ replies }: HandlerRun): number => replies.sent.filter(({ status }) => !isFailure(status)).length;
  if (successes(run) > successes(baseline)) return true;
  if (refusals(run) > refusals(baseline) && !answers(run)) return false;
  return [...run.reached].some((node) => node && !baseline.reached.has(node) && !usual.reached.has(node));
}

/** The methods that the functions of a run name. */
function methodsNamed({ entered }: HandlerRun): string[] {
  const summaries = [...entered.keys()].map((declaration) => summaryOf(declaration));
  return METHODS.filter((method) =>
    summaries.some(({ strings }) => strings.has(method) || strings.has(method.toLowerCase())),
  );
}

/** A run for each method that the handler takes. `ANY` is for one that answers whatever the method is. */
export function runsByMethod(handler: Handler): Map<string, HandlerRun> {
  const baseline = new HandlerRun(handler, { method: OTHER_METHOD });
  const named = methodsNamed(baseline);
  const takesAny = !refuses(baseline) && answers(baseline);
  // One that refuses may take its methods from a list or a table outside it.
  const candidates = takesAny ? named : METHODS.filter((method) => [...USUAL_METHODS, ...named].includes(method));
  const runs = candidates.map((method): [string, HandlerRun] => [method, new HandlerRun(handler, { method })]);
  const siblings = [baseline, ...runs.map(([, run]) => run)];
  for (const run of siblings) run.siblings = siblings;
  const served = runs.filter(
    ([, run]) => goesFurther(run, baseline) || (refusals(run) < refusals(baseline) && answers(run)),
  );
  // A 405 that is in every run depends on something that could not be worked out, such as a library's list of methods.
  const isUndecided = siblings.every(refuses) && answers(baseline);
  return new Map(takesAny || isUndecided || served.length === 0 ? [...served, ["ANY", baseline]] : served);
}
