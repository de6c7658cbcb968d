import { cpSync } from "node:fs";
import { join } from "node:path";
import { approveContract, featureStatus, gateFeature, recordAttempt } from "@x/harness";
import { expect, test } from "vitest";
import { tempProject } from "#testing";
import { APPROVAL, CONTRACT, PLAN, PROGRESS, editJson, found, readJson, readText, slug } from "./project.js";

/** The fixtures are as the first release wrote them, after approvals, a waiver, a human gate, failures and a reset. */
function released() {
  const project = { root: tempProject({ "README.md": "# Shop\n" }), slug };
  cpSync(join(import.meta.dirname, "fixtures/first-release"), join(project.root, PLAN), { recursive: true });
  return project;
}

test("the first release's files open, and its approval still binds", async () => {
  const project = { ...released(), stage: "dev" };
  expect(await featureStatus(project)).toMatchObject({
    circuit_state: "CLOSED",
    governor: { max_steps: 10 },
    used: { max_steps: 1, cost_ceiling_tokens: 120 },
  });
  expect(found(await gateFeature(project))).toEqual(["warning baseline_unavailable"]);
  expect((await recordAttempt({ ...project, verdict: { overall_score: 1 } })).recorded).toBe("success");
  editJson(project, CONTRACT, ({ criteria }) => criteria.pop());
  expect(found(await gateFeature(project))).toEqual(["error contract_weakened S1", "warning baseline_unavailable"]);
});

test("writing to them loses nothing", async () => {
  const project = released();
  const [contract, approval, progress] = [
    readText(project, CONTRACT),
    readJson(project, APPROVAL),
    readJson(project, PROGRESS),
  ];
  await approveContract({ ...project, waive: ["proof"], reason: "shipped" });
  expect(readText(project, CONTRACT)).toBe(contract);
  expect(readJson(project, APPROVAL)).toEqual({
    ...approval,
    approvals: [...approval.approvals, expect.objectContaining({ reason: "shipped" })],
    waivers: [...approval.waivers, expect.objectContaining({ id: "proof" })],
  });
  expect(readJson(project, PROGRESS)).toEqual({
    ...progress,
    x_harness: { ...progress.x_harness, approved_at: expect.any(String) },
  });
});
