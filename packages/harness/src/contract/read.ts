import { uniqueBy } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { jsonPosition, parseJson, schemaProblems, type SchemaProblem } from "@x/core/json";
import { positionFinder } from "@x/core/text";
import { visit } from "jsonc-parser";
import type { Feature } from "../store/feature.js";
import { readIfPresent, sortedKeys } from "../store/json-file.js";
import validateContract from "../generated/harness-contract.js";
import { hashOf } from "../hash.js";
import { finding, type Finding } from "../rules.js";
import type { Contract, Criterion } from "./model.js";

type Place = Pick<Finding, "file" | "line" | "column" | "criterion">;

export interface ContractSource {
  contract: Contract;
  criteria: Criterion[];
  /** Where a key stands in the file. */
  placeOfKey(...path: string[]): Place;
  /** Where a criterion, or one of its keys, stands in the file. */
  placeOf(criterion: Criterion, ...path: (string | number)[]): Place;
}

export interface SchemaError {
  /** As in `criteria[2].files`. */
  field: string;
  reason: string;
}

/** A contract that cannot be used. */
export class ContractError extends XError {
  constructor(
    code: "invalid-json" | "contract-schema-invalid",
    readonly findings: Finding[],
    readonly errors: SchemaError[] = [],
  ) {
    super(code, findings.map(({ message }) => message).join("; "), findings[0]);
  }
}

function schemaError({ path, keyword, message }: SchemaProblem): SchemaError {
  const [, named = "", stated = message] = /^(?:`(.*?)`|the document) (.*)$/s.exec(message) ?? [];
  const keys = keyword === "required" ? named.split(".") : path;
  const field =
    keys
      .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
      .join("")
      .replace(/^\./, "") || "(root)";
  const reason = (): string => {
    if (keyword === "false schema")
      return "cannot stand beside must_match or must_not_match: split the criterion in two";
    if (field.endsWith(".files") && (keyword === "required" || keyword === "minItems"))
      return "must list the files to match";
    if (keyword !== "pattern") return stated;
    if (field === "contract_mode") return "must be balanced, safe, builder or autopilot";
    return /_files\[|\.paths\[/.test(field)
      ? "must be a glob with no special characters but *, ** and ?"
      : "must not be blank";
  };
  return { field, reason: reason() };
}

/** JSON readers keep the last of two equal keys, and so would drop a criterion's patterns in silence. */
function assertDistinctKeys(text: string, file: string): void {
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key))
        throw new XError("json-invalid", `has the key "${key}" twice in one object`, {
          file,
          ...positionFinder(text)(offset),
        });
      open.at(-1)?.add(key);
    },
  });
}

function parse(text: string, file: string): unknown {
  try {
    const value = parseJson(text, file);
    assertDistinctKeys(text, file);
    return value;
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    const { reason, line, column } = error;
    throw new ContractError("invalid-json", [finding("contract_invalid_json", reason, { file, line, column })]);
  }
}

/** Undefined when the feature has no contract. Throws `ContractError` when it has one that cannot be used. */
export function readContract({ planRoot, contractFile: file }: Feature): ContractSource | undefined {
  const text = readIfPresent(planRoot, file);
  if (text === undefined) return undefined;
  const value = parse(text, file);
  const placeOfKey = (...path: string[]): Place => ({ file, ...jsonPosition(text, path) });

  const problems = uniqueBy(schemaProblems(validateContract, value), (each) => each.message);
  if (problems.length > 0) {
    const findings = problems.map((problem) => {
      const { field, reason } = schemaError(problem);
      return finding("contract_schema_invalid", `${field} ${reason}`, {
        ...placeOfKey(...problem.path),
        hint: problem.hint,
      });
    });
    throw new ContractError("contract-schema-invalid", findings, problems.map(schemaError));
  }
  const contract = value as Contract;
  const criteria = contract.criteria ?? [];
  return {
    contract,
    criteria,
    placeOfKey,
    placeOf: (criterion, ...path) => ({
      ...placeOfKey("criteria", ...[criteria.indexOf(criterion), ...(path.length > 0 ? path : ["id"])].map(String)),
      criterion: criterion.id,
    }),
  };
}

/** Identifies the criteria that a check ran, whatever their layout in the file. */
export function criteriaDigest(criteria: readonly Criterion[]): string {
  return `sha256:${hashOf("sha256", JSON.stringify(criteria, sortedKeys))}`;
}
