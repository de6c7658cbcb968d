import { lists, lookUp } from "../collections/index.js";
import { didYouMean, type Finding } from "../findings/index.js";
import type { Path } from "../yaml/node.js";
import type { Catalog, Section } from "./catalog.js";

export type IdKind = Section | "order" | "imports";

const NOUNS: Record<IdKind, string> = {
  agents: "an agent",
  tasks: "a task",
  artifacts: "an artifact",
  tools: "a tool",
  validations: "a validation",
  handoff_types: "a handoff type",
  workflow: "a workflow",
  policies: "a policy",
  guardrails: "a guardrail",
  guardrail_policies: "a guardrail policy",
  order: "in `system.default_workflow_order`",
  imports: "an imported team",
};

export interface UnknownId extends Pick<Finding, "at" | "message" | "hint"> {
  id: string;
  fault: "unknown-id";
}

function idsOf(catalog: Catalog, kind: IdKind): Iterable<string> {
  if (kind === "order") return catalog.dsl.system.default_workflow_order;
  return kind === "imports" ? Object.keys(catalog.dsl.imports ?? {}) : catalog[kind].keys();
}

export function isKnownId(catalog: Catalog, kind: IdKind, id: string): boolean {
  if (kind === "order") return lists(catalog.dsl.system.default_workflow_order, id);
  return kind === "imports" ? lookUp(catalog.dsl.imports, id) !== undefined : catalog[kind].has(id);
}

export function describeUnknownId(catalog: Catalog, kind: IdKind, id: string): { message: string; hint: string } {
  const remedy =
    kind === "order" ? "Add it there, or correct the id." : `Define it under \`${kind}\`, or correct the id.`;
  return { message: `\`${id}\` is not ${NOUNS[kind]}`, hint: didYouMean(id, idsOf(catalog, kind)) ?? remedy };
}

/** Those of a field's ids, be it one or a list, that name nothing of the kind. */
export function unknownIds(
  catalog: Catalog,
  kind: IdKind,
  field: string | string[] | undefined,
  at: Path,
): UnknownId[] {
  const unknown: UnknownId[] = [];
  for (const [index, id] of (typeof field === "string" ? [field] : (field ?? [])).entries()) {
    if (isKnownId(catalog, kind, id)) continue;
    const place = typeof field === "string" ? at : [...at, index];
    unknown.push({ id, at: place, fault: "unknown-id", ...describeUnknownId(catalog, kind, id) });
  }
  return unknown;
}

export const KEBAB_CASE: RegExp = /^[a-z][a-z\d]*(-[a-z\d]+)*$/;
