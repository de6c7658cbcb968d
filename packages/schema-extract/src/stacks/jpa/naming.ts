// Hibernate names things in two steps: a logical name from the source, then a physical one.
import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import type { Sources } from "../../source/sources.js";
import { nameFrom, type Mapping, type Name } from "../../models/mapping.js";

export interface Naming {
  physical(logical: Name): Name;
  /** Spring names a join table after its attribute, and JPA after the other table. */
  joinsByAttribute: boolean;
  /** Whether an embedded column's name holds its whole path. */
  usesComponentPath: boolean;
  /** Why names that these two decide may be wrong. */
  implicitGuess?: string;
}

const snakeCase = (text: string): string =>
  text
    .replaceAll(".", "_")
    .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, "_")
    .toLowerCase();

const SNAKE_STRATEGY =
  /^(CamelCaseToUnderscoresNamingStrategy|SpringPhysicalNamingStrategy|PhysicalNamingStrategySnakeCaseImpl)$/;
const CONFIG = /\.(properties|ya?ml|java)$|(persistence|hibernate\.cfg)\.xml$/;
const SETTING = /(physical|implicit)[-_]?(naming_?)?strategy/i;

/** The build files of a module and of those around it. */
function buildText(workspace: Workspace, home: string): string {
  const own = ["pom.xml", "build.gradle", "build.gradle.kts", "gradle/libs.versions.toml"].map(
    (name) => workspace.read(posix.join(home, name)) ?? "",
  );
  const parent = posix.dirname(home);
  return own.join("\n") + (parent === home ? "" : buildText(workspace, parent));
}

export function namingFinder(sources: Sources, mapping: Mapping): (file: string) => Naming {
  const configs = sources
    .search(CONFIG, SETTING)
    .map(({ file, text }) => ({ file, text: text.replace(/^\s*(#|\/\/|import ).*/gm, "") }));
  const springApps = sources.search(/\.(java|kt)$/, /import org\.springframework\.boot\./);
  const ownFactories = sources.search(
    /\.java$/,
    /new (LocalContainerEntityManagerFactoryBean|LocalSessionFactoryBean)\(/,
  );

  return (file) => {
    const setting = (kind: string): string | undefined => {
      const pattern = new RegExp(
        `${kind}[-_]?(?:naming_?)?strategy["'\\]]*\\s*(?:[:=,(]|value=|>)\\s*(?:new )?["']?([\\w.$]+)`,
        "i",
      );
      const value = sources
        .closest(configs, file)
        .map(({ text }) => pattern.exec(text)?.[1])
        .find(Boolean);
      return value?.split(".").findLast((part) => /^[A-Z]/.test(part)) ?? value;
    };
    const build = buildText(sources.workspace, sources.homeOf(file));
    const isEclipseLink = /eclipse\.persistence|eclipselink/.test(build) && !/hibernate-core/.test(build);
    const isSpring =
      !isEclipseLink &&
      (/spring-boot|springframework\.boot/.test(build) || (build.trim() === "" && springApps.length > 0));
    const [physical, implicit] = [setting("physical"), setting("implicit")];
    const doubt =
      physical !== undefined
        ? SNAKE_STRATEGY.test(physical) || physical === "PhysicalNamingStrategyStandardImpl"
          ? undefined
          : `the naming strategy ${physical} is not known`
        : isSpring
          ? ownFactories.length > 0
            ? "the project builds its own entity manager, which may not use Spring Boot's naming"
            : undefined
          : /quarkus|dropwizard|eclipse\.persistence|eclipselink|hibernate-core|jakartaee-api|javaee-api/.test(build) &&
              springApps.length === 0
            ? undefined
            : "no build file shows which naming strategy is used";
    const isSnake =
      physical === undefined ? isSpring || doubt !== undefined : physical !== "PhysicalNamingStrategyStandardImpl";
    const isCustom = physical !== undefined && doubt !== undefined;
    const isKnownImplicit =
      implicit === undefined
        ? doubt === undefined || isCustom
        : /^(Spring|ImplicitNamingStrategy(JpaCompliant|ComponentPath)|default$|jpa$|component-path$)/.test(implicit);
    return {
      joinsByAttribute:
        implicit === undefined ? isSpring || (isSnake && physical === undefined) : implicit.startsWith("Spring"),
      usesComponentPath: /component-?path/i.test(implicit ?? ""),
      implicitGuess: isKnownImplicit ? undefined : (doubt ?? `the naming strategy ${implicit} is not known`),
      physical(logical) {
        const bare = logical.text.replace(/^["`[]|["`\]]$/g, "");
        const text = isSnake ? snakeCase(bare) : bare;
        if (doubt !== undefined && (isCustom || snakeCase(bare) !== bare.toLowerCase()))
          return nameFrom(text, logical, mapping.guess(text, doubt, { file, line: 1 }));
        // Hibernate 7 leaves a quoted name alone and splits words at digits. Earlier versions do neither.
        const varies = isSnake && (bare === logical.text ? /\d[A-Z][a-z\d]|[a-z][A-Z]\d/.test(bare) : text !== bare);
        return nameFrom(text, logical, varies ? { guess: "it depends on Hibernate's version" } : undefined);
      },
    };
  };
}
