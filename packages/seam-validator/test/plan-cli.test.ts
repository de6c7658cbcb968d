import { runBin, tempProject } from "#testing";
import { expect, test } from "vitest";
import { PARCELS } from "./parcels.js";

const PLAN =
  "# Claims\n\n- Add `POST /api/claims`\n- Read `parcels.status` and `parcels.tracking_no`\n- ~~Read `parcels.lost_at`~~\n";
const run = (files: Record<string, string | Uint8Array>, args: string[], input?: string) =>
  runBin("seam-validator", ["plan", ...args], { cwd: tempProject({ ...PARCELS, ...files }), input });

test("the text report", () => {
  const { status, stdout } = run({ "plan é.md": PLAN }, ["plan é.md"]);
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "PLAN BLOCKER: The plan references column \`tracking_no\` in table \`parcels\`, but the nearest that exists is \`tracking_code\`. [column-missing]
      At:      plan é.md:4
      See:     migrations/1_init.sql:2
      Nearest: tracking_code
      Next:    Add the column in a migration, or correct the name. If the plan means it, write \`creates parcels.tracking_no\` or \`ignore parcels.tracking_no\` in a \`seams\` fence.

    To be built: POST /api/claims
    Excluded by the plan: parcels.lost_at

    blocked: 1 blocker, 0 warnings; 1 verified, 1 planned
    "
  `);
});

test("a plan passes before the work, and not as done", () => {
  const statusOf = (...flags: string[]) => run({}, ["-", "--strict", ...flags], "Add `POST /api/claims`").status;
  expect([statusOf(), statusOf("--done")]).toEqual([0, 1]);
});

test("--strict fails on a warning", () => {
  const statusOf = (...flags: string[]) => run({ "p.md": "Tidy up." }, ["p.md", ...flags]).status;
  expect([statusOf(), statusOf("--strict")]).toEqual([0, 1]);
});

test("an annotation points at the line of a plan in UTF-16 with CRLF", () => {
  const file = Buffer.from(`\ufeff${PLAN.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(run({ "p.md": file }, ["p.md", "--format", "github"]).stdout).toMatch(
    /^::error file=p.md,line=4,title=x-seam-validator column-missing::[^\n]*\n$/,
  );
});

test.each([
  [{}, "path-not-found", "p.md: no such file"],
  [{ "p.md": "" }, "input-invalid", "p.md: is empty"],
  [{ "p.md": "```seams\nwants parcels\n```" }, "input-invalid", "p.md:2: cannot read this line"],
])("%j is exit 2 with one message", (files, code, message) => {
  const { status, stdout, stderr } = run(files, ["p.md", "--format", "json"]);
  expect({ status, code: JSON.parse(stdout).error.code }).toEqual({ status: 2, code });
  expect(stderr).toContain(message);
});
