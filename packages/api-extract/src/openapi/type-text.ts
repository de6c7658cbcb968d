import type { ValueDetails } from "../types.js";

export type JsonSchema = Record<string, unknown>;

/** The parts between the `|` signs that are outside all brackets. */
function unionParts(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("<(".includes(character)) depth++;
    else if (">)".includes(character)) depth--;
    if (character === "|" && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

/** A type in the inventory's notation as JSON Schema. `components` has the component name of each DTO. */
export function schemaOfType(
  text: string | null,
  components: ReadonlyMap<string, string>,
  details: ValueDetails = {},
): JsonSchema {
  if (text === null) return {};
  const component = components.get(text);
  if (component !== undefined) return { $ref: `#/components/schemas/${component}` };
  const parts = unionParts(text);
  if (parts.length > 1) return { anyOf: parts.map((part) => schemaOfType(part, components)) };
  if (text.endsWith("[]")) return { type: "array", items: schemaOfType(text.slice(0, -2), components, details) };
  if (text.startsWith("(")) return schemaOfType(text.slice(1, -1), components);
  if (text.startsWith("Map<"))
    return { type: "object", additionalProperties: schemaOfType(text.slice(4, -1), components) };
  if (!/^(string|number|integer|boolean)$/.test(text)) return {};
  return { type: text, ...(details.enum && { enum: details.enum }), ...(details.format && { format: details.format }) };
}
