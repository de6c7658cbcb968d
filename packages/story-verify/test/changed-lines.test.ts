import { expect, test } from "vitest";
import { tempProject, writeTree } from "#testing";
import { verifyStory } from "@x/story-verify";
import { commit, ruleIds } from "./ports.js";
import { REPORTED, junit, story } from "./support.js";

const each = (hits, write) => hits.map((count, index) => write(index + 1, count)).join("");
const jacoco = (hits) => {
  const missed = hits.filter((count) => count === 0).length;
  const lines = each(hits, (line, count) => `<line nr="${line}" mi="${1 - count}" ci="${count}" mb="0" cb="0"/>`);
  return `<report name="r"><package name=""><sourcefile name="Cart.java">${lines}<counter type="LINE" missed="${missed}" covered="${hits.length - missed}"/></sourcefile></package></report>`;
};

/** Each writes a report from the hits of the file's lines. */
const FORMATS = [
  { format: "JaCoCo", file: "Cart.java", report: jacoco },
  {
    format: "LCOV",
    file: "cart.py",
    report: (hits) => `SF:cart.py\n${each(hits, (line, count) => `DA:${line},${count}\n`)}end_of_record\n`,
  },
  {
    format: "Cobertura",
    file: "Cart.cs",
    report: (hits) =>
      `<coverage><class filename="Cart.cs"><lines>${each(hits, (line, count) => `<line number="${line}" hits="${count}"/>`)}</lines></class></coverage>`,
  },
  {
    format: "Go",
    file: "cart.go",
    report: (hits) => `mode: set\n${each(hits, (line, count) => `shop/cart.go:${line}.1,${line}.9 1 ${count}\n`)}`,
  },
];

async function verify(file, after, report, options = {}) {
  const root = tempProject({ "story.md": story(["Adds an item"], [file]), [file]: "a();\nb();\n" });
  commit(root);
  writeTree(root, { [file]: after });
  writeTree(root, { "out/report": report, "out/results": junit("adds an item") });
  return verifyStory({ root, ...REPORTED, branchThreshold: 0, ...options });
}

test.each(FORMATS)("$format is narrowed to the changed lines, whatever their ends", async ({ file, report }) => {
  const after = "a();\r\nadded();\r\nb();\r\n";
  const [oldMissed, newMissed] = [report([0, 1, 1]), report([1, 0, 1])];
  const changes = { coverageScope: "changes" };
  expect(ruleIds(await verify(file, after, oldMissed))).toEqual(["coverage/below-threshold", "coverage/old-lines"]);
  expect(await verify(file, after, oldMissed, changes)).toMatchObject({
    failures: [],
    files: [{ line: { covered: 1, total: 1 } }],
  });
  expect(ruleIds(await verify(file, after, newMissed))).toEqual(["coverage/below-threshold"]);
  expect((await verify(file, after, newMissed, changes)).failures).toEqual(["coverage: line 0.0 < 95"]);
});

test("with no changed line, nothing was measured", async () => {
  const verdict = await verify("Cart.java", "a();\nb();\n", jacoco([1, 1]), { coverageScope: "changes" });
  expect(ruleIds(verdict)).toEqual(["coverage/nothing-measurable"]);
});
