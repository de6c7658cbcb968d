// @x/dsl-engine

export interface ArtifactCoverage {
  summary: {
    total_files: number;
    covered_files: number;
    uncovered_files: number;
    overlapping_files: number;
    coverage_percent: number;
  };
  uncovered: string[];
  overlapping: {
    path: string;
    artifacts: string[];
  }[];
  per_artifact: Record<string, {
    matched_files: number;
    patterns: string[];
  }>;
}

export interface Contracts {
  readonly dsl: Readonly<Dsl>;
  validateHandoff(type: string, payload: unknown): HandoffVerdict;
  canInvokeAgent(agent: string, target: string): Permission;
  canRunTool(agent: string, tool: string): Permission;
  canWriteArtifact(agent: string, artifact: string): Permission;
  evaluateGuardrails(action: GuardedAction): GuardrailVerdict;
}

export interface CoverageOptions extends Omit<DslOptions, "files"> {
  minCoverage?: number;
}

export type { Diagnostic };

export interface Dsl extends Extensible {
  version: 1;
  system: Extensible & {
    id: string;
    name: string;
    default_workflow_order: string[];
    sections?: Section[];
    context_loading?: Record<string, string[]>;
    states: string[];
  };
  agents: Record<string, Agent>;
  tasks: Record<string, Task>;
  artifacts: Record<string, Artifact>;
  tools: Record<string, Tool>;
  validations: Record<string, Validation>;
  handoff_types: Record<string, HandoffType>;
  team_interface?: TeamInterface;
  imports?: Record<string, {
    interface: string;
    version?: string;
  }>;
  workflow: Record<string, Workflow>;
  policies: Record<string, Policy>;
  guardrails: Record<string, Guardrail>;
  guardrail_policies: Record<string, GuardrailPolicy>;
  components: {
    schemas: Record<string, JsonSchema>;
  };
  extensions: Record<string, Extension>;
  extensions_strict: boolean;
}

export interface DslDiagnostic extends Diagnostic {
  path: string;
  team?: string;
}

export interface DslOptions extends SourceOptions {
  config?: string;
  dsl?: string;
  team?: string;
  compat?: "agent-contracts";
}

export interface DslResult {
  ok: boolean;
  diagnostics: DslDiagnostic[];
}

export interface FileChange {
  file: string;
  status: "created" | "updated" | "deleted" | "unchanged";
  content?: string;
  backup?: string;
}

export interface GenerateOptions extends Omit<DslOptions, "files"> {
  only?: readonly OutputKind[];
  check?: boolean;
  dryRun?: boolean;
  bindings?: readonly string[];
  interfaceOutput?: string;
  interfaceFormat?: "yaml" | "json";
}

export interface GenerateResult extends DslResult {
  files: FileChange[];
}

export interface GuardOptions extends DslOptions {
  call: unknown;
  agent?: string;
  state?: string;
}

export interface GuardResult {
  blocks: string[];
  warnings: string[];
  notes: string[];
}

export type GuardedAction = ({
  command: string;
} | {
  file: string;
  content?: string;
}) & Actor;

export interface GuardrailMatch {
  guardrail: string;
  action: GuardrailAction;
  severity: PolicyRule["severity"];
  message: string;
  allowOverride: boolean;
  file: string;
  line: number;
}

export interface GuardrailVerdict {
  decision: "allow" | "warn" | "block";
  matches: GuardrailMatch[];
  unchecked: UncheckedGuardrail[];
}

export interface HandoffProblem {
  path: string;
  message: string;
  hint?: string;
}

export interface HandoffVerdict {
  valid: boolean;
  problems: HandoffProblem[];
}

export interface InitResult {
  files: string[];
  hook?: string;
  adopted: string[];
}

export interface NavigationIndex {
  version: "1.0.0";
  generated_at: string;
  system: {
    id: string;
    name: string;
  };
  artifacts: Record<string, IndexedArtifact>;
}

export interface NavigationOptions extends DslOptions {
  artifact?: string;
}

export interface Permission {
  allowed: boolean;
  reason: string;
}

export type { Progress };

export interface ResolveOptions extends DslOptions {
  expandDefaults?: boolean;
}

export type { RunOptions };

export interface Score {
  overall: number;
  dimensions: ScoreDimension[];
}

export interface ScoreDimension {
  id: string;
  label: string;
  score: number;
  total: number;
  percent: number;
  weight: number;
  recommendations: string[];
}

export interface ScoreOptions extends DslOptions {
  threshold?: number;
}

export type { Severity };

export type { SourceOptions };

export interface StrictOptions extends DslOptions {
  strict?: boolean;
}

export interface TeamResults<T> extends DslResult {
  teams: ({
    team?: string;
  } & T)[];
}

export interface UncheckedGuardrail {
  guardrail: string;
  action: GuardrailAction;
  cause: "script" | "no-check" | "no-content" | "invalid-pattern";
  reason: string;
}

export { XError };

export function buildNavigationIndex(options?: NavigationOptions): Promise<TeamResults<NavigationIndex>>;

export function checkDsl(options?: Omit<StrictOptions, "files">): Promise<DslResult>;

export function generateOutputs(options?: GenerateOptions): Promise<GenerateResult>;

export function guardToolCall(options: GuardOptions): Promise<GuardResult>;

export function initTeam(options?: RunOptions): Promise<InitResult>;

export function lintDsl(options?: StrictOptions): Promise<DslResult>;

export function loadContracts(options?: DslOptions): Promise<Contracts>;

export function measureArtifactCoverage(options?: CoverageOptions): Promise<TeamResults<ArtifactCoverage>>;

export function resolveDsl(options?: ResolveOptions): Promise<TeamResults<{
  document: Record<string, unknown>;
}>>;

export function scoreDsl(options?: ScoreOptions): Promise<TeamResults<Score>>;

export function validateDsl(options?: StrictOptions): Promise<DslResult>;

// Not exported, but part of the signatures above

interface Actor {
  agent?: string;
  state?: string;
}

interface Agent extends Behavior {
  role_name: string;
  purpose: string;
  own_artifacts: string[];
  can_read_artifacts: string[];
  can_write_artifacts: string[];
  can_execute_tools: string[];
  can_perform_validations: string[];
  can_invoke_agents: string[];
  can_return_handoffs: string[];
  dispatch_only?: boolean;
  mode?: "read-only" | "read-write";
  prerequisites?: {
    action: "read" | "execute";
    target: string;
    required: boolean;
  }[];
  memory?: {
    resumable?: boolean;
    ref_required?: boolean;
    emits_memory_ref?: boolean;
  };
}

interface Artifact extends Extensible {
  type?: string;
  description?: string;
  owner?: string;
  producers: string[];
  editors: string[];
  consumers: string[];
  states: string[];
  required_validations: string[];
  visibility?: string;
  classification?: string;
  guardrails?: string[];
  authority?: "canonical" | "derived" | "generated" | "control";
  path_patterns?: string[];
  exclude_patterns?: string[];
  manual_edit?: "allowed" | "discouraged" | "forbidden";
  change_control?: "none" | "approval-required" | "regeneration-required";
  derived_from?: string | string[];
}

interface ArtifactOperation {
  tool: string;
  cli_contract: string;
  command: string;
  slot: string;
  invokable_by: string[];
}

interface ArtifactRoute {
  purpose: "validate" | "regenerate" | "update";
  steps: RouteStep[];
}

interface Behavior extends Extensible {
  responsibilities?: string[];
  constraints?: string[];
  rules?: Rule[];
  anti_patterns?: string[];
  escalation_criteria?: {
    condition: string;
    action: string;
  }[];
  sections?: Section[];
  guardrails?: string[];
  effects?: string[];
}

interface Delegation {
  task?: string;
  from_agent?: string;
  retry?: {
    condition: string;
    fix_task: string;
    revalidate_task?: string;
  };
}

interface ExecutionStep extends Extensible {
  id?: string;
  action?: string;
  description?: string;
  required?: boolean;
  abort_on_failure?: boolean;
  uses_tool?: string;
  produces_artifact?: string;
  reads_artifact?: string;
  validates_artifact?: string;
  validation_kind?: ValidationKind;
  depends_on?: string[];
  skip_condition?: string;
  wait_for_approval?: boolean;
}

interface Extensible {
  [extension: `x-${string}`]: unknown;
}

interface Extension {
  type: string;
  items?: string;
  description?: string;
  scope?: string[];
  schema?: JsonSchema;
  required: boolean;
}

interface Guardrail extends Extensible {
  description: string;
  scope: {
    agents?: string[];
    tasks?: string[];
    tools?: string[];
    artifacts?: string[];
    workflows?: string[];
  };
  rationale?: string;
  tags: string[];
  exemptions?: string[];
}

type GuardrailAction = "block" | "warn" | "shadow" | "info";

interface GuardrailPolicy extends Extensible {
  description?: string;
  rules: PolicyRule[];
}

interface HandoffType extends Extensible {
  version: number;
  description?: string;
  schema: JsonSchema;
  example?: Record<string, unknown>;
  target_agent?: string;
  workflow_phase?: string;
}

interface IndexedArtifact {
  id: string;
  files: {
    path_patterns: string[];
    exclude_patterns: string[];
  };
  properties: Pick<Artifact, "type"> & Required<Pick<Artifact, "authority" | "manual_edit" | "change_control">>;
  relations: {
    source_artifacts: string[];
    derived_artifacts: string[];
  };
  operations: Record<"producers" | "validators" | "consumers", ArtifactOperation[]>;
  agents: Record<"owners" | "editors" | "readers", string[]>;
  routes: Partial<Record<ArtifactRoute["purpose"], ArtifactRoute[]>>;
}

type JsonSchema = Record<string, unknown>;

type OutputKind = "templates" | "guardrails" | "interface";

interface Policy extends Extensible {
  when: {
    artifact_type?: string;
    workflow?: string;
  };
  requires_validations?: string[];
  requires?: string[];
}

interface PolicyRule extends Extensible {
  guardrail: string;
  severity?: "critical" | "mandatory" | "warning" | "info";
  action?: GuardrailAction | {
    default: GuardrailAction;
    when: Record<string, GuardrailAction>;
  };
  allow_override: boolean;
  override_requires?: string[];
  escalation?: {
    target: string;
    condition?: string;
  };
}

type RouteStep = {
  candidate_agents: string[];
} & ({
  type: "edit_artifact";
  artifact: string;
} | {
  type: "run_operation";
  operation: string;
});

interface Rule extends Extensible {
  id?: string;
  name?: string;
  description?: string;
  severity?: "mandatory" | "recommended" | "optional";
  detection_method?: string;
  escalation?: string;
  ref?: string;
}

interface Section extends Extensible {
  title: string;
  content?: string;
  list?: "agents" | "workflow" | "validations" | "guardrails";
}

interface Task extends Behavior {
  description: string;
  target_agent: string;
  allowed_from_agents: string[];
  workflow: string;
  input_artifacts: string[];
  invocation_handoff?: string;
  result_handoff?: string;
  default_priority?: string;
  execution_steps?: ExecutionStep[];
  completion_criteria?: string[];
  validations: string[];
  model_class?: "fast" | "standard" | "thinking";
}

interface TeamInterface extends Extensible {
  version: number;
  description?: string;
  accepts?: {
    workflows: Record<string, {
      internal_workflow?: string;
      input_handoff: string;
      output_handoff: string;
      description?: string;
    }>;
  };
  exposes?: {
    artifacts: string[];
  };
  constraints?: string[];
}

interface Tool extends Extensible {
  kind?: string;
  extends?: string;
  command?: string;
  description?: string;
  input_artifacts: string[];
  output_artifacts: string[];
  invokable_by: string[];
  cli_contract?: string;
  component_contract?: string;
  artifact_bindings: Record<string, string>;
  side_effects: string[];
  commands: {
    command: string;
    category?: string;
    reads: string[];
    writes: string[];
    purpose?: string;
  }[];
  guardrails?: string[];
}

interface Validation extends Extensible {
  target_artifact: string;
  kind?: ValidationKind;
  executor_type?: "tool" | "agent";
  executor?: string;
  blocking: boolean;
  produces_evidence?: string;
  description?: string;
}

type ValidationKind = "schema" | "mechanical" | "semantic" | "approval" | "provenance" | "traceability" | "fidelity";

interface Workflow extends Extensible {
  description?: string;
  entry_conditions: string[];
  trigger?: string;
  steps: WorkflowStep[];
  sections?: Section[];
  external_participants: {
    id: string;
    kind: "actor" | "participant";
    label: string;
    description?: string;
  }[];
}

type WorkflowStep = Extensible & {
  description?: string;
  group?: string;
  depends_on?: string[];
} & (({
  type: "delegate";
  max_retries?: number;
  max_follow_ups?: number;
} & Delegation) | ({
  type: "handoff";
  handoff_kind: string;
} & Delegation) | {
  type: "gate";
  gate_kind?: string;
} | {
  type: "decision";
  on?: string;
  routing_key?: string;
  branches: Record<string, string[]>;
} | {
  type: "validation";
  validation: string;
} | {
  type: "team_task";
  to_team: string;
  workflow: string;
  handoff: string;
  expects: string;
} | {
  type: "evaluate";
  task: string;
  from_agent: string;
  evaluator_agent?: string;
  loop_to: string;
  max_iterations: number;
  inject_as?: string;
  on_exhausted?: "fail_partial" | "escalate" | "abort";
});

// @x/dsl-engine/schemas/*
// @x/dsl-engine/package.json
