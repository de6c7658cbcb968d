import { scopeOfPlan } from "@x/seam-validator";
import { expect, test } from "vitest";

const plan = "\uFEFF# Story\r\n## Backend\r\n- read `a.b`\r\n## Frontend\r\n- call `GET /a`";

test("leaves out the other layer's section, with its line numbers kept", () => {
  expect(scopeOfPlan({ plan, checkpoint: "db-backend" })).toBe("# Story\n## Backend\n- read `a.b`\n\n");
  expect(scopeOfPlan({ plan, checkpoint: "backend→frontend" })).toBe("# Story\n\n\n## Frontend\n- call `GET /a`");
});

test("gives the whole of a plan that is not divided by layer", () => {
  expect(scopeOfPlan({ plan: "- read `a.b`", checkpoint: "db-backend" })).toBe("- read `a.b`");
});

test("refuses a plan that has sections for other layers only", () => {
  const options = { plan: "# Story\n## Backend\n- x", checkpoint: "backend-frontend", file: "plan.md" } as const;
  expect(() => scopeOfPlan(options)).toThrow("plan.md: has no frontend section");
});
