import {
  advisory,
  asBoolean,
  isText,
  map,
  oneOf,
  permissionMode,
  table,
  text,
  textMap,
  textOrList as list,
  type FieldTable,
  type FieldType,
} from "./field-types.js";
import type { Placement } from "./project.js";
import type { Preset } from "./public-types.js";

const flag: FieldType = { expected: "true or false", accepts: (value) => asBoolean(value) !== undefined };
const effort = oneOf("low", "medium", "high", "xhigh", "max");
const compatibility: FieldType = {
  expected: "text of 1 to 500 characters",
  accepts: (value) => isText(value) && /^.{1,500}$/su.test(value.trim()),
};
const MODEL_ALIASES = ["sonnet", "opus", "haiku", "fable", "inherit"];
const model = advisory({
  expected: `${MODEL_ALIASES.join(", ")} or a full model id`,
  accepts: (value) =>
    isText(value) &&
    (MODEL_ALIASES.includes(value.replace(/\[1m\]$/, "")) || /claude-|^arn:|^(opusplan|default|best)$/.test(value)),
  choices: MODEL_ALIASES,
});

/** Claude Code's skills and commands. */
export const CLAUDE_SKILL_FIELDS = table({
  name: text,
  description: text,
  when_to_use: text,
  "argument-hint": advisory(text),
  arguments: advisory(list),
  "allowed-tools": list,
  "disallowed-tools": list,
  "disable-model-invocation": flag,
  "user-invocable": flag,
  background: flag,
  model,
  effort,
  context: oneOf("fork"),
  agent: text,
  paths: list,
  shell: oneOf("bash", "powershell"),
  hooks: map,
  metadata: advisory(map),
  license: advisory(text),
  compatibility: advisory(compatibility),
});

const CLAUDE_AGENT_FIELDS = table({
  name: text,
  description: text,
  tools: list,
  disallowedTools: list,
  model,
  permissionMode,
  memory: oneOf("user", "project", "local"),
  color: advisory(oneOf("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan")),
  maxTurns: {
    expected: "a whole number above 0",
    accepts: (value) => (isText(value) || typeof value === "number") && /^[1-9]\d*$/.test(String(value)),
  },
  skills: list,
  mcpServers: {
    expected: "a list of server names or definitions",
    accepts: (value) => typeof value === "object" || isText(value),
  },
  hooks: map,
  background: flag,
  effort,
  isolation: oneOf("worktree"),
  initialPrompt: text,
});

/** The Agent Skills standard, which allows no other key. */
export const OPEN_SKILL_FIELDS = table({
  name: text,
  description: text,
  license: text,
  compatibility,
  metadata: textMap,
  "allowed-tools": advisory({ ...text, expected: "text, with spaces between the tools" }),
});

export function fieldsOf(preset: Preset, kind: Placement["kind"]): FieldTable {
  if (preset === "agent-skills") return OPEN_SKILL_FIELDS;
  return kind === "agent" ? CLAUDE_AGENT_FIELDS : CLAUDE_SKILL_FIELDS;
}
