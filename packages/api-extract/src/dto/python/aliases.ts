import { Evaluator, constant, stringOf, type Project, type TypeDeclaration, type Value } from "@x/syntax";
import { modelSetting } from "./config.js";

/** Undefined when the name that it gives cannot be worked out. */
export type AliasGenerator = (name: string) => string | undefined;

export interface AliasGenerators {
  input: AliasGenerator;
  output: AliasGenerator;
}

const unchanged: AliasGenerator = (name) => name;

function toPascal(name: string): string {
  const titled = name.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
  return titled.replace(/(?<=[\dA-Za-z])_(?=[\dA-Z])/g, "");
}

/** A name that is in camel case already is left alone. */
function toCamel(name: string): string {
  if (/^[a-z][A-Za-z\d]*$/.test(name) && !/\d[a-z]/.test(name)) return name;
  return toPascal(name).replace(/^_*[A-Z]/, (start) => start.toLowerCase());
}

const toSnake = (name: string): string =>
  name.replace(/(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)/g, "_").toLowerCase();
const camelize = (name: string): string =>
  name.replace(/(?<=[^_])_+([^_])/g, (_, letter: string) => letter.toUpperCase());

const LIBRARY_GENERATORS: [RegExp, AliasGenerator][] = [
  [/^pydantic.*\.to_camel$/, toCamel],
  [/^pydantic.*\.to_pascal$/, toPascal],
  [/^pydantic.*\.to_snake$/, toSnake],
  [/^humps.*\.(camelize|case)$|\.(camelcase|snake2camel)$/, camelize],
];

function libraryGenerator(value: Value): AliasGenerator | undefined {
  const name = value.kind === "opaque" ? `${value.module}.${value.path}` : "";
  return LIBRARY_GENERATORS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Finds the alias generator of a Pydantic model. One that the project wrote is run on each name. */
export function aliasGenerators(project: Project): (model: TypeDeclaration) => AliasGenerators {
  const evaluator = new Evaluator(project, {
    lazy: true,
    onCall({ callee, args }) {
      const name = args.length === 1 ? stringOf(args[0]) : undefined;
      const alias = name === undefined ? undefined : libraryGenerator(callee)?.(name);
      return alias === undefined ? undefined : constant(alias);
    },
  });

  const generatorOf = (value: Value | undefined): AliasGenerator => {
    if (!value || value.kind === "literal") return unchanged;
    if (value.kind !== "function") return libraryGenerator(value) ?? (() => undefined);
    return (name) => stringOf(evaluator.afresh(() => evaluator.call(value, [constant(name)])));
  };

  return (model) => {
    const setting = modelSetting(evaluator, model, "alias_generator");
    const pair = setting?.kind === "opaque" && setting.call?.name === "AliasGenerator" ? setting.call : undefined;
    const both = pair ? (pair.named.get("alias") ?? pair.args[0]) : setting;
    return {
      input: generatorOf(pair?.named.get("validation_alias") ?? both),
      output: generatorOf(pair?.named.get("serialization_alias") ?? both),
    };
  };
}
