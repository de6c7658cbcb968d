import type { DataType } from "../facts.js";

const withoutNull = (type: DataType): DataType => (type.kind === "nullable" ? type.of : type);

/** A type in the notation of the inventory, such as `(Cat | Dog)[]`. */
export function typeText(type: DataType): string {
  switch (type.kind) {
    case "scalar":
    case "library":
      return type.name;
    case "nullable":
      return typeText(type.of);
    case "list":
      return withoutNull(type.of).kind === "union" ? `(${typeText(type.of)})[]` : `${typeText(type.of)}[]`;
    case "map":
      return `Map<${typeText(type.of)}>`;
    case "union":
      return [...new Set(type.types.map(typeText))].join(" | ");
    case "object":
      return type.shape;
    default:
      return "unknown";
  }
}
