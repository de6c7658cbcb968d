import { groupBy, unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { resolveRoot } from "@x/core/files";
import { createGuard } from "../guard/guardrails.js";
import { agentIn, objectionsTo } from "../guard/objections.js";
import { effectsOf, textAt } from "../guard/tool-call.js";
import { applyArtifactRegistry } from "../project/artifact-registry.js";
import type { DslOptions } from "../project/config.js";
import { fitTeams, loadTeams, openProject } from "../project/team.js";
import { refuseErrors, requirePolicy } from "./loaded-team.js";

export interface GuardOptions extends DslOptions {
  /** The input of a PreToolUse hook of Claude Code, parsed. */
  call: unknown;
  /** Who acts. Default: the call's `agent_type`. */
  agent?: string;
  /** One of `system.states`, for rules whose action depends on it. */
  state?: string;
}

/** Each list holds sentences for the agent, which name the place that decides. */
export interface GuardResult {
  /** Why the call must not be made. Empty when it may. */
  blocks: string[];
  warnings: string[];
  notes: string[];
}

/** Deleting a guarded folder would otherwise give a line for each of its files. */
const MAX_REASONS = 5;

/** Holds one call of a tool against the DSL's permissions and the active policy. Throws when it cannot tell. */
export async function guardToolCall(options: GuardOptions): Promise<GuardResult> {
  const effects = effectsOf(options.call, resolveRoot(options.root));
  if (!effects) return { blocks: [], warnings: [], notes: [] };
  const project = openProject(options);
  const { teams, diagnostics } = fitTeams(
    await loadTeams(project, (root, settings) => applyArtifactRegistry(project, root, settings, () => {})),
  );
  refuseErrors(diagnostics);
  // Every binding is read first, since the files that were read are those that an agent may not change.
  for (const team of teams) if (team.settings.bindings.length > 0 || team.settings.activePolicy) requirePolicy(team);

  const actor = options.agent ?? textAt(options.call, "agent_type");
  const employers = teams.filter((team) => agentIn(team, actor) !== undefined);
  const outcomes = (employers.length > 0 ? employers : teams).map((team) => {
    const agent = agentIn(team, actor);
    const { matches, unchecked } = createGuard(team)(effects, { agent, state: options.state });
    const distinct = groupBy(matches, ({ guardrail, message }) => `${guardrail} ${message}`);
    const matched = [...distinct.values()]
      .flatMap((alike) => alike.slice(0, 1))
      .map(({ action, guardrail, message, file, line }) => ({
        action,
        text: `Guardrail ${guardrail}: ${message} (${file}:${line})`,
      }));
    return { reasons: [...matched, ...objectionsTo(team, agent, effects)], unchecked };
  });
  const textsOf = (wanted: string): string[] =>
    unique(
      outcomes.flatMap(({ reasons }) => reasons.flatMap(({ action, text }) => (action === wanted ? text : []))),
    ).slice(0, MAX_REASONS);
  const blocks = textsOf("block");
  const broken = outcomes
    .flatMap(({ unchecked }) => unchecked)
    .find(({ cause, action }) => cause === "invalid-pattern" && action === "block");
  if (broken && blocks.length === 0) throw new XError("dsl-invalid", broken.reason, { hint: "Correct the pattern." });
  return { blocks, warnings: textsOf("warn"), notes: textsOf("info") };
}
