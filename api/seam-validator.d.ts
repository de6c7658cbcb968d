// @x/seam-validator

export interface BasePath {
  strip: string;
  add: string;
  inferred: boolean;
  from: "source" | "config" | "proxy" | "setting" | "inference" | "history";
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
  doubts?: Partial<Record<DoubtId, "blocker" | "warning" | "off">>;
  ignore?: readonly {
    check?: Check;
    subject?: string;
    file?: string;
  }[];
  baseline?: string;
}

export interface CodeFinding extends Finding {
  location: string;
  rule: Check;
  locations?: string[];
  subjects?: string[];
  doubts?: DoubtId[];
  hint: string;
}

export interface CodeOptions extends ProjectOptions, CodeConfig {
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
    fieldsCompared: number;
    suppressed: number;
  };
  unusedEndpoints?: {
    endpoint: string;
    sourceFile: string;
  }[];
  diagnostics: Diagnostic[];
}

export type { Diagnostic };

export type DoubtId = keyof typeof DOUBTS;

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

export { FactCache };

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

export interface HandoffOptions extends HandoffInput, ProjectOptions {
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

export interface PlanOptions extends ProjectOptions {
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

export type { Wrapper };

export { XError };

export function codeDiagnostics({ blockers, warnings }: CodeResult): LocatedDiagnostic[];

export function planDiagnostics({ blockers, warnings }: PlanResult): LocatedDiagnostic[];

export function scopeOfPlan(options: ScopeOptions): string;

export function validateCode(options?: CodeOptions): Promise<CodeResult>;

export function validateHandoff(options: HandoffOptions): Promise<HandoffResult>;

export function validatePlan(options: PlanOptions): Promise<PlanResult>;

// Not exported, but part of the signatures above

const DOUBTS: {
  readonly "in-gap": {
    readonly level: "warning";
    readonly remedy: "Make the part that was not read readable, or check the use by hand.";
  };
  readonly "name-guessed": {
    readonly level: "warning";
    readonly remedy: "Write the name in the model as a constant.";
  };
  readonly "self-migrating": {
    readonly level: "warning";
    readonly remedy: "Write the migration, and turn the ORM's own schema changes off.";
  };
  readonly "presumed-model": {
    readonly level: "note";
    readonly remedy: "Give the type a `TableName` method or an ORM tag.";
  };
  readonly "unmigrated-models": {
    readonly level: "warning";
    readonly remedy: "Add their migrations, or name one service with --db and --backend.";
  };
  readonly "no-migrations": {
    readonly level: "warning";
    readonly remedy: "Add a model for the table, or a dump of the schema.";
  };
  readonly "other-schema": {
    readonly level: "warning";
    readonly remedy: "Add the migrations of that schema, or a dump of it.";
  };
  readonly "other-database": {
    readonly level: "warning";
    readonly remedy: "Add the migrations of that database, or list the folder under `ignore`.";
  };
  readonly "run-time-sql": {
    readonly level: "warning";
    readonly remedy: "Write the column with its table, as `orders.total`.";
  };
  readonly "presumed-client": {
    readonly level: "warning";
    readonly remedy: "Import the client from the file that makes it, or declare its type.";
  };
  readonly "loose-ddl": {
    readonly level: "warning";
    readonly remedy: "Move the statement into a migration.";
  };
  readonly "generated-types": {
    readonly level: "warning";
    readonly remedy: "Write the missing migration, as `supabase db pull` does.";
  };
  readonly "out-of-order": {
    readonly level: "warning";
    readonly remedy: "Rename that migration so that it sorts later: on a new database it fails.";
  };
  readonly "beside-ddl": {
    readonly level: "warning";
    readonly remedy: "Move the change of schema into a migration.";
  };
  readonly "one-dialect": {
    readonly level: "note";
    readonly remedy: "Keep each dialect's queries in a file or folder that is named after it.";
  };
  readonly "only-compared": {
    readonly level: "warning";
    readonly remedy: "Remove the comparison, or add the value in a migration.";
    readonly outlastsHistory: true;
  };
  readonly "value-converted": {
    readonly level: "warning";
    readonly remedy: "Use the enum's member in place of a string.";
  };
  readonly "insert-trigger": {
    readonly level: "note";
    readonly remedy: "Give the column a default, or a value in the insert.";
  };
  readonly "run-time-url": {
    readonly level: "warning";
    readonly remedy: "Write the path out, or name the helper that sends it under `wrappers`.";
  };
  readonly "may-be-page": {
    readonly level: "warning";
    readonly remedy: "If it wants data and not the page, correct its path.";
  };
  readonly "unlikely-form": {
    readonly level: "warning";
    readonly remedy: "Write each form of the call out, or remove the one that is never used.";
  };
  readonly "base-unknown": {
    readonly level: "warning";
    readonly remedy: "Give the client's base path as `basePath`, or as a wrapper's `prefix`.";
  };
  readonly "word-as-id": {
    readonly level: "warning";
    readonly remedy: "Add the route, or accept this if a row has that id.";
  };
  readonly "shape-open": {
    readonly level: "warning";
    readonly remedy: "Correct the name, or declare the handler's type.";
    readonly outlastsHistory: true;
  };
  readonly "fallback-read": {
    readonly level: "warning";
    readonly remedy: "Read the name that the server sends.";
    readonly outlastsHistory: true;
  };
  readonly "other-shape": {
    readonly level: "warning";
    readonly remedy: "Correct the names, or declare the type of the response in the client.";
  };
  readonly "declared-only": {
    readonly level: "warning";
    readonly remedy: "Correct the name in the client's type.";
    readonly outlastsHistory: true;
  };
  readonly "extra-key": {
    readonly level: "warning";
    readonly remedy: "Correct the key, or stop sending it.";
    readonly outlastsHistory: true;
  };
  readonly "plan-removes": {
    readonly level: "warning";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "plan-negates": {
    readonly level: "warning";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "plan-defers": {
    readonly level: "warning";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "plan-hedges": {
    readonly level: "warning";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "plan-probes": {
    readonly level: "warning";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "may-be-planned": {
    readonly level: "warning";
    readonly remedy: "List it after `creates` or `uses` in a `seams` fence.";
  };
  readonly "nothing-built": {
    readonly level: "warning";
    readonly remedy: "Check the root, and that the project's stack is a supported one.";
  };
  readonly "table-not-new": {
    readonly level: "warning";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "loose-tie": {
    readonly level: "warning";
    readonly remedy: "Write it as table.column.";
  };
  readonly "path-not-called": {
    readonly level: "warning";
    readonly remedy: "Write the method before the path.";
  };
  readonly "short-form": {
    readonly level: "warning";
    readonly remedy: "Write the whole path.";
  };
  readonly "other-service": {
    readonly level: "warning";
    readonly remedy: "Write the other service's host before the path.";
  };
  readonly "field-in-plan": {
    readonly level: "warning";
    readonly remedy: "Correct the field, or add it to the type.";
  };
  readonly "example-path": {
    readonly level: "note";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "other-kind": {
    readonly level: "note";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "name-in-code": {
    readonly level: "note";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
  readonly "weak-tie": {
    readonly level: "note";
    readonly remedy: "List it after `uses` or `ignore` in a `seams` fence.";
  };
};

interface ProjectOptions extends SourceOptions {
  cache?: string | FactCache;
}

const RULES: {
  readonly "column-missing": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Add the column in a migration, or correct the name.";
  };
  readonly "table-missing": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Create the table in a migration, or correct the name.";
  };
  readonly "relation-missing": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Add a foreign key between the tables, or query them one by one.";
  };
  readonly "function-missing": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Create the function in a migration, or correct the call.";
  };
  readonly "value-not-allowed": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Add the value to the constraint or the enum in a migration, or correct it.";
  };
  readonly "column-required": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Give the column a value, or a default in a migration.";
  };
  readonly "column-nullable": {
    readonly seam: "db→backend";
    readonly level: "warning";
    readonly hint: "Make the field required, or drop NOT NULL in a migration.";
  };
  readonly "column-type": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Change the field's type, or the column's in a migration.";
  };
  readonly "dialect-drift": {
    readonly seam: "db→backend";
    readonly level: "blocker";
    readonly hint: "Add the column to the migrations of that dialect too.";
  };
  readonly "endpoint-missing": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Add the route, or correct the call.";
  };
  readonly "method-mismatch": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Use a method that the route has, or add this one to it.";
  };
  readonly "request-field": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Send the name that the server reads, or have it read this one.";
  };
  readonly "response-field": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Read a name that the server sends, or add this one to the response.";
  };
  readonly "trailing-slash": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Write the path as the route declares it.";
  };
  readonly "request-required": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Send the field, or make it optional on the server.";
  };
  readonly "request-value": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Send a value that the server takes, or add this one to its type.";
  };
  readonly "query-parameter": {
    readonly seam: "backend→frontend";
    readonly level: "blocker";
    readonly hint: "Use the name that the server reads, or add the parameter to the route.";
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
