import { advisory, filledText, oneOf, required, table, text, textList, textMap } from "../../model/field-types.js";
import type { Finding, Project } from "../../model/project.js";
import { fieldOf, placeOf, textOf } from "../../model/setting.js";
import { checkFields, slipFor } from "./fields.js";

// A plugin may ship an empty `url`, for its user to fill in.
const REMOTE = table({ url: required(text), headers: textMap, headersHelper: text });
const TRANSPORTS = new Map([
  ["stdio", table({ type: text, command: required(filledText), args: textList, env: textMap })],
  ...["http", "streamable-http", "sse", "ws"].map((type) => [type, REMOTE] as const),
]);
const ANY_TRANSPORT = oneOf(...TRANSPORTS.keys());
const RESERVED = new Set(["workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser"]);

export function* serverFaults({ configuration }: Project): Iterable<Finding> {
  for (const { definition, scope } of configuration.servers) {
    if (/^[$_/]/.test(definition.key) && typeof definition.value === "string") continue;
    const subject = `the MCP server \`${definition.key}\``;
    const place = { ruleId: "mcp-invalid", ...placeOf(definition) } as const;
    if (scope !== "plugin" && RESERVED.has(definition.key))
      yield { ...place, message: `${subject} is skipped, since its name is reserved`, hint: "Rename it." };
    if (fieldOf(definition, "url") && !fieldOf(definition, "type") && !fieldOf(definition, "command")) {
      yield { ...place, message: `${subject} has a \`url\` but no \`type\``, hint: 'Add `"type": "http"`.' };
      continue;
    }
    const type = textOf(fieldOf(definition, "type")) ?? "stdio";
    const typeAlone = slipFor(type, TRANSPORTS.keys()) ? ANY_TRANSPORT : advisory(ANY_TRANSPORT);
    yield* checkFields("mcp-invalid", subject, definition, TRANSPORTS.get(type) ?? table({ type: typeAlone }));
  }
}
