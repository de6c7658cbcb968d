import { memoize } from "@x/core/collections";
import { schemaProblems, type SchemaProblem, type SchemaValidator } from "@x/core/json";
import { Ajv, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import type { JsonSchema } from "./dsl.js";

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strict: false,
  strictNumbers: true,
  logger: false,
  ownProperties: true,
  // Inlined references repeat their `$id`, and two handoff types may share one.
  addUsedSchema: false,
  validateSchema: false,
};

export interface SchemaCompiler {
  /** Why the schema cannot be used, by the rules of the draft that it names. */
  faultsOf(schema: JsonSchema): SchemaProblem[];
  /** How the value breaks the schema. Throws when the schema cannot be compiled. */
  check(schema: JsonSchema, value: unknown): SchemaProblem[];
}

/** Checks values against users' schemas. Import this file on demand: ajv is slow to load. */
export function createSchemaCompiler(): SchemaCompiler {
  const engine = memoize((draft: string | undefined) => {
    const ajv =
      draft === "2020-12" ? new Ajv2020(OPTIONS) : draft === "2019-09" ? new Ajv2019(OPTIONS) : new Ajv(OPTIONS);
    formats.default(ajv);
    return ajv;
  });
  const engineFor = ({ $schema }: JsonSchema): ReturnType<typeof engine> =>
    engine(/2020-12|2019-09/.exec(typeof $schema === "string" ? $schema : "")?.[0]);
  const compile = memoize((schema: JsonSchema) => {
    // With `$async` the validator would return a promise, which reads as a pass.
    const { $schema: _draft, $async: _async, ...body } = schema;
    return engineFor(schema).compile(body) as SchemaValidator;
  });

  return {
    check: (schema, value) => schemaProblems(compile(schema), value),
    faultsOf(schema) {
      const ajv = engineFor(schema);
      const meta = ajv.defaultMeta();
      const validate = typeof meta === "string" ? ajv.getSchema(meta) : undefined;
      return validate ? schemaProblems(validate as SchemaValidator, schema) : [];
    },
  };
}

/** Loads the compiler on first use, since most runs never need it. */
export type CompilerLoader = () => Promise<SchemaCompiler>;
