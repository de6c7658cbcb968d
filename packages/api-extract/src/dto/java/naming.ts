// Jackson's naming strategies. They disagree on acronyms: `baseURLPath` is `base_urlpath`, but `base-url-path`.
import { findAnnotation, findArgument, type TypeDeclaration } from "@x/syntax";
import { BuildModules } from "../../stacks/build-modules.js";
import { Applications } from "../../stacks/spring/applications.js";
import { rawSetting } from "../../stacks/spring/settings.js";
import type { Scan } from "../../scan.js";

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

/** A mapper that is a bean, or a customizer of Spring's. */
const CONFIGURED_IN_CODE = /@Bean\b(?:(?!@Bean)[^])*?\.(?:setP|p)ropertyNamingStrategy\(\s*(?:new\s+)?([\w.]+)/;

function strategyNamed(name: string): Naming | undefined {
  return STRATEGIES.get(
    name
      .replace(/\.INSTANCE$/, "")
      .replace(/.*[.$]|Strategy$|[-_]/g, "")
      .toLowerCase(),
  );
}

/** Returns the strategy of a class, given with its supertypes: undefined when it is one of the project's own. */
export function namingStrategies(scan: Scan): (hierarchy: TypeDeclaration[]) => Naming | undefined {
  const sources = scan.workspace.list().filter((path) => path.endsWith(".java"));
  const inCode = scan.matching(sources, /ropertyNamingStrategy\(/).flatMap((file) => {
    const name = CONFIGURED_IN_CODE.exec(scan.workspace.read(file)?.replace(/^\s*\/\/.*/gm, "") ?? "")?.[1];
    return name === undefined ? [] : [{ file, name }];
  });
  const ofProject = (file: string): string | undefined =>
    inCode.find((own) => BuildModules.of(scan).runTogether(own.file, file))?.name ??
    Applications.of(scan)
      .running(file)
      .map((own) => rawSetting(own, "spring.jackson.property-naming-strategy"))
      .find(Boolean);

  return (hierarchy) => {
    const [annotation] = hierarchy.flatMap((type) => findAnnotation(type, "JsonNaming") ?? []);
    const value = findArgument(annotation, "value", 0);
    const own = value?.kind === "type" && value.type.kind === "named" ? value.type.name : undefined;
    return strategyNamed((annotation ? own : ofProject(hierarchy[0]?.file.path ?? "")) ?? "LOWER_CAMEL_CASE");
  };
}
