// @x/command-lint

export interface BrokenLink {
  ruleId: RuleId;
  from: string;
  line: number;
  to: string;
  message: string;
}

export interface CommandGraph {
  preset: Preset;
  entries: GraphEntry[];
  nodes: GraphNode[];
  edges: GraphEdge[];
  broken: BrokenLink[];
}

export interface CommandLintConfig {
  preset?: Preset;
  prefix?: string;
  core?: string;
  extraTools?: readonly string[];
  ignore?: readonly string[];
  maxInlineTokens?: number;
  rules?: RuleLevels;
  overrides?: readonly {
    files: readonly string[];
    rules: RuleLevels;
  }[];
}

export type { Diagnostic };

export interface ExplainOptions extends ProjectOptions {
  file: string;
}

export interface Explanation {
  file: string;
  kind: FileKind;
  reachable: boolean;
  chain: GraphEdge[];
  mentions: GraphEdge[];
  broken: BrokenLink[];
}

export type FileKind = "command" | "agent" | "skill" | "workflow" | "resource" | "settings" | "manifest" | "instructions";

export interface GraphEdge {
  from: string;
  to: string;
  line: number;
  load: "eager" | "lazy";
}

export interface GraphEntry {
  file: string;
  kind: FileKind;
  estimatedTokens: {
    own: number;
    eager: number;
    reachable: number;
  };
}

export interface GraphNode {
  file: string;
  kind: FileKind;
  estimatedTokens: number;
  reachable: boolean;
}

export interface GraphOptions extends ProjectOptions {
  from?: string;
}

export interface LintDiagnostic extends Diagnostic {
  ruleId: RuleId;
  file: string;
  line: number;
  column: number;
  hint: string;
  fixable: boolean;
}

export interface LintOptions extends ProjectOptions {
  fix?: boolean;
  strict?: boolean;
}

export interface LintResult {
  diagnostics: LintDiagnostic[];
  summary: LintSummary;
}

export interface LintSummary {
  passed: boolean;
  preset: Preset;
  commands: number;
  agents: number;
  skills: number;
  settings: number;
  instructions: number;
  contract?: {
    prefix: string;
    core: string;
    workflows: number;
    reachableWorkflows: number;
  };
  errors: number;
  warnings: number;
  fixable: number;
  fixed: number;
}

export type Preset = "contract" | "claude-code" | "agent-skills";

export type { Progress };

export interface ProjectOptions extends RunOptions {
  preset?: Preset;
  config?: string | CommandLintConfig;
}

export type RuleId = keyof typeof RULE_SEVERITIES;

export type RuleLevels = Partial<Record<RuleId, Severity | "off">>;

export type { RunOptions };

export type { Severity };

export { XError };

export function assertCommandContract(options?: Omit<LintOptions, "fix">): Promise<void>;

export function buildGraph(options?: GraphOptions): Promise<CommandGraph>;

export function explainFile(options: ExplainOptions): Promise<Explanation>;

export function graphToMermaid({ entries, nodes, edges, broken }: CommandGraph): string;

export function lintCommands(options?: LintOptions): Promise<LintResult>;

// Not exported, but part of the signatures above

const RULE_SEVERITIES: {
  readonly "file-unreadable": "error";
  readonly "file-unread": "warning";
  readonly "frontmatter-invalid": "error";
  readonly "frontmatter-unquoted": "warning";
  readonly "internal-skill": "warning";
  readonly "reference-dangling": "warning";
  readonly "fix-failed": "warning";
  readonly "command-name": "error";
  readonly "command-description": "error";
  readonly "allowed-tools": "error";
  readonly "reference-missing": "error";
  readonly "reference-trailing-prose": "error";
  readonly "workflow-unreachable": "error";
  readonly "reference-redundant": "warning";
  readonly "workflow-name": "warning";
  readonly "command-inline-size": "warning";
  readonly "frontmatter-missing": "error";
  readonly "field-required": "error";
  readonly "field-value": "error";
  readonly "field-unknown": "warning";
  readonly "field-ignored": "warning";
  readonly "tool-unknown": "warning";
  readonly "agent-name": "error";
  readonly "name-duplicate": "error";
  readonly "skill-name": "error";
  readonly "skill-description": "error";
  readonly "skill-size": "warning";
  readonly "skill-misplaced": "warning";
  readonly "skill-file-unreachable": "warning";
  readonly "argument-placeholder": "warning";
  readonly "reference-outside": "warning";
  readonly "manifest-invalid": "error";
  readonly "component-not-loaded": "error";
  readonly "settings-invalid": "error";
  readonly "key-duplicate": "warning";
  readonly "permission-invalid": "error";
  readonly "permission-ineffective": "warning";
  readonly "hook-event": "error";
  readonly "hook-invalid": "error";
  readonly "hook-matcher": "error";
  readonly "hook-timeout": "warning";
  readonly "hook-unquoted-path": "warning";
  readonly "mcp-invalid": "error";
  readonly "script-missing": "error";
  readonly "script-not-executable": "error";
  readonly "name-undefined": "warning";
  readonly "import-broken": "error";
};

// @x/command-lint/package.json
