import { checkout } from "../../checkout.js";
import { edited, type Edit } from "../edits.js";
import type { Tally } from "../tally.js";
import { confirmedIn, names, verdictIn, type Finding, type Verdict } from "../verdicts.js";

interface Application {
  repo: string;
  commit: string;
  seams: string[];
  /** Parts of the subjects of the faults that it really has. */
  realDrift: string[];
  edits: (Edit & { breaks: string })[];
}

interface ShippedBugs {
  repo: string;
  bugs: { broken: string; fixed: string; file: string; name: string }[];
}

const MAX_WARNINGS = 10;
const code = (root: string): Verdict => verdictIn(root, ["code"]);

export function scoreField(answer: unknown, tally: Tally): void {
  const { repo, commit, seams, realDrift, edits } = answer as Application;
  const root = checkout(repo, commit);
  const { blockers, warnings, summary } = code(root);
  for (const seam of seams)
    tally.check("seamsChecked", summary?.seams.includes(seam) === true, `${seam} was not checked`);
  if (summary) {
    const real = [...realDrift, ...confirmedIn(repo)];
    const wrong = blockers.filter(({ subject }) => !real.some((part) => subject.includes(part)));
    tally.check(
      "withoutFalseBlocker",
      wrong.length === 0,
      `not confirmed: ${wrong.map(({ subject }) => subject).join(", ")}`,
    );
    tally.check("quiet", warnings.length <= MAX_WARNINGS, `${warnings.length} warnings`);
  }
  const isNew = ({ subject, location }: Finding): boolean =>
    !blockers.some((old) => old.subject === subject && old.location === location);
  for (const edit of edits) {
    const isBlocked = edited(root, edit, code).blockers.some(
      (blocker) => isNew(blocker) && names(blocker.subject, edit.breaks),
    );
    tally.check("editsBlocked", isBlocked, `no blocker after breaking ${edit.breaks}`);
  }
}

/** A bug is noticed when a finding in its file names it, and is gone at the commit that fixed it. */
export function scoreBugs(answer: unknown, tally: Tally): void {
  const { repo, bugs } = answer as ShippedBugs;
  for (const { broken, fixed, file, name } of bugs) {
    const about = ({ blockers, warnings }: Verdict): Finding[] =>
      [...blockers, ...warnings].filter(
        ({ subject, message, location = "", locations = [] }) =>
          [location, ...locations].some((place) => place.startsWith(`${file}:`)) &&
          `${subject} ${message}`.includes(name),
      );
    const before = code(checkout(repo, broken));
    tally.check("ran", (before.error?.code ?? "no-seam") === "no-seam", `${broken}: ${before.error?.message}`);
    const after = about(before).length > 0 ? code(checkout(repo, fixed)) : undefined;
    const mended =
      after && !after.error
        ? about(before).filter(({ subject }) => !about(after).some((left) => left.subject === subject))
        : [];
    tally.check("noticed", mended.length > 0, `${name} in ${file} was not noticed`);
    tally.check(
      "blocked",
      mended.some((finding) => before.blockers.includes(finding)),
      `${name} in ${file} was not blocked`,
    );
  }
}
