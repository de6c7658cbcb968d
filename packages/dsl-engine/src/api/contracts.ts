import { lazy, unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import type { SchemaProblem } from "@x/core/json";
import { createGuard, type GuardedAction, type GuardrailVerdict } from "../guard/guardrails.js";
import { mayInvokeAgent, mayRunTool, mayWriteArtifact, type Permission } from "../guard/permissions.js";
import { readShell } from "../guard/shell.js";
import { errorAt, nameSome, reasonOf } from "../findings/index.js";
import type { Dsl } from "../model/dsl.js";
import { describeUnknownId } from "../model/ids.js";
import type { DslOptions } from "../project/config.js";
import { fitTeams, loadTeams, openProject, type Team } from "../project/team.js";
import { markAt } from "../yaml/node.js";
import { refuseErrors, requirePolicy } from "./loaded-team.js";

export interface HandoffProblem {
  /** The place in the payload, as in `files.0.name`. Empty for the payload itself. */
  path: string;
  message: string;
  hint?: string;
}

export interface HandoffVerdict {
  valid: boolean;
  problems: HandoffProblem[];
}

/** A team, loaded once, that answers questions without reading it again. */
export interface Contracts {
  /** The resolved DSL, with its defaults. */
  readonly dsl: Readonly<Dsl>;
  /** Checks a payload against its handoff type's schema. Throws `handoff-type-not-found` or `handoff-schema-invalid`. */
  validateHandoff(type: string, payload: unknown): HandoffVerdict;
  canInvokeAgent(agent: string, target: string): Permission;
  canRunTool(agent: string, tool: string): Permission;
  canWriteArtifact(agent: string, artifact: string): Permission;
  /** Runs the bindings' matchers under the active policy. Throws `no-active-policy` when the config names none. */
  evaluateGuardrails(action: GuardedAction): GuardrailVerdict;
}

/** Throws `dsl-invalid` when the DSL does not load or fails its schema. */
async function loadOneTeam(options: DslOptions): Promise<Team> {
  const project = openProject(options);
  if (project.config.teams.length > 1) {
    const ids = unique(project.config.teams.map(({ id }) => id));
    throw new XError("usage", "the config has several teams", {
      file: project.config.file,
      hint: `Name one of ${nameSome(ids)}.`,
    });
  }
  const { teams, diagnostics } = fitTeams(await loadTeams(project));
  refuseErrors(diagnostics);
  return teams[0] as Team;
}

function guardOf(team: Team): (action: GuardedAction) => GuardrailVerdict {
  requirePolicy(team);
  const { root } = team.files;
  const guard = createGuard(team);
  return (action) =>
    guard("command" in action ? readShell(action.command, root, root) : { commands: [], writes: [action] }, action);
}

/** Loads a team for an orchestrator to ask about. Throws `dsl-invalid` when it does not load or fails its schema. */
export async function loadContracts(options: DslOptions = {}): Promise<Contracts> {
  const team = await loadOneTeam(options);
  const { catalog } = team;
  const compiler = await team.schemas();
  const guard = lazy(() => guardOf(team));

  const problemsOf = (type: string, payload: unknown): SchemaProblem[] => {
    const schema = catalog.handoff_types.get(type)?.schema;
    if (!schema) {
      const { message, hint } = describeUnknownId(catalog, "handoff_types", type);
      throw new XError("handoff-type-not-found", message, { hint });
    }
    try {
      return compiler.check(schema, payload);
    } catch (error) {
      const mark = markAt(team.root, ["handoff_types", type, "schema"]);
      const reason = `the schema of \`${type}\` cannot be compiled: ${reasonOf(error)}`;
      throw errorAt(mark, "handoff-schema-invalid", reason, "Run `x-dsl-engine validate`.");
    }
  };

  return {
    dsl: catalog.dsl,
    validateHandoff(type, payload) {
      const problems = problemsOf(type, payload).map(({ path, message, hint }) => ({
        path: path.join("."),
        message: message.replace(/^the document/, "the payload"),
        ...(hint === undefined ? {} : { hint }),
      }));
      return { valid: problems.length === 0, problems };
    },
    canInvokeAgent: (agent, target) => mayInvokeAgent(catalog, agent, target),
    canRunTool: (agent, tool) => mayRunTool(catalog, agent, tool),
    canWriteArtifact: (agent, artifact) => mayWriteArtifact(catalog, agent, artifact),
    evaluateGuardrails: (action) => guard()(action),
  };
}
