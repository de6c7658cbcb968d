import { fieldsOf } from "../../model/field-tables.js";
import type { Finding, Project } from "../../model/project.js";
import { BUILT_IN_TOOLS, TAKE_SPECIFIER } from "../../model/tools.js";
import { listsTool, toolEntries, unknownToolHint } from "../shared/tool-lists.js";

const TOOL_FIELDS = ["tools", "allowed-tools", "disallowedTools", "disallowed-tools"];

function faultOf(
  written: string,
  key: string,
  extraTools: readonly string[],
): { message: string; hint: string } | undefined {
  const [, name = "", specifier] = /^([^(]*)(\(.*)?$/s.exec(written) ?? [];
  if (written === "*" || listsTool(extraTools, written) || listsTool(extraTools, name)) return undefined;
  if (name.startsWith("mcp__")) {
    const isValid = /^mcp__[^*_][^*]*\*?$/.test(name) || (name === "mcp__*" && key.startsWith("disallowed"));
    return isValid
      ? undefined
      : {
          message: `\`${written}\` names no MCP server`,
          hint: "Write `mcp__server`, `mcp__server__tool` or `mcp__server__*`.",
        };
  }
  if (!BUILT_IN_TOOLS.includes(name))
    return { message: `\`${written}\` is not a known tool`, hint: unknownToolHint(name, BUILT_IN_TOOLS) };
  if (specifier === undefined) return undefined;
  if (!specifier.endsWith(")"))
    return { message: `\`${written}\` does not end with its closing parenthesis`, hint: "Write `Tool(specifier)`." };
  return TAKE_SPECIFIER.includes(name)
    ? undefined
    : { message: `\`${name}\` takes no specifier`, hint: `Write plain \`${name}\`.` };
}

export function* toolUnknown({ components, preset, config }: Project): Iterable<Finding> {
  for (const { file, kind, text, frontmatter } of components) {
    for (const key of TOOL_FIELDS) {
      const field = frontmatter.fields.get(key);
      if (!field || !fieldsOf(preset, kind).get(key)?.accepts(field.value)) continue;
      for (const { written, at } of toolEntries(text, field)) {
        const fault = faultOf(written, key, config.extraTools ?? []);
        if (fault) yield { ruleId: "tool-unknown", file, at, ...fault };
      }
    }
  }
}
