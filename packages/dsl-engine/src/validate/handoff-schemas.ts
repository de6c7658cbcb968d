import { isRecord, schemaProblems, type SchemaProblem } from "@x/core/json";
import { didYouMean, formatPath, reasonOf, type Finding } from "../findings/index.js";
import validateDraft07 from "../generated/draft-07.js";
import type { Catalog } from "../model/catalog.js";
import type { JsonSchema } from "../model/dsl.js";
import { flatten, propertiesOf, requiredOf } from "../model/json-schema.js";
import type { CompilerLoader } from "../model/schema-compiler.js";
import { nodeAt, type Node, type Path } from "../yaml/node.js";
import { typedPath } from "../schema/explain.js";

/** A schema's own keywords and those of its `allOf` parts, each with its real path. */
function* partsOf(schema: JsonSchema, at: Path): Generator<[JsonSchema, Path]> {
  for (const [index, part] of (Array.isArray(schema.allOf) ? schema.allOf : []).entries())
    if (isRecord(part)) yield* partsOf(part, [...at, "allOf", index]);
  yield [schema, at];
}

/**
 * Required names with no property, and enums with no value. `at` leads through `allOf` to the written value, while the
 * reported path is that of the flattened schema. With `nested`, objects and lists inside are searched too.
 */
export function* payloadFindings(schema: JsonSchema, at: Path, nested: boolean, shown: Path = at): Generator<Finding> {
  const flat = flatten(schema);
  const properties = propertiesOf(flat);
  const parts = [...partsOf(schema, at)];
  const report = (path: Path): string => (nested ? path.join(".") : formatPath(path));
  for (const [index, name] of isRecord(flat.properties) ? requiredOf(flat).entries() : []) {
    if (typeof name !== "string" || Object.hasOwn(properties, name)) continue;
    const [part = schema, partAt = at] = parts.find(([each]) => requiredOf(each).includes(name)) ?? [];
    yield {
      rule: "schema-required-not-in-properties",
      at: [...partAt, "required", requiredOf(part).indexOf(name)],
      path: report([...shown, "required", index]),
      fault: "shared",
      message: `\`${name}\` is required but is not among the properties`,
      hint: didYouMean(name, Object.keys(properties)) ?? "Describe it under `properties`.",
    };
  }
  for (const name of Object.keys(properties)) {
    const [part = schema, partAt = at] = parts.findLast(([each]) => Object.hasOwn(propertiesOf(each), name)) ?? [];
    const property = propertiesOf(part)[name];
    if (!isRecord(property)) continue;
    const propertyAt = [...partAt, "properties", name];
    const propertyShown = [...shown, "properties", name];
    if (Array.isArray(property.enum) && property.enum.length === 0) {
      yield {
        rule: "schema-empty-enum",
        at: [...propertyAt, "enum"],
        path: report(nested ? [...propertyShown, "enum"] : propertyShown),
        fault: "shared",
        message: `the enum of \`${name}\` is empty, so no value can pass`,
        hint: "List its values, or remove `enum`.",
      };
    }
    if (!nested) continue;
    yield* payloadFindings(property, propertyAt, nested, propertyShown);
    if (isRecord(property.items))
      yield* payloadFindings(property.items, [...propertyAt, "items"], nested, [...propertyShown, "items"]);
  }
}

/** The meta-schema lets any text through as a `pattern`, but a validator cannot be built from it. */
function* patternProblems(schema: unknown, path: string[]): Generator<SchemaProblem> {
  if (typeof schema !== "object" || schema === null) return;
  for (const [key, value] of Object.entries(schema)) {
    const isData = path.at(-1) !== "properties" && ["const", "default", "enum", "example", "examples"].includes(key);
    if (isData) continue;
    if (key !== "pattern" || typeof value !== "string") yield* patternProblems(value, [...path, key]);
    else {
      try {
        RegExp(value, "u");
      } catch (error) {
        yield { path: [...path, key], keyword: key, message: reasonOf(error) };
      }
    }
  }
}

export async function checkHandoffSchemas(catalog: Catalog, root: Node, schemas: CompilerLoader): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [id, { schema }] of catalog.handoff_types) {
    const at = ["handoff_types", id, "schema"];
    findings.push(...payloadFindings(schema, at, false));
    const isNewerDraft = typeof schema.$schema === "string" && /20\d\d-\d\d/.test(schema.$schema);
    const problems = isNewerDraft ? (await schemas()).faultsOf(schema) : schemaProblems(validateDraft07, schema);
    const all = [...problems, ...patternProblems(schema, [])];
    // A keyword that may hold a schema or a list fails both ways; the deeper problem is the real one.
    const parents = new Set(all.flatMap(({ path }) => path.map((_, length) => path.slice(0, length).join("/"))));
    for (const { path, message, hint } of all.filter((problem) => !parents.has(problem.path.join("/")))) {
      findings.push({
        rule: "invalid-handoff-schema",
        at: [...at, ...typedPath(nodeAt(root, at), path)],
        path: [formatPath(at), ...path].join("/"),
        fault: "shared",
        message: `the schema of \`${id}\` is not valid JSON Schema: ${message}`,
        hint,
      });
    }
  }
  return findings;
}
