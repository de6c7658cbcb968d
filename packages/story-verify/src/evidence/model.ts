import type { Diagnostic } from "@x/core";
import type { LocatedReport } from "../coverage/attribute.js";
import type { TestResult } from "../results/model.js";

/** What a test run, ours or an earlier one, has to show. */
export interface Evidence {
  tests: TestResult[];
  reports: LocatedReport[];
  diagnostics: Diagnostic[];
  /** The test filter selected nothing, so that there is no coverage to judge. */
  selectedNothing?: boolean;
}
