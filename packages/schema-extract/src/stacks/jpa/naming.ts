// Hibernate names things in two steps: a logical name from the source, then a physical one.
import { posix } from "node:path";
import { lazy } from "@x/core/collections";
import { importsModule } from "@x/syntax";
import { findCalls } from "../../source/options.js";
import type { Sources } from "../../source/sources.js";
import { nameFrom, type Mapping, type Name } from "../../models/mapping.js";
import { hibernateSettings } from "./settings.js";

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
/** The build files of a module and of those around it, less their comments. Plugins and version catalogs count too. */
function buildOf({ workspace }: Sources, file: string): string {
  return workspace
    .packages()
    .filter(({ folder }) => `./${file}`.includes(`${folder}/`))
    .flatMap(({ folder, manifests }) => [
      ...manifests.filter((path) => /pom\.xml$|gradle/.test(path)),
      posix.join(folder, "gradle/libs.versions.toml"),
    ])
    .map((path) => workspace.read(path)?.replace(/<!--[^]*?-->|^\s*\/\*[^]*?\*\/|(^|\s)(\/\/|#).*/gm, "") ?? "")
    .join("\n");
}

export function namingFinder(sources: Sources, mapping: Mapping): (file: string) => Naming {
  const strategies = hibernateSettings(sources, /(physical|implicit)[-_]?(naming_?)?strategy/i);
  const isSpringApp = lazy(() => {
    for (const file of sources.scan(/\.java$/, /springframework\.boot/))
      if (importsModule(file, /^org\.springframework\.boot/)) return true;
    return sources.search(/\.kt$/, /^import org\.springframework\.boot\./m).length > 0;
  });
  const hasFactory =
    findCalls(sources, /\.java$/, "LocalContainerEntityManagerFactoryBean|LocalSessionFactoryBean").length > 0;

  return (file) => {
    const setting = (kind: string): string | undefined => {
      const pattern = new RegExp(`${kind}(naming)?strategy$`);
      const value = sources.closest(strategies, file).find(({ key }) => pattern.test(key))?.value;
      return value?.split(".").findLast((part) => /^[A-Z]/.test(part)) ?? value;
    };
    const build = buildOf(sources, file);
    const isEclipseLink = /eclipse\.persistence|eclipselink/.test(build) && !/hibernate-core/.test(build);
    const isSpring =
      !isEclipseLink && (/spring-boot|springframework\.boot/.test(build) || (build.trim() === "" && isSpringApp()));
    const [physical, implicit] = [setting("physical"), setting("implicit")];
    const doubt =
      physical !== undefined
        ? SNAKE_STRATEGY.test(physical) || physical === "PhysicalNamingStrategyStandardImpl"
          ? undefined
          : `the naming strategy ${physical} is not known`
        : isSpring
          ? hasFactory
            ? "the project builds its own entity manager, which may not use Spring Boot's naming"
            : undefined
          : /quarkus|dropwizard|eclipse\.persistence|eclipselink|hibernate-core|jakartaee-api|javaee-api/.test(build) &&
              !isSpringApp()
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
