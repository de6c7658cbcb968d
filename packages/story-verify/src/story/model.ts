import type { Diagnostic } from "@x/core";
import type { Place } from "../rules.js";
import type { Baseline } from "./baseline.js";

export interface Scenario {
  title: string;
  file: string;
  line: number;
  /** Its tags without the `@`, and its own label, as in `AC-1`. */
  tags: string[];
}

export interface ScenarioList {
  scenarios: Scenario[];
  /** Where Gherkin could not be read. */
  unparseable?: Place & { hint: string };
}

/** One entry of a file list. */
export interface ListedFile extends Place {
  /** As written. */
  listed: string;
  markedDeleted: boolean;
}

export interface ResolvedFile extends ListedFile {
  status: "found" | "missing" | "ambiguous" | "deleted";
  /** The files that it names, or could name if it is ambiguous. */
  matches: string[];
}

export interface Story extends ScenarioList {
  /** As in `story-0049-0014`, `story-1.2` or `add-two-factor`. */
  id: string;
  file: string;
  /** What it lists, and then the changed code that it leaves out. */
  entries: ResolvedFile[];
  baseline: Baseline | undefined;
  /** Whether a file holds its scenarios, or did until it was deleted. */
  isScenarioDocument(this: void, file: string): boolean;
  diagnostics: Diagnostic[];
}
