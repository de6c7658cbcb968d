// Usage: npm run compare -- <another built checkout> [case ...]. Prints the findings of `code` that only one of two builds has.
import { readFileSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { checkout } from "../checkout.js";
import { binPath, repoRoot } from "../workspace.js";
import { verdictIn, type Verdict } from "./verdicts.js";

const [other, ...chosen] = process.argv.slice(2);
if (other === undefined) {
  console.error("Name another checkout of this repository that is built.");
  process.exit(2);
}

function linesOf({ blockers, warnings, error }: Verdict): string[] {
  const lines = [...blockers, ...warnings].map(
    ({ check, subject, location }, index) =>
      `${index < blockers.length ? "blocker" : "warning"} ${check} ${subject} ${location}`,
  );
  return error ? [`error ${error.code}`] : lines;
}

const otherBin = resolve(other, relative(repoRoot, binPath("seam-validator")));
const folder = join(repoRoot, "tools/accuracy/corpus/field");
const cases = readdirSync(folder)
  .map((file) => file.replace(/\.json$/, ""))
  .filter((name) => name !== "targets");
for (const name of chosen.length > 0 ? chosen : cases) {
  const { repo, commit } = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8")) as {
    repo: string;
    commit: string;
  };
  const root = checkout(repo, commit);
  const [theirs, ours] = [linesOf(verdictIn(root, ["code"], otherBin)), linesOf(verdictIn(root, ["code"]))];
  const changes = [
    ...theirs.filter((line) => !ours.includes(line)).map((line) => `  - ${line}`),
    ...ours.filter((line) => !theirs.includes(line)).map((line) => `  + ${line}`),
  ];
  console.log([`${name}: ${changes.length === 0 ? "the same" : "changed"}`, ...changes].join("\n"));
  if (changes.length > 0) process.exitCode = 1;
}
