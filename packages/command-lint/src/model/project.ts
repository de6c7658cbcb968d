// What reading a project yields, and all that the rules see. Offsets count in text with LF line ends and no BOM.
import type { Severity } from "@x/core";
import type { Position } from "@x/core/text";
import type { Configuration } from "./configuration.js";
import type { RuleId } from "./rule-ids.js";
import type { CommandLintConfig, FileKind, Preset } from "./public-types.js";

export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  insert: string;
}

export interface Finding {
  ruleId: RuleId;
  file: string;
  /** An offset or a position. Default: the start of the file. */
  at?: number | Position;
  message: string;
  hint: string;
  severity?: Severity;
  fix?: Edit[];
  /** For a broken link of the graph, the file or the name at its far end. */
  target?: string;
}

/** Where a command, agent or skill lies, which decides how forgiving its loader is. */
export interface Placement {
  file: string;
  kind: "command" | "agent" | "skill";
  /** In a `.claude` folder, in a declared plugin, or anywhere else. */
  scope: "project" | "plugin" | "loose";
  /** The `.claude` folder or the plugin's root. Names must be unique within it. */
  home: string;
}

export interface Field {
  key: string;
  value: unknown;
  /** From the key to the start of the next one. */
  span: Span;
  /** The value as written, when it takes one line. */
  inline?: Span;
  /** The line is not YAML, and `value` is what it would be in quotes. */
  needsQuotes?: boolean;
}

export interface Frontmatter {
  present: boolean;
  /** Empty when the block cannot be read. */
  fields: Map<string, Field>;
  bodyStart: number;
  /** Why the block cannot be read, even with quotes added. */
  fault?: { at: number; reason: string; hint: string };
}

export interface Component extends Placement {
  text: string;
  frontmatter: Frontmatter;
}

/** A path named in a file's text. The span covers it as written. */
export interface Reference extends Span {
  from: string;
  /** Root-relative. */
  to: string;
  /** Set for a skill that a subagent loads as it starts. */
  isPreloaded?: boolean;
  /** Set when the reference must be followed after `from` is installed: what is installed along with it. */
  bundle?: { kind: "skill" | "plugin"; folder: string };
}

export interface DanglingReference extends Reference {
  /** Where the path does lead from the root of the plugin or the repository, which the author may have meant. */
  foundAt?: string;
}

export interface ContractLayout {
  prefix: string;
  core: string;
}

export interface Project {
  root: string;
  preset: Preset;
  config: CommandLintConfig;
  components: Component[];
  configuration: Configuration;
  /** Every file of the graph: the components and what they may load. */
  files: Map<string, FileKind>;
  texts: Map<string, string>;
  /** References between those files. */
  references: Reference[];
  /** References that plainly mean a file, which is not there. */
  dangling: DanglingReference[];
  /** The files from which reachability starts. */
  loaders: string[];
  /** The files that some loader must reach. */
  mustBeReached: string[];
  /** What went wrong in reading. */
  problems: Finding[];
}

/** An `@` line of a context block. The span covers the reference alone. */
export interface Include extends Span {
  written: string;
  /** The root-relative file that it means. */
  to: string;
  /** What else stands on its line, and where. */
  trailing?: { start: number; text: string };
}

export interface DeclaredContext {
  includes: Include[];
  contains(offset: number): boolean;
}

export interface ContractCommand extends Component {
  context: DeclaredContext;
}

export interface ContractProject extends Project, ContractLayout {
  /** The components that the contract binds. */
  commands: ContractCommand[];
}

export type Rule<P> = (project: P) => Iterable<Finding>;

export function isContract(project: Project): project is ContractProject {
  return project.preset === "contract";
}
