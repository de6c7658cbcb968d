import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { systemErrorCode } from "@x/core/errors";
import { groupByEach, lookUp } from "../collections/index.js";
import { didYouMean, errorAt, reasonOf } from "../findings/index.js";
import type { Guardrail, PolicyRule } from "../model/dsl.js";
import { describeUnknownId } from "../model/ids.js";
import { activePolicy, rulesByGuardrail, unknownPolicy } from "../project/active-policy.js";
import { inBinding, type Binding, type BindingOutput, type Check, type LoadedBinding } from "../project/bindings.js";
import { inConfig } from "../project/config.js";
import { fillPathVariables, unknownPathVariables } from "../project/path-variables.js";
import type { Team } from "../project/team.js";
import type { Template } from "../render/template.js";
import type { Path } from "../yaml/node.js";
import { climbs } from "./plan.js";
import { Renderer, type RenderJob } from "./renders.js";

interface ResolvedCheck {
  guardrail_id: string;
  guardrail: Guardrail;
  policy_rule: PolicyRule;
  check: Check;
}

/** One entry of a binding's `outputs`. */
interface OutputJob {
  output: BindingOutput;
  context: { resolved_checks: ResolvedCheck[] };
  originOf: RenderJob["originOf"];
}

function resolveChecks({ team, plan }: Renderer, owner: LoadedBinding): ResolvedCheck[] {
  const rules = rulesByGuardrail([activePolicy(team)]);
  return Object.entries(owner.binding.guardrail_impl ?? {}).flatMap(([id, { checks }]) => {
    const origin = { team, ...inBinding(owner, ["guardrail_impl", id]) };
    const guardrail = team.catalog.guardrails.get(id);
    const rule = rules.get(id);
    if (guardrail && rule) return checks.map((check) => ({ guardrail_id: id, guardrail, policy_rule: rule, check }));
    plan.report(
      origin,
      guardrail
        ? {
            rule: "guardrail-not-enforced",
            message: `the active policy has no rule for \`${id}\`, so its checks are left out`,
          }
        : { rule: "binding-invalid", fault: "unknown-id", ...describeUnknownId(team.catalog, "guardrails", id) },
    );
    return [];
  });
}

function outputContext(
  team: Team,
  binding: Binding,
  checks: ResolvedCheck[],
): OutputJob["context"] & Record<string, unknown> {
  const { system, guardrails, tasks, artifacts, agents, handoff_types, workflow } = team.catalog.dsl;
  const all = team.bindings().loaded.map((each) => each.binding);
  return {
    system: { id: system.id, name: system.name },
    guardrails,
    policy: activePolicy(team),
    binding,
    all_bindings: Object.fromEntries(all.map((each) => [each.software, each])),
    vars: team.settings.vars ?? {},
    paths: team.settings.paths,
    reporting: all.find((each) => each.reporting)?.reporting ?? null,
    resolved_checks: checks,
    tasks,
    artifacts,
    agents,
    handoff_types,
    workflow,
  };
}

async function planFile(
  renderer: Renderer,
  { output, originOf }: OutputJob,
  template: Template,
  file: string,
  context: object,
): Promise<void> {
  const origin = originOf("target");
  const text = renderer.text(template, context, file, origin, true);
  if (text === undefined) return;
  const isBlank = text.trim() === "";
  const planned = {
    file,
    content: isBlank && output.skip_empty ? undefined : text,
    executable: output.executable,
    origin,
  };
  if (output.mode === "write") renderer.plan.add(planned);
  // An empty patch changes nothing. Above all it deletes nothing: the file is the user's.
  else if (!isBlank) (await import("./patch.js")).planPatch(renderer.plan, { ...planned, content: text }, output);
}

function planCopy({ team, plan }: Renderer, { output, originOf }: OutputJob, source: string, file: string): void {
  const origin = originOf("target");
  try {
    plan.add({ file, content: readFileSync(resolve(team.files.root, source)), executable: output.executable, origin });
  } catch (error) {
    const reason = `\`${source}\` cannot be read: ${systemErrorCode(error) === "ENOENT" ? "it does not exist" : reasonOf(error)}`;
    throw errorAt(
      originOf("source").mark ?? team.root,
      "path-not-found",
      reason,
      "A source is relative to the config.",
    );
  }
}

async function planOutput(renderer: Renderer, job: OutputJob): Promise<void> {
  const { team, plan } = renderer;
  const { output, context, originOf } = job;
  const { paths } = team.settings;
  const [unknown] = unknownPathVariables(output.target, paths);
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, Object.keys(paths)) ?? "Add it to `paths` in the config.";
    return plan.report(originOf("target"), {
      rule: "binding-invalid",
      message: `there is no path variable \`${unknown}\``,
      hint,
    });
  }
  const target = renderer.locate(fillPathVariables(output.target, paths));
  if (output.source) return planCopy(renderer, job, renderer.locate(output.source), target);
  const template = renderer.template(output, originOf);
  if (!template) return;
  const field = output.group_by;
  if (!field) return planFile(renderer, job, template, target, context);

  const groups = groupByEach(context.resolved_checks, ({ check }) => {
    const value = lookUp(check, field) ?? "default";
    return [typeof value === "string" ? value : JSON.stringify(value)];
  });
  for (const [name, checks] of groups) {
    if (climbs(name)) {
      const message = `the group \`${name}\` leads out of \`${target}\``;
      plan.report(originOf("group_by"), { rule: "output-invalid", message, hint: "Use a plain file name." });
    } else
      await planFile(renderer, job, template, posix.join(target, name), {
        ...context,
        resolved_checks: checks,
        current_group: name,
      });
  }
  const parts = posix.join(target, "\0").split("\0");
  if (output.mode === "write") plan.families.push({ parts, template, passedOver: [], origin: originOf("target") });
}

export interface GuardrailSelection {
  /** The `software` names to generate for. Default: all. */
  only?: readonly string[];
  /** Whether guardrails were asked for by name, so that having nothing to do is worth a word. */
  requested: boolean;
}

export async function planGuardrails(renderer: Renderer, { only, requested }: GuardrailSelection): Promise<void> {
  const { team, plan } = renderer;
  const owners = team
    .bindings()
    .loaded.filter(({ binding }) => (binding.outputs ?? binding.renders) && (!only || only.includes(binding.software)));
  if (owners.length === 0 && !requested) return;
  const unknown = unknownPolicy(team);
  if (unknown) return plan.report({ team, ...unknown }, { rule: "binding-invalid", ...unknown });
  if (!team.settings.activePolicy) {
    const message = "no guardrail policy is active, so the bindings produce nothing";
    const hint = "Set `active_guardrail_policy` in the config.";
    return plan.report({ team, ...inConfig(team.config, ["bindings"]) }, { rule: "no-active-policy", message, hint });
  }

  for (const owner of owners) {
    const { binding } = owner;
    const checks = resolveChecks(renderer, owner);
    const originsIn =
      (...path: Path): RenderJob["originOf"] =>
      (key) => ({ team, ...inBinding(owner, [...path, key]) });
    const context = outputContext(team, binding, checks);
    for (const [id, output] of Object.entries(binding.outputs ?? {}))
      await planOutput(renderer, { output, context, originOf: originsIn("outputs", id) });
    const extras = { vars: context.vars, paths: context.paths, binding, resolved_checks: checks };
    for (const [index, target] of (binding.renders ?? []).entries())
      await renderer.render({ target, originOf: originsIn("renders", index), extras });
  }
}
