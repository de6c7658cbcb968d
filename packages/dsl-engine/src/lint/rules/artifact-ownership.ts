import { excludes, lists } from "../../collections/index.js";
import type { Artifact } from "../../model/dsl.js";
import { addTo } from "../../validate/permissions.js";
import type { LintRule } from "./rule.js";

const OWNERSHIP_FIELDS = ["owner", "producers", "editors", "consumers"] as const;

const usedFields = (artifact: Artifact): string[] => OWNERSHIP_FIELDS.filter((field) => artifact[field]?.length);

export const artifactOwnership: LintRule = function* ({ catalog }) {
  const rule = "artifact-ownership";
  for (const { task, step, at } of catalog.executionSteps) {
    const agent = task.target_agent;
    const written = catalog.artifacts.get(step.produces_artifact ?? "");
    if (written && excludes([...written.producers, ...written.editors], agent)) {
      const message = `\`${agent}\` writes \`${step.produces_artifact}\` but is not among its producers or editors`;
      yield { rule, at: [...at, "produces_artifact"], path: 3, message, hint: "Add the agent to one of those lists." };
    }
    const read = catalog.artifacts.get(step.reads_artifact ?? "");
    if (
      read &&
      usedFields(read).length > 0 &&
      ![...read.consumers, ...read.producers, ...read.editors].includes(agent)
    ) {
      const message = `\`${agent}\` reads \`${step.reads_artifact}\` but is not among its consumers, producers or editors`;
      yield { rule, at: [...at, "reads_artifact"], path: 3, message, hint: "Add the agent to one of those lists." };
    }
  }
};

export const artifactOwnershipConsistency: LintRule = function* ({ catalog: { agents, artifacts } }) {
  const rule = "artifact-ownership-consistency";
  for (const [id, agent] of agents) {
    for (const [index, artifact] of agent.own_artifacts.entries()) {
      if (lists(agent.can_read_artifacts, artifact)) continue;
      const message = `\`${id}\` owns \`${artifact}\` but does not list it as readable`;
      const hint = addTo(id, "can_read_artifacts");
      yield { rule, at: ["agents", id, "own_artifacts", index], path: 3, fault: "shared", message, hint };
    }
  }
  for (const [id, { owner = "" }] of artifacts) {
    const owned = agents.get(owner)?.own_artifacts;
    if (!owned || lists(owned, id)) continue;
    const message = `\`${id}\` names \`${owner}\` as its owner, who does not list it`;
    yield { rule, at: ["artifacts", id, "owner"], message, hint: addTo(owner, "own_artifacts") };
  }
};

export const deprecatedOwnershipFields: LintRule = ({ catalog }) =>
  [...catalog.artifacts].flatMap(([id, artifact]) =>
    usedFields(artifact).map((field) => ({
      rule: "deprecated-ownership-fields",
      at: ["artifacts", id, field],
      onKey: true,
      message: `\`${field}\` on an artifact is deprecated`,
      hint: "Say it on the agent, with `own_artifacts`, `can_write_artifacts` or `can_read_artifacts`.",
    })),
  );

export const artifactEditorsNotEmpty: LintRule = ({ catalog }) =>
  [...catalog.artifacts]
    .filter(([, artifact]) => artifact.editors.length === 0 && usedFields(artifact).length > 0)
    .map(([id]) => ({
      rule: "artifact-editors-not-empty",
      at: ["artifacts", id, "editors"],
      message: `\`${id}\` has ownership fields but no editors`,
      hint: "Name an editor, or move the ownership to the agents.",
    }));
