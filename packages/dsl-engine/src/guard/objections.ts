// What the DSL forbids of itself, with no guardrail or binding.
import { posix } from "node:path";
import { lazy } from "@x/core/collections";
import type { Artifact } from "../model/dsl.js";
import type { Team } from "../project/team.js";
import { artifactMatcher } from "../reports/artifact-coverage.js";
import { markAt, placeOf, type Path } from "../yaml/node.js";
import { isOutside, nameFinder } from "./file-names.js";
import { LOCAL_SETTINGS, SHARED_SETTINGS, toolsGuardedBy } from "./installed-hook.js";
import { mayInvokeAgent, mayWriteArtifact } from "./permissions.js";
import type { Effects } from "./tool-call.js";
import type { Write } from "./written-files.js";

export interface Objection {
  action: "block" | "warn";
  /** What is refused and what to do, with the place that says so. */
  text: string;
}

/** Claude Code's own subagents that cannot write. Any other could do what its caller may not. */
const READ_ONLY_BUILT_INS = ["Explore", "Plan"];
const AGENT_MEMORY = /^\.claude\/agent-memory(-local)?\//;

/** A plugin's subagent is called `plugin:name`. Undefined when the DSL has no such agent. */
export function agentIn({ catalog }: Team, name: string | undefined): string | undefined {
  return [name, name?.split(":").at(-1)].find((id) => id !== undefined && catalog.agents.has(id));
}

function objection(team: Team, at: Path, text: string, action: Objection["action"] = "block"): Objection {
  const { file, line } = placeOf(markAt(team.root, at));
  return { action, text: `${text} (${file}:${line})` };
}

function definesTeam({ files }: Team, name: string): boolean {
  return files.inputs.has(name) || (files.folders.has(posix.dirname(name)) && /\.ya?ml$/.test(name));
}

/** Other changes to the settings are the user's business. */
function weakensHook({ files }: Team, name: string, { result }: Write): boolean {
  const settings = [SHARED_SETTINGS, LOCAL_SETTINGS];
  if (!settings.includes(name)) return false;
  const before = settings.map((file) => files.peek(file) ?? "");
  const after = before.map((text, index) => (settings[index] === name ? (result?.(text) ?? "") : text));
  const left = toolsGuardedBy(after);
  return toolsGuardedBy(before).some((tool) => !left.includes(tool));
}

function objectToFile(
  team: Team,
  agent: string | undefined,
  name: string,
  write: Write,
  holders: [string, Artifact][],
): Objection | undefined {
  const { catalog } = team;
  const marked = (edit: Artifact["manual_edit"]): string | undefined =>
    holders.find(([, { manual_edit }]) => manual_edit === edit)?.[0];
  const generated = marked("forbidden");
  if (generated !== undefined) {
    const text = `${name} belongs to \`${generated}\`, which must not be edited by hand. Change what it is made from, and generate it again.`;
    return objection(team, ["artifacts", generated, "manual_edit"], text);
  }
  if (agent !== undefined && catalog.agents.get(agent)?.mode === "read-only" && !AGENT_MEMORY.test(name))
    return objection(
      team,
      ["agents", agent, "mode"],
      `\`${agent}\` is read-only, and may not change ${name}. Report the change that is needed.`,
    );
  const isGranted = agent !== undefined && holders.some(([id]) => mayWriteArtifact(catalog, agent, id).allowed);
  const [holder] = holders[0] ?? [];
  if (agent !== undefined && holder !== undefined && !isGranted) {
    const writer = [...catalog.agents.keys()].find((other) => mayWriteArtifact(catalog, other, holder).allowed);
    const text = `${name} belongs to \`${holder}\`, which \`${agent}\` may not write. Leave it to ${writer ? `\`${writer}\`` : "the user"}.`;
    return objection(team, ["agents", agent, "can_write_artifacts"], text);
  }
  if (!isGranted && marked("allowed") === undefined && (definesTeam(team, name) || weakensHook(team, name, write)))
    return {
      action: "block",
      text: `${name} defines what agents may do here, so an agent may not change it. Ask the user to.`,
    };
  const discouraged = marked("discouraged");
  if (discouraged === undefined) return undefined;
  const text = `${name} belongs to \`${discouraged}\`, which is better not edited by hand.`;
  return objection(team, ["artifacts", discouraged, "manual_edit"], text, "warn");
}

/** `agent` is one of the DSL's, or undefined for the main session and for strangers. */
export function objectionsTo(team: Team, agent: string | undefined, { writes, invokes }: Effects): Objection[] {
  const { catalog, files } = team;
  const namesOf = nameFinder(files.root);
  const artifacts = lazy(() => [...catalog.artifacts].map((entry) => ({ entry, holds: artifactMatcher(entry[1]) })));
  const objections = writes.flatMap((write) =>
    namesOf(write.file).flatMap((name) => {
      if (isOutside(name)) return [];
      const holders = artifacts().flatMap(({ entry, holds }) => (holds(name) ? [entry] : []));
      return objectToFile(team, agent, name, write, holders) ?? [];
    }),
  );
  if (agent === undefined || invokes === undefined) return objections;
  const target = agentIn(team, invokes);
  if (target === undefined ? READ_ONLY_BUILT_INS.includes(invokes) : mayInvokeAgent(catalog, agent, target).allowed)
    return objections;
  const text = `\`${agent}\` may not invoke \`${invokes}\`. Do the work yourself, or report that it is needed.`;
  return [...objections, objection(team, ["agents", agent, "can_invoke_agents"], text)];
}
