/** Long work that says, with each `yield`, where it may pause. */
export type Steps<Result = void> = Generator<void, Result, void>;

/** Runs the work to its end without a pause. */
export function finished<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs the work to its end, and lets other tasks run between its steps. */
export async function paced<Result>(steps: Steps<Result>, pacer: { pause(): Promise<void> }): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await pacer.pause();
  }
}
