import { memoize, unique } from "@x/core/collections";
import { lists } from "../collections/index.js";
import type { Catalog, GuardedSection, Section } from "../model/catalog.js";
import type { JsonSchema, Task } from "../model/dsl.js";
import { flatten, payloadFields, type PayloadField } from "../model/json-schema.js";
import { activePolicy, rulesByGuardrail } from "../project/active-policy.js";
import type { Team } from "../project/team.js";

export type WithId<T> = T & { id: string };

/** What contexts are assembled from. */
export interface Relations {
  team: Team;
  catalog: Catalog;
  /** The known entities among the ids, as a map in that order. */
  pick(section: Section, ids: Iterable<string | undefined>): Record<string, unknown>;
  tasks(ids: readonly string[]): WithId<Task>[];
  guardrails(section: GuardedSection, id: string): object[];
  validations(ids: readonly string[]): object[];
  /** A handoff type's flattened schema and its fields. */
  payload(id: string | undefined): { resolvedSchema: JsonSchema; fields: PayloadField[] } | undefined;
}

export function createRelations(team: Team): Relations {
  const { catalog } = team;
  const rules = rulesByGuardrail(
    team.settings.activePolicy ? [activePolicy(team)] : catalog.guardrail_policies.values(),
  );
  return {
    team,
    catalog,
    pick: (section, ids) =>
      Object.fromEntries(
        unique(ids)
          .filter((id) => catalog[section].has(id))
          .map((id) => [id, catalog[section].get(id)]),
      ),
    tasks: (ids) =>
      ids.flatMap((id) => {
        const task = catalog.tasks.get(id);
        return task ? { ...task, id } : [];
      }),
    guardrails(section, id) {
      const named = catalog[section].get(id)?.guardrails ?? [];
      const scoping = catalog.guardrailsScoping[section](id);
      return unique([...named, ...scoping]).flatMap((name) => {
        const guardrail = catalog.guardrails.get(name);
        if (!guardrail) return [];
        const { description, rationale, tags } = guardrail;
        const source = !lists(named, name) ? "scope" : lists(scoping, name) ? "both" : "entity";
        const { severity, action } = rules.get(name) ?? {};
        return { guardrail_id: name, description, rationale, tags, source, severity, action };
      });
    },
    validations: (ids) =>
      ids.flatMap((id) => {
        const validation = catalog.validations.get(id);
        if (!validation) return [];
        const { kind, target_artifact, executor_type, blocking, produces_evidence } = validation;
        return { validation_id: id, kind, target_artifact, executor_type, blocking, produces_evidence };
      }),
    payload: memoize((id) => {
      const schema = id === undefined ? undefined : catalog.handoff_types.get(id)?.schema;
      return schema && { resolvedSchema: flatten(schema), fields: payloadFields(schema) };
    }),
  };
}
