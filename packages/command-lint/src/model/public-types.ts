import type { Diagnostic, RunOptions, Severity } from "@x/core";
import type { RuleId } from "./rule-ids.js";

export type Preset = "contract" | "claude-code" | "agent-skills";

export type RuleLevels = Partial<Record<RuleId, Severity | "off">>;

/** What `x-command-lint.config.json` holds. */
export interface CommandLintConfig {
  /** Default: detected from the layout. */
  preset?: Preset;
  /** The folder under `commands/`, which is also how command names begin. Default: detected. */
  prefix?: string;
  /** The folder that holds `workflows/`. Default: detected. */
  core?: string;
  /** Tool names to accept besides the preset's. A final `*` stands for any ending. */
  extraTools?: readonly string[];
  /** Paths to report nothing about, as `.gitignore` patterns. */
  ignore?: readonly string[];
  /** The estimated size above which a command should hand its work to a workflow. Default: 1,500. */
  maxInlineTokens?: number;
  rules?: RuleLevels;
  /** Levels for some files only. Later entries win. */
  overrides?: readonly { files: readonly string[]; rules: RuleLevels }[];
}

export interface ProjectOptions extends RunOptions {
  /** Wins over the config's. */
  preset?: Preset;
  /** A config, or its path from the root. Default: `x-command-lint.config.json`, if there is one. */
  config?: string | CommandLintConfig;
}

export interface LintOptions extends ProjectOptions {
  /** Applies the safe fixes to the files, then reports what is left. */
  fix?: boolean;
  /** Warnings fail too. */
  strict?: boolean;
}

export interface LintDiagnostic extends Diagnostic {
  ruleId: RuleId;
  file: string;
  line: number;
  column: number;
  hint: string;
  /** Whether `fix` would mend it. */
  fixable: boolean;
}

export interface LintSummary {
  passed: boolean;
  preset: Preset;
  commands: number;
  agents: number;
  skills: number;
  /** Settings, hooks, MCP and manifest files. */
  settings: number;
  /** CLAUDE.md, AGENTS.md and rules, whose imports were followed. */
  instructions: number;
  /** Only with the `contract` preset. */
  contract?: { prefix: string; core: string; workflows: number; reachableWorkflows: number };
  errors: number;
  warnings: number;
  fixable: number;
  /** How many findings this run mended. */
  fixed: number;
}

export interface LintResult {
  diagnostics: LintDiagnostic[];
  summary: LintSummary;
}

export type FileKind =
  | "command"
  | "agent"
  | "skill"
  | "workflow"
  | "resource"
  | "settings"
  | "manifest"
  | "instructions";

export interface GraphNode {
  file: string;
  kind: FileKind;
  /** A quarter of the file's length. Zero for a file that is not read as text. */
  estimatedTokens: number;
  reachable: boolean;
}

export interface GraphEdge {
  from: string;
  to: string;
  /** Where `from` names `to`. */
  line: number;
  /** An `@` include is loaded with the file that holds it; any other mention is read on demand. */
  load: "eager" | "lazy";
}

/** A link that leads nowhere, or to something that would not load or run. */
export interface BrokenLink {
  ruleId: RuleId;
  from: string;
  line: number;
  /** A file, which may not exist, or the name of a skill, subagent or MCP server. */
  to: string;
  message: string;
}

/** What one command, agent, skill or file of instructions costs. */
export interface GraphEntry {
  file: string;
  kind: FileKind;
  estimatedTokens: {
    /** The file alone. */
    own: number;
    /** With everything that it includes eagerly, each file once. */
    eager: number;
    /** With everything that it can reach. */
    reachable: number;
  };
}

export interface CommandGraph {
  preset: Preset;
  /** The costliest first. */
  entries: GraphEntry[];
  nodes: GraphNode[];
  edges: GraphEdge[];
  broken: BrokenLink[];
}

export interface GraphOptions extends ProjectOptions {
  /** Keeps only what this file reaches. */
  from?: string;
}

export interface ExplainOptions extends ProjectOptions {
  /** From the root, or any ending of that path that fits one file only. */
  file: string;
}

export interface Explanation {
  file: string;
  kind: FileKind;
  reachable: boolean;
  /** A shortest route from a command, agent or skill. Empty for one of those, and for an unreachable file. */
  chain: GraphEdge[];
  /** Every other file that names it, reachable or not. */
  mentions: GraphEdge[];
  /** The broken links from it and to it. */
  broken: BrokenLink[];
}
