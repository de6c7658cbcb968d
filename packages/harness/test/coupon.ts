import { approveContract } from "@x/harness";
import { runBin, writeTree } from "#testing";
import { PROGRESS, commitAll, feature } from "./project.js";

export const nodeTest = (module, body) =>
  `const assert = require("node:assert"); require("node:test").test("t", () => { const m = require("../src/${module}.js"); ${body} });`;

/** A shop before its coupons were written. */
export const SHOP = {
  "package.json": '{"scripts": {"test": "node --test test/"}}',
  "prd.md": "# Coupons\n\n- AC-coupon-001: SAVE10 takes ten off\n- AC-coupon-002: an unknown code changes nothing\n",
  "src/cart.js": "exports.total = (prices) => prices.reduce((a, b) => a + b, 0);\n",
  "test/cart.test.js": nodeTest("cart", "assert.equal(m.total([1, 2]), 3);"),
  [PROGRESS]: '{"feature": "shop", "status": "in_progress", "ready_for_done_gate": true}',
};

export const COUPONS = {
  "src/coupon.js":
    'function applyCoupon(total, code) { return code === "SAVE10" ? total - 10 : total; }\nmodule.exports = { applyCoupon };\n',
  "test/coupon.test.js": nodeTest("coupon", 'assert.equal(m.applyCoupon(30, "SAVE10"), 20);'),
};

/** The shop with a contract that was approved and committed, and then with `work` written. */
export async function approvedShop(criteria, work = {}, { files = {}, ...approval }: Record<string, unknown> = {}) {
  const project = feature(criteria, { ...SHOP, ...(files as object) });
  commitAll(project);
  const { ok, diagnostics } = await approveContract({ ...project, ...approval });
  if (!ok) throw new Error(JSON.stringify(diagnostics));
  commitAll(project);
  writeTree(project.root, work);
  return project;
}

export function stopHook({ root }, args: string[] = [], event = {}) {
  const input = JSON.stringify({ hook_event_name: "Stop", stop_hook_active: false, ...event });
  const { stdout } = runBin("harness", ["gate", ".", "--stop-hook", ...args], { cwd: root, input });
  return stdout && JSON.parse(stdout);
}
