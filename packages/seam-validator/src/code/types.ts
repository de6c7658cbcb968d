import type { Wrapper } from "@x/api-extract/facts";
import type { Diagnostic } from "@x/core";
import type { Check, Finding } from "../checks.js";
import type { DoubtId } from "../verdict/doubts.js";
import type { ProjectOptions } from "../workspace.js";

export type { Wrapper };

/** What `x-seam-validator.config.json` may hold. */
export interface CodeConfig {
  /** The folders of the layers. With none of the three, all are found; a folder may lie outside the root. */
  db?: string;
  backend?: string;
  frontend?: string;
  /** What is put before the paths that the frontend writes. With neither this nor `stripPath`, both are inferred. */
  basePath?: string;
  /** What a proxy takes off the front of those paths. */
  stripPath?: string;
  wrappers?: readonly Wrapper[];
  severity?: Partial<Record<Check, "blocker" | "warning" | "off">>;
  /** The level of the findings that have a doubt. `blocker` dismisses the doubt. */
  doubts?: Partial<Record<DoubtId, "blocker" | "warning" | "off">>;
  /** A finding is left out when it matches every key of an entry. `file` is a glob, and `*` in `subject` is any text. */
  ignore?: readonly { check?: Check; subject?: string; file?: string }[];
  /** The file of accepted findings. Default: `x-seam-validator.baseline.json`, if it is there. */
  baseline?: string;
}

export interface CodeOptions extends ProjectOptions, CodeConfig {
  /** Default: `x-seam-validator.config.json` in the root, if it is there. The other options lie over it. */
  config?: string;
  /** Writes all of today's findings to the baseline. */
  updateBaseline?: boolean;
  /** A git ref. Findings that were there when HEAD branched from it are left out. */
  since?: string;
  /** Also lists the endpoints that no call reaches. */
  unused?: boolean;
}

export interface CodeFinding extends Finding {
  /** `file:line` of the call, the model's member or the query. */
  location: string;
  /** The rule that found it. `check` is `unverifiable` instead where a doubt keeps it from blocking. */
  rule: Check;
  /** Set where one cause shows in several places. `location` is the first. */
  locations?: string[];
  /** Set where one cause affects several names. */
  subjects?: string[];
  /** Why it may be right all the same. */
  doubts?: DoubtId[];
  /** The next step. */
  hint: string;
}

export interface FrontendCall {
  /** Null when it is known only at run time. */
  method: string | null;
  /** As the backend receives it, with `${name}` for each part known only at run time. */
  path: string;
  /** `file:line`. */
  sourceFile: string;
  /** Whether enough of the path is known to check it. */
  resolved: boolean;
}

/** How the paths that some of the calls write become the backend's. */
export interface BasePath {
  /** Taken off their front, as a proxy would. */
  strip: string;
  /** Then put before them. */
  add: string;
  inferred: boolean;
  /** What shows it: the configuration, a proxy's, a `.env` file, the calls themselves, or the base of `since`. */
  from: "source" | "config" | "proxy" | "setting" | "inference" | "history";
  calls: number;
}

/** Under `prefix` the backend may have routes that were not read, so a call there can only warn. */
export interface IncompleteRoutes {
  prefix: string;
  reason: string;
  /** `file:line`. */
  sourceFile: string;
  /** How many of the frontend's calls that affects. */
  calls: number;
}

export type Seam = "db→backend" | "backend→frontend";

export interface CodeResult {
  /** `enriched` is no blocker but a warning, as in a handoff. */
  status: "blocked" | "enriched" | "passed";
  blockers: CodeFinding[];
  warnings: CodeFinding[];
  /** Every call that may be meant for the backend. */
  calls: FrontendCall[];
  /** The folders that were read. */
  layers: { db: string[]; backend: string[]; frontend: string[] };
  /** Only those that change a path. */
  basePaths: BasePath[];
  /** The seams that were not checked, and why. */
  unchecked: { seam: Seam; reason: string }[];
  incomplete: IncompleteRoutes[];
  summary: {
    /** The seams that were checked. */
    seams: Seam[];
    models: number;
    queries: number;
    endpoints: number;
    callsChecked: number;
    callsUnresolved: number;
    /** The fields of bodies, queries and responses that were compared. */
    fieldsCompared: number;
    /** Findings left out by the configuration, the baseline or `since`. */
    suppressed: number;
  };
  /** `METHOD /path` and `file:line`, when asked for. */
  unusedEndpoints?: { endpoint: string; sourceFile: string }[];
  /** What could not be read. */
  diagnostics: Diagnostic[];
}
