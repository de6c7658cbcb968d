// @x/seam-validator

export interface BasePath {
  strip: string;
  add: string;
  inferred: boolean;
  calls: number;
}

export type Check = keyof typeof RULES;

export type Checkpoint = "db→backend" | "backend→frontend";

export interface CodeConfig {
  db?: string;
  backend?: string;
  frontend?: string;
  basePath?: string;
  stripPath?: string;
  wrappers?: readonly Wrapper[];
  severity?: Partial<Record<Check, "blocker" | "warning" | "off">>;
  ignore?: readonly {
    check?: Check;
    subject?: string;
    file?: string;
  }[];
  baseline?: string;
}

export interface CodeFinding extends Finding {
  location: string;
}

export interface CodeOptions extends SourceOptions, CodeConfig {
  config?: string;
  updateBaseline?: boolean;
  since?: string;
  unused?: boolean;
}

export interface CodeResult {
  status: "blocked" | "enriched" | "passed";
  blockers: CodeFinding[];
  warnings: CodeFinding[];
  calls: FrontendCall[];
  layers: {
    db: string[];
    backend: string[];
    frontend: string[];
  };
  basePaths: BasePath[];
  unchecked: {
    seam: Seam;
    reason: string;
  }[];
  incomplete: IncompleteRoutes[];
  summary: {
    seams: Seam[];
    models: number;
    queries: number;
    endpoints: number;
    callsChecked: number;
    callsUnresolved: number;
    suppressed: number;
  };
  unusedEndpoints?: {
    endpoint: string;
    sourceFile: string;
  }[];
  diagnostics: Diagnostic[];
}

export type { Diagnostic };

export interface Enrichment {
  type: "table" | "column" | "endpoint" | "dto";
  added: string;
  reason: string;
}

export interface ExcludedName {
  subject: string;
  reason: "struck-out" | "out-of-scope" | "ignored";
  location: string;
}

export interface Finding {
  check: Check;
  subject: string;
  message: string;
  dbArtifact?: string;
  backendArtifact?: string;
  suggestion?: string;
}

export interface FrontendCall {
  method: string | null;
  path: string;
  sourceFile: string;
  resolved: boolean;
}

export interface HandoffFinding extends Finding, Partial<Pick<PlanFinding, "subjects" | "doubts" | "hint">> {
  scopeReference: string;
  scopeLine?: number;
}

export interface HandoffInput {
  checkpoint: Checkpoint | "db->backend" | "db-backend" | "backend->frontend" | "backend-frontend";
  completedAgent: {
    name?: string;
    artifacts: readonly string[];
    contextForNext?: string;
  };
  nextAgentScope: string | readonly string[];
  scopeIsWholePlan?: boolean;
  scopeFile?: string;
  storyContext?: string;
  executionSequence?: readonly string[];
}

export interface HandoffOptions extends HandoffInput, SourceOptions {
}

export interface HandoffResult {
  checkpoint: Checkpoint;
  status: "blocked" | "enriched" | "passed" | "skipped";
  blockers: HandoffFinding[];
  warnings: HandoffFinding[];
  discrepancies: HandoffFinding[];
  enrichments: Enrichment[];
  enrichedContextForNext: string;
  verified: string[];
  notes: HandoffFinding[];
  excluded: ExcludedName[];
  leftOut: LeftOut[];
  diagnostics: Diagnostic[];
}

export interface IncompleteRoutes {
  prefix: string;
  reason: string;
  sourceFile: string;
  calls: number;
}

export interface LeftOut {
  title: string;
  reason: string;
  location: string;
}

export interface PlanFinding extends Finding {
  location: string;
  locations?: string[];
  subjects?: string[];
  doubts?: string[];
  hint: string;
}

export interface PlanOptions extends SourceOptions {
  path?: string;
  text?: string;
  done?: boolean;
}

export interface PlanResult {
  status: "blocked" | "enriched" | "passed";
  blockers: PlanFinding[];
  warnings: PlanFinding[];
  notes: PlanFinding[];
  verified: string[];
  planned: string[];
  excluded: ExcludedName[];
  leftOut: LeftOut[];
  files: string[];
  diagnostics: Diagnostic[];
}

export type { Progress };

export type { RunOptions };

export interface ScopeOptions extends Pick<HandoffInput, "checkpoint"> {
  plan: string;
  file?: string;
}

export type Seam = "db→backend" | "backend→frontend";

export type { Severity };

export type { SourceOptions };

export interface Wrapper {
  name: string;
  urlArgument?: number;
  methodArgument?: number;
  method?: string;
  prefix?: string;
}

export { XError };

export function codeDiagnostics({ blockers, warnings }: CodeResult): LocatedDiagnostic[];

export function planDiagnostics({ blockers, warnings }: PlanResult): LocatedDiagnostic[];

export function scopeOfPlan(options: ScopeOptions): string;

export function validateCode(options?: CodeOptions): Promise<CodeResult>;

export function validateHandoff(options: HandoffOptions): Promise<HandoffResult>;

export function validatePlan(options: PlanOptions): Promise<PlanResult>;

// Not exported, but part of the signatures above

const RULES: {
  readonly "column-missing": {
    readonly level: "blocker";
    readonly hint: "Add the column in a migration, or correct the name.";
  };
  readonly "table-missing": {
    readonly level: "blocker";
    readonly hint: "Create the table in a migration, or correct the name.";
  };
  readonly "relation-missing": {
    readonly level: "blocker";
    readonly hint: "Add a foreign key between the tables, or query them one by one.";
  };
  readonly "function-missing": {
    readonly level: "blocker";
    readonly hint: "Create the function in a migration, or correct the call.";
  };
  readonly "value-not-allowed": {
    readonly level: "blocker";
    readonly hint: "Add the value to the constraint or the enum in a migration, or correct it.";
  };
  readonly "column-required": {
    readonly level: "blocker";
    readonly hint: "Give the column a value, or a default in a migration.";
  };
  readonly "column-nullable": {
    readonly level: "warning";
    readonly hint: "Make the field required, or drop NOT NULL in a migration.";
  };
  readonly "column-type": {
    readonly level: "blocker";
    readonly hint: "Change the field's type, or the column's in a migration.";
  };
  readonly "dialect-drift": {
    readonly level: "blocker";
    readonly hint: "Add the column to the migrations of that dialect too.";
  };
  readonly "endpoint-missing": {
    readonly level: "blocker";
    readonly hint: "Add the route, or correct the call.";
  };
  readonly "method-mismatch": {
    readonly level: "blocker";
    readonly hint: "Use a method that the route has, or add this one to it.";
  };
  readonly "request-field": {
    readonly level: "blocker";
    readonly hint: "Add the field to the request type, or stop sending it.";
  };
  readonly "response-field": {
    readonly level: "blocker";
    readonly hint: "Add the field to the response type, or stop reading it.";
  };
  readonly "column-ambiguous": {
    readonly level: "warning";
    readonly hint: "Write it as table.column.";
  };
  readonly "no-explicit-url": {
    readonly level: "warning";
    readonly hint: "Write the method and the path.";
  };
  readonly "untyped-response": {
    readonly level: "warning";
    readonly hint: "Declare what the handler returns.";
  };
  readonly "summary-unknown": {
    readonly level: "warning";
    readonly hint: "Correct the summary.";
  };
  readonly "artifact-missing": {
    readonly level: "warning";
    readonly hint: "Correct the path.";
  };
  readonly unverifiable: {
    readonly level: "warning";
    readonly hint: "Check it by hand, then accept it with --update-baseline or under `ignore` in the configuration.";
  };
};

// @x/seam-validator/package.json
