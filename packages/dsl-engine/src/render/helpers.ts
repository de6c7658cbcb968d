import { lazy } from "@x/core/collections";
import { isRecord } from "@x/core/json";
import { groupByEach, lookUp } from "../collections/index.js";
import { payloadFields, samplePayload } from "../model/json-schema.js";
import type { Team } from "../project/team.js";
import { overviewFlowchart } from "./diagrams/flowchart.js";
import { sequenceDiagram } from "./diagrams/sequence.js";
import { guardrailCoverageMatrix, overviewTables, taskGuardrailMatrix } from "./tables.js";
import { guardrailEnforcement } from "./enforcement.js";
import { yamlBlock } from "../compat/yaml-block.js";

/** Takes the template's arguments, and the options that Handlebars adds after them. */
export type Helper = (
  args: unknown[],
  call: { hash: Record<string, unknown>; root: Record<string, unknown> },
) => unknown;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const membersOf = (value: unknown): object => (typeof value === "object" && value !== null ? value : {});
const fieldOf = (item: unknown, field: unknown): unknown => (isRecord(item) ? lookUp(item, String(field)) : undefined);
const json = (value: unknown): string => JSON.stringify(value, null, 2) ?? "";
/** JavaScript's own comparison, which also orders two strings. */
const compare =
  (holds: (a: number, b: number) => boolean): Helper =>
  ([a, b]) =>
    holds(a as number, b as number);

function payloadOf(type: unknown): unknown {
  const [example, schema] = [fieldOf(type, "example"), fieldOf(type, "schema")];
  return isRecord(example) ? example : samplePayload(isRecord(schema) ? schema : {});
}

function envelopeOf(type: unknown, id: unknown): object {
  if (!isRecord(type)) return {};
  const tags = ["target_agent", "workflow_phase"].filter((key) => type[key]).map((key) => [key, type[key]] as const);
  const name = id ?? type.id;
  return {
    ...(name ? { type: name } : {}),
    version: type.version,
    payload: payloadOf(type),
    ...(tags.length > 0 && { $tags: Object.fromEntries(tags) }),
  };
}

const DATA_HELPERS: Record<string, Helper> = {
  eq: ([a, b]) => a === b,
  gt: compare((a, b) => a > b),
  gte: compare((a, b) => a >= b),
  lt: compare((a, b) => a < b),
  not: ([value]) => !value,
  and: (values) => values.every(Boolean),
  or: (values) => values.some(Boolean),
  inc: ([value]) => Number(value) + 1,
  coalesce: (values) =>
    values.find((value) => value !== undefined && value !== null && value !== false && value !== ""),
  notEmpty: ([value]) => Object.keys(membersOf(value)).length > 0,
  size: ([value]) => Object.keys(membersOf(value)).length,
  keys: ([value]) => Object.keys(membersOf(value)),
  values: ([value]): unknown[] => Object.values(membersOf(value)),
  join: ([list, separator]) => listOf(list).join(typeof separator === "string" ? separator : ", "),
  contains: ([list, value]) => listOf(list).includes(value),
  filterByField: ([list, field, value]) => listOf(list).filter((item) => fieldOf(item, field) === value),
  groupBy: ([list, field]) => {
    const groups = groupByEach(listOf(list).entries(), ([, item]) => [String(fieldOf(item, field))]);
    return Object.fromEntries([...groups].map(([key, entries]) => [key, entries.map(([, item]) => item)]));
  },
  jsonBlock: ([value]) => json(value),
  json: ([value]) => json(value),
  expand: ([text], { hash }) =>
    typeof text === "string"
      ? text.replace(/\{\{(\w+)\}\}/g, (placeholder, key: string) =>
          Object.hasOwn(hash, key) ? String(hash[key]) : placeholder,
        )
      : "",
  lookupPayloadFields: ([schema]) => payloadFields(isRecord(schema) ? schema : {}),
  handoffPayload: ([type]) => payloadOf(type),
  handoffEnvelope: ([type], { hash }) => envelopeOf(type, hash.id),
  // The built-in one would print, which a library must not.
  log: () => "",
};

export function createHelpers(team: Team): Record<string, Helper> {
  const { catalog } = team;
  const { compat } = team.config;
  const enforcement = lazy(() => guardrailEnforcement(team) ?? []);
  return {
    ...DATA_HELPERS,
    yamlBlock: ([value]) => yamlBlock(value, compat),
    yamlFrontmatter: ([value]) => `---\n${yamlBlock(value, compat)}\n---\n`,
    sequenceDiagram: ([id], { root }) =>
      sequenceDiagram(catalog, typeof id === "string" ? id : String(fieldOf(root.workflow, "id")), compat),
    overviewFlowchart: () => (compat ? overviewTables(catalog) : overviewFlowchart(catalog)),
    guardrailCoverageMatrix: () => guardrailCoverageMatrix(enforcement()),
    taskGuardrailMatrix: () => taskGuardrailMatrix(catalog, enforcement()),
  };
}
