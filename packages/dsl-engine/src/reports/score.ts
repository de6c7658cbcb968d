import { lists } from "../collections/index.js";
import { nameSome } from "../findings/index.js";
import { GUARDED_SECTIONS, isGuarded, type Catalog } from "../model/catalog.js";
import type { Team } from "../project/team.js";

export interface ScoreDimension {
  id: string;
  label: string;
  /** How many of the `total` checks pass. */
  score: number;
  total: number;
  percent: number;
  weight: number;
  recommendations: string[];
}

export interface Score {
  /** From 0 to 100. */
  overall: number;
  dimensions: ScoreDimension[];
}

/** What is checked, and whether it passes. */
type Outcome = readonly [subject: string, passes: boolean];

interface Dimension {
  id: string;
  label: string;
  weight: number;
  /** Followed by the subjects that fail. */
  advice: string;
  measure(catalog: Catalog): Outcome[];
}

const EXPECTED_FIELDS = [
  ["agents", ["responsibilities", "constraints", "rules"]],
  ["tasks", ["description", "responsibilities", "execution_steps", "completion_criteria"]],
  ["artifacts", ["description", "visibility"]],
  ["tools", ["description", "commands"]],
  ["workflow", ["description", "trigger", "entry_conditions"]],
  ["guardrails", ["rationale", "tags"]],
] as const;

function filledFields(catalog: Catalog): Outcome[] {
  return EXPECTED_FIELDS.flatMap(([section, fields]) =>
    [...catalog[section]].flatMap(([id, entity]) =>
      fields.map((field): Outcome => {
        const value = (entity as Partial<Record<typeof field, string | unknown[]>>)[field];
        return [`${section}.${id}.${field}`, Boolean(value?.length)];
      }),
    ),
  );
}

/** An agent and an artifact are compared only where the artifact names agents at all. */
function mirroredLinks({ agents, tools, artifacts }: Catalog): Outcome[] {
  const artifactLinks = (agent: string, ids: string[], mayOnlyRead: boolean): Outcome[] =>
    ids.flatMap((id): Outcome[] => {
      const { producers = [], editors = [], consumers = [] } = artifacts.get(id) ?? {};
      if (producers.length + editors.length + consumers.length === 0) return [];
      const mirrored = lists(producers, agent) || lists(editors, agent) || (mayOnlyRead && lists(consumers, agent));
      return [[`${agent} in artifacts.${id}`, mirrored]];
    });
  return [
    ...[...agents].flatMap(([id, agent]) => [
      ...agent.can_execute_tools.map((tool): Outcome => [
        `${id} in tools.${tool}`,
        lists(tools.get(tool)?.invokable_by ?? [], id),
      ]),
      ...artifactLinks(id, agent.can_write_artifacts, false),
      ...artifactLinks(id, agent.can_read_artifacts, true),
    ]),
    ...[...tools].flatMap(([id, tool]) =>
      tool.invokable_by.map((agent): Outcome => [
        `${id} in agents.${agent}`,
        lists(agents.get(agent)?.can_execute_tools ?? [], id),
      ]),
    ),
  ];
}

function resolvedScopes(catalog: Catalog): Outcome[] {
  return [...catalog.guardrails].flatMap(([id, { scope }]) =>
    [...GUARDED_SECTIONS, "workflows" as const].flatMap((key) =>
      (scope[key] ?? []).map((name): Outcome => [
        `${name} in guardrails.${id}`,
        catalog[key === "workflows" ? "workflow" : key].has(name),
      ]),
    ),
  );
}

const SHARED: Dimension[] = [
  {
    id: "artifact-validation-coverage",
    label: "Artifact validation coverage",
    weight: 3,
    advice: "Give `required_validations` to",
    measure: ({ artifacts }) => [...artifacts].map(([id, artifact]) => [id, artifact.required_validations.length > 0]),
  },
  {
    id: "task-validation-coverage",
    label: "Task validation coverage",
    weight: 3,
    advice: "Give `validations` to",
    measure: ({ tasks }) => [...tasks].map(([id, task]) => [id, task.validations.length > 0]),
  },
  {
    id: "guardrail-policy-coverage",
    label: "Guardrail policy coverage",
    weight: 2,
    advice: "Add a policy rule for",
    measure: (catalog) => [...catalog.guardrails.keys()].map((id) => [id, catalog.policiesNaming(id).length > 0]),
  },
  {
    id: "workflow-validation-integration",
    label: "Workflow validation integration",
    weight: 3,
    advice: "Have a task or a workflow step run",
    measure: (catalog) =>
      [...catalog.validations].filter(([, { blocking }]) => blocking).map(([id]) => [id, catalog.isWired(id)]),
  },
  { id: "schema-completeness", label: "Schema completeness", weight: 1, advice: "Fill in", measure: filledFields },
];

const BIDIRECTIONALITY: Dimension = {
  id: "cross-reference-bidirectionality",
  label: "Cross-reference bidirectionality",
  weight: 2,
  advice: "Complete the link by listing",
  measure: mirroredLinks,
};

const SCOPE_RESOLUTION: Dimension = {
  id: "guardrail-scope-resolution",
  label: "Guardrail scope resolution",
  weight: 2,
  advice: "Correct or remove",
  measure: resolvedScopes,
};

const ENTITY_COVERAGE: Dimension = {
  id: "entity-guardrail-coverage",
  label: "Entity guardrail coverage",
  weight: 1,
  advice: "Put a guardrail on",
  measure: (catalog) =>
    GUARDED_SECTIONS.flatMap((section) =>
      [...catalog[section].keys()].map((id): Outcome => [`${section}.${id}`, isGuarded(catalog, section, id)]),
    ),
};

const NAMES_PER_RECOMMENDATION = 10;

export function scoreTeam({ catalog, config }: Team): Score {
  const chosen = [
    ...SHARED,
    ...(config.compat ? [SCOPE_RESOLUTION, ENTITY_COVERAGE] : [BIDIRECTIONALITY, SCOPE_RESOLUTION]),
  ];
  const dimensions = chosen.map((dimension): ScoreDimension => {
    const { id, label, weight, advice } = dimension;
    const outcomes = dimension.measure(catalog);
    const failing = outcomes.filter(([, passes]) => !passes).map(([subject]) => subject);
    const total = outcomes.length;
    const score = total - failing.length;
    const percent = total === 0 ? 100 : Math.round((100 * score) / total);
    const recommendations = failing.length > 0 ? [`${advice} ${nameSome(failing, NAMES_PER_RECOMMENDATION)}.`] : [];
    return { id, label, score, total, percent, weight, recommendations };
  });
  const sum = (term: (dimension: ScoreDimension) => number): number =>
    dimensions.reduce((total, each) => total + term(each), 0);
  return {
    overall: Math.round(sum(({ percent, weight }) => percent * weight) / sum(({ weight }) => weight)),
    dimensions,
  };
}
