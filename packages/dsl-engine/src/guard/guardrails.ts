import { memoize, unique } from "@x/core/collections";
import picomatch from "picomatch";
import { groupByEach, lookUp } from "../collections/index.js";
import { reasonOf } from "../findings/index.js";
import type { Catalog, GuardedSection } from "../model/catalog.js";
import type { GuardrailAction, PolicyRule } from "../model/dsl.js";
import { activePolicy, rulesByGuardrail } from "../project/active-policy.js";
import { checksOf, matcherRegex, type Matcher } from "../project/bindings.js";
import type { Team } from "../project/team.js";
import { markAt, placeOf } from "../yaml/node.js";
import { nameFinder } from "./file-names.js";
import { runsMatch, type ShellEffects } from "./shell.js";

/** A shell command, or a write to a file, that an agent is about to make. */
export type GuardedAction = ({ command: string } | { file: string; content?: string }) & Actor;

interface Actor {
  /** Who acts. Without it, guardrails apply whichever agents they are for. */
  agent?: string;
  /** One of `system.states`, for rules whose action depends on it. */
  state?: string;
}

export interface GuardrailMatch {
  guardrail: string;
  action: GuardrailAction;
  severity: PolicyRule["severity"];
  message: string;
  allowOverride: boolean;
  /** Where the check is written. */
  file: string;
  line: number;
}

export interface UncheckedGuardrail {
  guardrail: string;
  action: GuardrailAction;
  cause: "script" | "no-check" | "no-content" | "invalid-pattern";
  reason: string;
}

export interface GuardrailVerdict {
  /** The strictest action among the matches. `shadow` and `info` allow. */
  decision: "allow" | "warn" | "block";
  matches: GuardrailMatch[];
  /** What the active policy asks for, and matchers could not decide. */
  unchecked: UncheckedGuardrail[];
}

/** As in `.gitignore`, a glob with no slash matches a name in any folder. */
function globMatcher(glob: string): (file: string) => boolean {
  const pattern = glob.replace(/^\.?\//, "").replace(/\/$/, "/**");
  return pattern === "" ? () => false : picomatch(glob.includes("/") ? pattern : `**/${pattern}`, { dot: true });
}

function actionOf({ action = "warn" }: PolicyRule, state: string | undefined): GuardrailAction {
  return typeof action === "string" ? action : (lookUp(action.when, state ?? "") ?? action.default);
}

/** The agents that a guardrail is for, or undefined when it also covers something that any agent may touch. */
function agentsBoundBy(catalog: Catalog, id: string): Set<string> | undefined {
  const scope = catalog.guardrails.get(id)?.scope ?? {};
  const bound = (section: GuardedSection): string[] => [
    ...(scope[section] ?? []),
    ...[...catalog[section]].filter(([, entity]) => entity.guardrails?.includes(id)).map(([name]) => name),
  ];
  if (scope.workflows?.length || bound("tools").length > 0 || bound("artifacts").length > 0) return undefined;
  const agents = [...bound("agents"), ...unique(bound("tasks").map((task) => catalog.tasks.get(task)?.target_agent))];
  return agents.length > 0 ? new Set(agents) : undefined;
}

export function createGuard(team: Team): (effects: ShellEffects, actor: Actor) => GuardrailVerdict {
  const { catalog, files } = team;
  const rules = [...rulesByGuardrail([activePolicy(team)]).values()].toReversed();
  const checks = groupByEach(team.bindings().loaded.flatMap(checksOf), ({ guardrail }) => [guardrail]);
  const regex = memoize(matcherRegex);
  const glob = memoize(globMatcher);
  const agentsFor = memoize((id: string) => agentsBoundBy(catalog, id));
  const namesOf = nameFinder(files.root);

  const applies = (id: string, agent: string | undefined): boolean => {
    if (agent === undefined || !catalog.agents.has(agent)) return true;
    return !catalog.guardrails.get(id)?.exemptions?.includes(agent) && (agentsFor(id)?.has(agent) ?? true);
  };

  /** Undefined when only the content could tell, and it was not given. */
  const test = (
    matcher: Matcher,
    effects: ShellEffects,
    writes: { names: string[]; content?: string }[],
  ): boolean | undefined => {
    if (matcher.type === "command_regex")
      return effects.commands.length > 0 && runsMatch(effects, regex(matcher.pattern));
    const wanted = matcher.type === "file_glob" ? matcher.pattern : matcher.file_glob;
    const { exclude_glob: unwanted } = matcher;
    const covered = writes.filter(({ names }) =>
      names.some((name) => (!wanted || glob(wanted)(name)) && !(unwanted && glob(unwanted)(name))),
    );
    if (matcher.type === "file_glob") return covered.length > 0;
    if (covered.some(({ content }) => content !== undefined && regex(matcher.pattern).test(content))) return true;
    return covered.some(({ content }) => content === undefined) ? undefined : false;
  };

  return (effects, attempt) => {
    const matches: GuardrailMatch[] = [];
    const unchecked: UncheckedGuardrail[] = [];
    const allWrites = effects.writes.map(({ file, content }) => ({ names: namesOf(file), content }));
    for (const rule of rules.filter(({ guardrail }) => applies(guardrail, attempt.agent))) {
      const { guardrail, severity, allow_override: allowOverride } = rule;
      const { description = guardrail, exemptions = [] } = catalog.guardrails.get(guardrail) ?? {};
      const isExempt = (name: string): boolean =>
        exemptions.some((exempt) => !catalog.agents.has(exempt) && glob(exempt)(name));
      const writes = allWrites.map(({ names, content }) => ({
        names: names.filter((name) => !isExempt(name)),
        content,
      }));
      const action = actionOf(rule, attempt.state);
      const skip = (cause: UncheckedGuardrail["cause"], reason: string): void =>
        void unchecked.push({ guardrail, action, cause, reason });
      if (!checks.has(guardrail)) skip("no-check", "no binding checks it");
      for (const { owner, check, path } of checks.get(guardrail) ?? []) {
        const { file, line } = placeOf(markAt(owner.node, path));
        try {
          const matched = check.matcher && test(check.matcher, effects, writes);
          const message = (check.message ?? description).trim();
          if (matched) matches.push({ guardrail, action, severity, message, allowOverride, file, line });
          else if (!check.matcher)
            skip("script", `the check at ${file}:${line} has no matcher, and scripts are not run`);
          else if (matched === undefined) skip("no-content", `the check at ${file}:${line} needs the file's content`);
        } catch (error) {
          skip("invalid-pattern", `${file}:${line}: ${reasonOf(error)}`);
        }
      }
    }
    const decision = (["block", "warn"] as const).find((level) => matches.some(({ action }) => action === level));
    return { decision: decision ?? "allow", matches, unchecked };
  };
}
