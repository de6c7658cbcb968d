// Jackson's naming strategies. They disagree on acronyms: `baseURLPath` is `base_urlpath`, but `base-url-path`.
import { findAnnotation, findArgument, type TypeDeclaration } from "@x/syntax";
import type { Mapper } from "./mapper.js";

export type Naming = (name: string) => string;

const snake: Naming = (name) =>
  name
    .replace(/^_/, "")
    .replace(/(?<=[^\p{Lu}_])\p{Lu}/gu, "_$&")
    .toLowerCase();
const separated =
  (separator: string): Naming =>
  (name) =>
    name.replace(/(?<=\P{Lu})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\P{Lu})/gu, separator).toLowerCase();

/** By the name of the constant or class, in lower case and without `_` or `Strategy`. */
const STRATEGIES = new Map<string, Naming>([
  ["lowercamelcase", (name) => name],
  ["uppercamelcase", (name) => name.charAt(0).toUpperCase() + name.slice(1)],
  ["snakecase", snake],
  ["lowercasewithunderscores", snake],
  ["camelcasetolowercasewithunderscores", snake],
  ["uppersnakecase", (name) => snake(name).toUpperCase()],
  ["lowercase", (name) => name.toLowerCase()],
  ["kebabcase", separated("-")],
  ["lowerdotcase", separated(".")],
]);

function strategyNamed(name: string): Naming | undefined {
  return STRATEGIES.get(
    name
      .replace(/\.INSTANCE$/, "")
      .replace(/.*[.$]|Strategy$|[-_]/g, "")
      .toLowerCase(),
  );
}

/** The strategy of a class, given with its supertypes. Undefined when it is one of the project's own. */
export function namingOf(hierarchy: TypeDeclaration[], { strategy }: Mapper): Naming | undefined {
  const [annotation] = hierarchy.flatMap((type) => findAnnotation(type, "JsonNaming") ?? []);
  const value = findArgument(annotation, "value", 0);
  const annotated = value?.kind === "type" && value.type.kind === "named" ? value.type.name : undefined;
  return strategyNamed((annotation ? annotated : strategy) ?? "LOWER_CAMEL_CASE");
}
