// The naming policies of System.Text.Json and the naming strategies of Newtonsoft.Json, which spell names alike.
export type Naming = (name: string) => string;

export const asDeclared: Naming = (name) => name;

/** Lowers the leading capitals, less one that starts the next word: `URLPath` is `urlPath`, and `ID2` is `iD2`. */
export const camelCase: Naming = (name) =>
  name.replace(/^\p{Lu}+$|^\p{Lu}+(?=\p{Lu})|^\p{Lu}/u, (start) => start.toLowerCase());

const separated = (name: string, separator: string): string =>
  name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, separator);

/** The policy of a constant or class, by its name. Undefined for any other. */
export function namingCalled(name: string): Naming | undefined {
  const [, style, upper] =
    /^(?:Json)?(Camel|Snake|Kebab)Case(?:(Upper)|Lower)?(?:Naming(?:Policy|Strategy)|PropertyNamesContractResolver)?$/.exec(
      name,
    ) ?? [];
  if (style === undefined) return /^Default(ContractResolver|NamingStrategy)$/.test(name) ? asDeclared : undefined;
  if (style === "Camel") return camelCase;
  const separator = style === "Snake" ? "_" : "-";
  return (declared) =>
    upper ? separated(declared, separator).toUpperCase() : separated(declared, separator).toLowerCase();
}
