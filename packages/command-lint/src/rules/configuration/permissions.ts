import type { Finding } from "../../model/project.js";
import { placeOf, type Setting } from "../../model/setting.js";
import { BUILT_IN_TOOLS } from "../../model/tools.js";
import { listsTool, unknownToolHint } from "../shared/tool-lists.js";

type Fault = Pick<Finding, "ruleId" | "message" | "hint">;

/** Paths are looked up in `Edit` and `Read` rules alone. */
const PATH_RULE_FOR = new Map([
  ["Write", "Edit"],
  ["MultiEdit", "Edit"],
  ["NotebookEdit", "Edit"],
  ["Glob", "Read"],
]);

const skipped = (message: string, hint: string): Fault => ({ ruleId: "permission-invalid", message, hint });
const idle = (message: string, hint: string): Fault => ({ ruleId: "permission-ineffective", message, hint });

function specifierFault(rule: string, tool: string, specifier: string, list: string): Fault | undefined {
  if (specifier === "*" || list === "if") return undefined;
  if (/^(Bash|PowerShell)$/.test(tool) && /^[\w -]+:\*\s+\S/.test(specifier))
    return idle(`in \`${rule}\`, \`:*\` is a wildcard only at the end`, "Write ` *` in its place.");
  if (/^(command|file_path|notebook_path|url):(?!\*$)/.test(specifier))
    return idle(`\`${rule}\` is ignored: a tool's main input cannot be matched by name`, "Leave the name out.");
  if (tool === "WebFetch" && list === "allow" && !specifier.startsWith("domain:"))
    return idle(`\`${rule}\` matches no request`, "Write `WebFetch(domain:example.com)`.");
  const consulted = PATH_RULE_FOR.get(tool);
  return consulted === undefined
    ? undefined
    : idle(
        `\`${rule}\` is never consulted: paths are checked against \`${consulted}\` rules`,
        `Write \`${consulted}(${specifier})\`.`,
      );
}

function faultOf(rule: string, list: string, extraTools: readonly string[]): Fault | undefined {
  const [, tool = "", rest] = /^([^(]*)(\(.*)?$/s.exec(rule.trim()) ?? [];
  if (rest !== undefined && !rest.endsWith(")"))
    return skipped(`\`${rule}\` does not end with its closing parenthesis`, "Write `Tool(specifier)`.");
  const isMcp = tool.startsWith("mcp__");
  if (!isMcp && !/^[\w*-]+$/.test(tool)) {
    const name = /^\w+/.exec(tool)?.[0] ?? "";
    const hint = BUILT_IN_TOOLS.includes(name)
      ? `\`${name}\` or \`${name}(specifier)\``
      : "`Tool` or `Tool(specifier)`";
    return skipped(`\`${rule}\` is not a permission rule, and matches nothing`, `Write ${hint}.`);
  }
  if (list === "allow" && tool.includes("*") && !/^mcp__[^*]+__/.test(tool))
    return skipped(
      `\`${rule}\` is skipped: an allow rule takes \`*\` only after \`mcp__<server>__\``,
      "Name each tool or server.",
    );
  if (isMcp || tool.includes("*") || listsTool(extraTools, tool)) return undefined;
  if (!BUILT_IN_TOOLS.includes(tool))
    return {
      ruleId: "tool-unknown",
      message: `\`${tool}\` is not a known tool`,
      hint: unknownToolHint(tool, BUILT_IN_TOOLS),
    };
  return rest === undefined ? undefined : specifierFault(rule, tool, rest.slice(1, -1), list);
}

/** Checks one rule of `allow`, `ask` or `deny`, or a hook's `if`. */
export function permissionFault(rule: Setting, extraTools: readonly string[] = []): Finding[] {
  // People put headings such as "// Git" between their rules, knowing that they match nothing.
  if (typeof rule.value !== "string" || /^\s*(\/\/|#)/.test(rule.value)) return [];
  const fault = faultOf(rule.value, rule.key, extraTools);
  return fault ? [{ ...fault, ...placeOf(rule) }] : [];
}
