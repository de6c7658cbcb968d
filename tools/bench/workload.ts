export interface Invocation {
  /** The package whose CLI runs. Without it, `args` are Node's own. */
  bin?: string;
  args: string[];
  cwd: string;
  input?: string;
  /** Called before each run, and not measured. */
  before?: () => void;
  /** The exit code of a run that did its work. Default: 0. */
  status?: number;
}

/** One row of the benchmark. Each file in `workloads/` has a list of them as its default export. */
export interface Workload {
  name: string;
  /** Limits on CPU time, as a multiple of bare Node, on peak memory, and on the longest hold of the event loop. */
  budget?: { cpu?: number; megabytes?: number; pauseMs?: number };
  /** Measures against the summed CPU time of these earlier rows, in place of bare Node. */
  relativeTo?: string[];
  /** Writes the input to the empty folder `scratch`, or finds it elsewhere, and says what to run. */
  prepare(scratch: string): Invocation | Promise<Invocation>;
}
