import { checkout } from "../../checkout.js";
import { edited } from "../edits.js";
import type { Tally } from "../tally.js";
import { confirmedIn, names, verdictIn, type Finding, type Verdict } from "../verdicts.js";

interface Plan {
  path: string;
  checkpoint: string;
  commit?: string;
  /** What the plan names and the project really lacks. */
  absent: string[];
  /** Each puts one wrong name into the plan. */
  edits: { from: string; to: string; expect: string; kind: string }[];
}

const MAX_WARNINGS = 2;
const anyNames = (findings: Finding[], name: string): boolean => findings.some(({ subject }) => names(subject, name));

export function scoreFinished(answer: unknown, tally: Tally): void {
  const { repo, commit, plans } = answer as { repo: string; commit: string; plans: Plan[] };
  for (const { path, checkpoint, absent, edits, ...plan } of plans) {
    const root = checkout(repo, plan.commit ?? commit);
    const handoff = (cwd: string): Verdict => verdictIn(cwd, ["handoff", "--checkpoint", checkpoint, "--plan", path]);
    const check = (metric: string, isRight: boolean, mistake: string): void =>
      tally.check(metric, isRight, `${path} ${checkpoint}: ${mistake}`);
    const { blockers, warnings, error } = handoff(root);
    check("ran", !error, error?.message ?? "");
    if (!error) {
      const wrong = blockers.filter(
        ({ subject }) => ![...absent, ...confirmedIn(repo)].some((name) => names(subject, name)),
      );
      check(
        "withoutFalseBlocker",
        wrong.length === 0,
        `not confirmed: ${wrong.map(({ subject }) => subject).join(", ")}`,
      );
      check("quiet", warnings.length <= MAX_WARNINGS, `${warnings.length} warnings`);
    }
    if (absent.length > 0)
      check(
        "realFaultsBlocked",
        absent.some((name) => anyNames(blockers, name)),
        `no blocker for ${absent.join(", ")}`,
      );
    for (const { from, to, expect, kind } of edits) {
      const after = edited(root, { file: path, from, to, everywhere: true }, handoff);
      if (kind === "lone-column")
        check("loneNamesNoticed", anyNames([...after.blockers, ...after.warnings], expect), `${to} was not noticed`);
      else check("editsBlocked", anyNames(after.blockers, expect), `${to} was not blocked`);
    }
  }
}
