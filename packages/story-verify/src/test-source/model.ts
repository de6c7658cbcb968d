/** A test as its source declares it. */
export interface TestDefinition {
  /** A pattern where the runner fills the name in, as for `it.each`. */
  name: string | RegExp;
  /** The pieces of such a name between its values. */
  wording?: string[];
  /** The blocks, classes or tests around it, outermost first. */
  suites: (string | RegExp)[];
  /** Why its passing shows nothing. */
  flaw?: "empty" | "expected to fail";
  /** Its comments and docstring, and the comments just above it. */
  notes: string;
  /** Those of the suites around it. */
  suiteNotes: string;
  /** Its first and last line. */
  lines: [number, number];
}
