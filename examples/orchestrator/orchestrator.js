import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { loadContracts, validateDsl } from "@x/dsl-engine";
import { approveContract, gateFeature, recordAttempt } from "@x/harness";
import { scopeOfPlan, validateCode, validateHandoff } from "@x/seam-validator";
import { verifyStory } from "@x/story-verify";

/** The tasks in order, each with the seam that is checked before it starts. */
const STEPS = [
  { task: "build-db" },
  { task: "build-backend", checkpoint: "db-backend" },
  { task: "build-frontend", checkpoint: "backend-frontend" },
];

/** A check said no, and no agent could or may mend it. */
export class Stopped extends Error {
  constructor(stage, findings) {
    super(`${stage}: ${findings.map(({ message }) => message).join("; ")}`);
    this.stage = stage;
  }
}

const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");

/** Calls an agent as the DSL allows, and trusts neither message until it fits its schema. */
async function delegate({ contracts, runAgent }, taskId, request) {
  const task = contracts.dsl.tasks[taskId];
  const { allowed, reason } = contracts.canInvokeAgent("lead", task.target_agent);
  if (!allowed) throw new Stopped("permission", [{ message: reason }]);
  const checked = (type, payload) => {
    const { valid, problems } = contracts.validateHandoff(type, payload);
    if (!valid) throw new Stopped(`${type} of ${taskId}`, problems);
    return payload;
  };
  return checked(task.result_handoff, await runAgent(task.target_agent, checked(task.invocation_handoff, request)));
}

/** Sends the plan back until it fits what was built. The circuit breaker decides when to give up. */
async function handOff(run, checkpoint, firstPlan, report) {
  for (let plan = firstPlan; ; ) {
    const scope = scopeOfPlan({ plan, checkpoint });
    const { status, blockers, discrepancies, enrichedContextForNext } = await validateHandoff({
      ...run.project,
      checkpoint,
      completedAgent: { artifacts: report.artifacts, contextForNext: report.summary },
      nextAgentScope: scope,
    });
    if (discrepancies.length > 0) throw new Stopped(`claims at ${checkpoint}`, discrepancies);
    if (status !== "blocked") {
      run.log(`${checkpoint}: the plan fits`);
      return { plan, request: { brief: scope.trim(), context: enrichedContextForNext } };
    }
    for (const { message } of blockers) run.log(`${checkpoint}: blocked. ${message}`);
    const breaker = await recordAttempt({ ...run.feature, error: blockers[0].message });
    if (!breaker.allowed) throw new Stopped("circuit breaker", errorsOf(breaker));
    ({ plan } = await delegate(run, "write-plan", { brief: plan, blockers }));
  }
}

async function build(run, storyText) {
  let { plan } = await delegate(run, "write-plan", { brief: storyText });
  let request = { brief: plan };
  let report;
  for (const { task, checkpoint } of STEPS) {
    if (checkpoint) ({ plan, request } = await handOff(run, checkpoint, plan, report));
    report = await delegate(run, task, request);
    run.log(`${task}: wrote ${report.artifacts.join(", ")}`);
  }
}

async function verify({ project, feature, log }, story) {
  const code = await validateCode(project);
  if (code.status === "blocked") throw new Stopped("code", code.blockers);
  log(`code: ${code.summary.queries} queries and ${code.summary.callsChecked} calls fit`);

  const verdict = await verifyStory({ ...project, story });
  if (!verdict.passed) throw new Stopped("story", errorsOf(verdict));
  log(`story: ${verdict.acCheckResults.length} scenarios tested, ${verdict.coverageDelta.line}% of lines covered`);

  // In a git repository, use the stage "close": it also proves that the criteria fail without the work.
  await recordAttempt({ ...feature, success: true });
  const gate = await gateFeature({ ...feature, stage: "qa" });
  if (!gate.ok) throw new Stopped("harness", errorsOf(gate));
  log("harness: the contract is met");
}

/**
 * Takes one story from a plan to a met contract. `runAgent(id, request)` is your call to a model.
 * Throws `Stopped` when a check says no, and an `XError` when one cannot run or a test fails.
 */
export async function deliverStory({ root, story, slug, runAgent, log, signal }) {
  const project = { root, signal };
  const feature = { ...project, slug };

  const dsl = await validateDsl(project);
  if (!dsl.ok) throw new Stopped("dsl", errorsOf(dsl));
  const contracts = await loadContracts(project);
  log(`dsl: ${Object.keys(contracts.dsl.agents).length} agents`);

  // Approved before any agent runs, so that none can make "done" mean less.
  const approval = await approveContract(feature);
  if (!approval.ok) throw new Stopped("contract", errorsOf(approval));
  log(`harness: approved ${approval.criteria.join(", ")}`);

  const run = { project, feature, contracts, runAgent, log };
  await build(run, await readFile(join(root, story), "utf8"));
  await verify(run, story);
}
