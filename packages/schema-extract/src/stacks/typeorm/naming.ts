// TypeORM's naming strategies: its own, the common snake-case one, and a project's.
import { constant, dottedName, stringOf, summaryOf, type Call, type Evaluator, type Value } from "@x/syntax";
import pluralize from "pluralize";
import { findCalls, findOptions, literalOf, type WrittenOption } from "../../source/options.js";
import { SCRIPT, type Sources } from "../../source/sources.js";
import { nameFrom, type Mapping, type Name } from "../../models/mapping.js";

const snakeCase = (text: string): string =>
  text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
const camelCase = (text: string): string =>
  text
    .replace(/^[A-Z]/, (first) => first.toLowerCase())
    .replace(/[\s_-](\w)/g, (_, next: string) => next.toUpperCase());
const titleCase = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();

/** The methods of a strategy, with the arguments that TypeORM gives them. */
interface Hooks {
  tableName: [className: string, given: string | undefined];
  columnName: [property: string, given: string | undefined, prefixes: string[]];
  joinColumnName: [relation: string, referenced: string];
  joinTableName: [first: string, second: string, property: string, inverseProperty: string];
  joinTableColumnName: [table: string, property: string, column: string];
}
type Strategy = { [Hook in keyof Hooks]: (...args: Hooks[Hook]) => string };

const DEFAULT: Strategy = {
  tableName: (className, given) => given ?? snakeCase(className),
  columnName: (property, given = property, prefixes) =>
    prefixes.length > 0 ? camelCase(prefixes.join("_")) + titleCase(given) : given,
  joinColumnName: (relation, referenced) => camelCase(`${relation}_${referenced}`),
  joinTableName: (first, second, property) => snakeCase(`${first}_${property.replaceAll(".", "_")}_${second}`),
  joinTableColumnName: (table, _, column) => camelCase(`${table}_${column}`),
};

const SNAKE: Strategy = {
  ...DEFAULT,
  columnName: (property, given, prefixes) => snakeCase([...prefixes, ""].join("_")) + (given ?? snakeCase(property)),
  joinColumnName: (relation, referenced) => snakeCase(`${relation}_${referenced}`),
  joinTableColumnName: (table, _, column) => snakeCase(`${table}_${column}`),
};

const WORD_FUNCTIONS = new Map([
  ["snakeCase", snakeCase],
  ["camelCase", camelCase],
  ["titleCase", titleCase],
  ["pluralize", pluralize.plural],
  ["plural", pluralize.plural],
  ["singular", pluralize.singular],
]);

/** The result of a function that strategies build names with. A project's copy of one is taken at its name. */
export function wordFunction({ name, args }: Call): Value | undefined {
  const text = args.length === 1 ? stringOf(args[0]) : undefined;
  const result = text === undefined ? undefined : WORD_FUNCTIONS.get(name)?.(text);
  return result === undefined ? undefined : constant(result);
}

export const CONNECTION_FILE: RegExp = new RegExp(`${SCRIPT.source}|ormconfig\\.json$`);

export interface Naming {
  /** What the connection puts before every table's name. */
  prefix: Name;
  name<Hook extends keyof Hooks>(hook: Hook, ...args: Hooks[Hook]): Name;
}

const argumentValue = (arg: string | string[] | undefined): Value =>
  Array.isArray(arg) ? { kind: "list", items: arg.map(constant), open: false } : constant(arg);

/** Finds the naming that applies to the entities in a file, from the connection options nearest to it. */
export function namingFinder(sources: Sources, evaluator: Evaluator, mapping: Mapping): (file: string) => Naming {
  const settings = (key: string): WrittenOption[] =>
    findOptions(sources, CONNECTION_FILE, key).filter(
      ({ value }) => value.kind !== "literal" || value.value !== undefined,
    );
  const [prefixes, strategies] = [settings("entityPrefix"), settings("namingStrategy")];
  const connections = [
    ...prefixes,
    ...strategies,
    ...findCalls(sources, SCRIPT, "DataSource|forRoot(?:Async)?", /new DataSource\(|TypeOrmModule\.forRoot/),
  ];

  return (entityFile) => {
    const near = sources.closest(connections, entityFile);
    const nearest = (options: WrittenOption[]): WrittenOption | undefined =>
      near.flatMap((found) => options.filter((option) => option === found))[0];
    const prefixSetting = nearest(prefixes);
    const written = prefixSetting ? literalOf(prefixSetting) : "";
    const prefixText = typeof written === "string" ? written : undefined;
    const prefix =
      prefixSetting && prefixText === undefined
        ? mapping.guess("", "entityPrefix is set at run time", { file: prefixSetting.file, line: prefixSetting.line })
        : { text: prefixText ?? "" };
    const setting = nearest(strategies);
    if (!setting) return { prefix, name: (hook, ...args) => ({ text: DEFAULT[hook](...args) }) };

    const { file, line, value } = setting;
    const className = (value.kind === "new" && dottedName(value.callee)) || "";
    const source = evaluator.project.file(file);
    const declared = source && evaluator.evaluate({ kind: "name", name: className }, source);
    const strategy = declared?.kind === "type" ? declared.declaration : undefined;
    const library = declared?.kind === "type" ? evaluator.superclass(declared) : declared;
    const libraryName = library?.kind === "opaque" ? library.name : "";
    const base = /snake/i.test(libraryName + className) && libraryName !== "DefaultNamingStrategy" ? SNAKE : DEFAULT;
    const isKnownBase = libraryName === "SnakeNamingStrategy" || libraryName === "DefaultNamingStrategy";
    return {
      prefix,
      name(hook, ...args) {
        const method = strategy?.methods.find(({ name }) => name === hook);
        const result = method && stringOf(evaluator.call(evaluator.functionValue(method), args.map(argumentValue)));
        if (result !== undefined) return { text: result };
        const text = (method && [...summaryOf(method).names].some((name) => /snake/i.test(name)) ? SNAKE : base)[hook](
          ...args,
        );
        return !method && isKnownBase
          ? nameFrom(text)
          : mapping.guess(text, "the naming strategy could not be followed", { file, line });
      },
    };
  };
}
