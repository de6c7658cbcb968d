import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from "jsonc-parser";
import { XError } from "./errors.js";
import { closestWord } from "./suggest.js";
import { positionFinder, readText, type Position } from "./text.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses JSON, or throws `json-invalid` with the position. `lenient` allows comments and trailing commas. */
export function parseJson(text: string, file: string, { lenient = false }: { lenient?: boolean } = {}): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const errors: ParseError[] = [];
    let value: unknown;
    try {
      const tree = parseTree(text, errors, { allowTrailingComma: lenient, disallowComments: !lenient });
      // The tree keeps `__proto__` as a key; the clone gives its objects their usual prototype.
      if (tree && errors.length === 0) value = structuredClone(getNodeValue(tree));
    } catch {
      throw new XError("json-invalid", "is not valid JSON: nested too deeply", { file, cause });
    }
    const [first] = errors;
    if (lenient && !first) return value;
    const words =
      first &&
      printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
    const reason = text.trim() === "" ? "it is empty" : (words ?? "syntax error");
    const position = first && positionFinder(text)(first.offset);
    throw new XError("json-invalid", `is not valid JSON: ${reason}`, {
      file,
      ...position,
      hint: "Correct the JSON at that position.",
      cause,
    });
  }
}

/** Where the value at `path`, or else its nearest ancestor, stands in JSON text. */
export function jsonPosition(text: string, path: readonly string[]): Position {
  let node: Node | undefined;
  try {
    node = parseTree(text, [], { allowTrailingComma: true });
  } catch {
    // It is nested too deeply for anything but its start to be found.
  }
  for (const key of path) {
    const child = node && findNodeAtLocation(node, [node.type === "array" ? Number(key) : key]);
    if (!child) break;
    node = child;
  }
  return positionFinder(text)((node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0);
}

interface ValidatorError {
  keyword: string;
  instancePath: string;
  params: Record<string, unknown>;
  message?: string;
  data?: unknown;
  parentSchema?: { properties?: object };
}

/** A validator that ajv compiled at build time. */
export interface SchemaValidator {
  (value: unknown): boolean;
  errors?: ValidatorError[] | null;
}

export interface SchemaProblem {
  /** The keys that lead to the offending value. */
  path: string[];
  /** The JSON Schema keyword that failed. */
  keyword: string;
  message: string;
  hint?: string;
}

function describe({ keyword, instancePath, params, message, data, parentSchema }: ValidatorError): SchemaProblem {
  const path = instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const named = (keys: string[]): string => (keys.length > 0 ? `\`${keys.join(".")}\`` : "the document");
  const suggest = (word: unknown, known: string[]): string | undefined => {
    const near = typeof word === "string" ? closestWord(word, known) : undefined;
    return near && `Did you mean \`${near}\`?`;
  };
  if (keyword === "additionalProperties") {
    const keys = [...path, String(params.additionalProperty)];
    const known = Object.keys(parentSchema?.properties ?? {});
    const hint = suggest(params.additionalProperty, known) ?? `Known keys: ${known.join(", ")}.`;
    return { path: keys, keyword, message: `${named(keys)} is not a known key`, hint };
  }
  if (keyword === "required")
    return { path, keyword, message: `${named([...path, String(params.missingProperty)])} is required` };
  if (keyword === "enum" && Array.isArray(params.allowedValues)) {
    const allowed = params.allowedValues.map(String);
    return {
      path,
      keyword,
      message: `${named(path)} must be one of ${allowed.join(", ")}, not ${JSON.stringify(data)}`,
      hint: suggest(data, allowed),
    };
  }
  return { path, keyword, message: `${named(path)} ${message ?? "is not valid"}` };
}

/** Every way in which the value breaks the schema, in plain words. */
export function schemaProblems(validate: SchemaValidator, value: unknown): SchemaProblem[] {
  if (validate(value)) return [];
  const errors = validate.errors ?? [];
  // The validator would otherwise keep the caller's data alive.
  validate.errors = null;
  // These only repeat that one of their parts failed, and that part has an error of its own.
  const specific = errors.filter(({ keyword }) => !["if", "anyOf", "propertyNames"].includes(keyword));
  return (specific.length > 0 ? specific : errors).map(describe);
}

/** Throws an error with the given code unless the value fits the schema. `text` is the JSON that it came from. */
export function assertSchema(
  validate: SchemaValidator,
  value: unknown,
  source: { code: string; file?: string; text?: string },
): void {
  const problems = schemaProblems(validate, value);
  const [first] = problems;
  if (!first) return;
  const messages = [...new Set(problems.map(({ message }) => message))];
  const more = messages.length > 5 ? `; and ${messages.length - 5} more` : "";
  throw new XError(source.code, messages.slice(0, 5).join("; ") + more, {
    file: source.file,
    ...(source.text === undefined ? {} : jsonPosition(source.text, first.path)),
    hint: problems.find(({ hint }) => hint)?.hint,
  });
}

/**
 * Reads `file`, or else `<tool>.config.json` in the root if there is one. Comments and trailing commas are allowed.
 * The result fits the schema, so the caller may assert its type.
 */
export function readConfig(options: { root: string; tool: string; file?: string; validate: SchemaValidator }): unknown {
  const file = options.file ?? `${options.tool}.config.json`;
  const path = resolve(options.root, file);
  if (options.file === undefined && !existsSync(path)) return undefined;
  return parseConfig(readText(path, file), file, options.validate);
}

/** The same, for a file that the caller has read. */
export function parseConfig(text: string, file: string, validate: SchemaValidator): unknown {
  const value = parseJson(text, file, { lenient: true });
  assertSchema(validate, value, { code: "config-invalid", file, text });
  return value;
}
