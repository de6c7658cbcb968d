import type { Diagnostic } from "@x/core";
import { XError } from "@x/core/errors";
import { productChanges, withScratchCopy } from "@x/core/proof";
import { countOf } from "@x/core/text";
import type { Project } from "../project.js";
import { finding } from "../rules.js";
import type { Build } from "../runners/runner.js";
import { baseName } from "../story/baseline.js";
import type { Story } from "../story/model.js";
import type { ScenarioResult } from "../types.js";
import { outcomesInCopy, type Outcome, type ProofSettings } from "./copy-runs.js";

const SINCE = "If the work is already committed, pass --since <git-ref> with the commit before it.";

/** An outcome for each scenario, or why there can be none. */
async function outcomesOf(
  project: Project,
  story: Story,
  builds: readonly Build[],
  settings: ProofSettings,
): Promise<Outcome[] | Diagnostic> {
  const impossible = (reason: string, hint: string | undefined): Diagnostic =>
    finding("ac/proof-impossible", `nothing can be proved: ${reason}`, { file: story.file, hint });
  const { baseline } = story;
  if (!baseline)
    return impossible(
      "there is no commit to compare with",
      "Work in a git repository that has the project's earlier state.",
    );
  if (builds.length === 0) return impossible("no build tool can run the tests", "Set testCommand.");
  const changes = (await productChanges(project.root, baseline.commit)).filter(
    ({ file }) => !story.isScenarioDocument(file),
  );
  if (changes.length === 0) return impossible(`no product file has changed since ${baseName(baseline)}`, SINCE);
  try {
    const options = { root: project.root, base: baseline.commit, changes, signal: settings.signal };
    return await withScratchCopy(options, (copy) =>
      outcomesInCopy({ copy, project, story, builds, changes, settings }),
    );
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    return impossible(error.message, error.hint);
  }
}

/** Each scenario's test must fail in a scratch copy without the change, and pass there with it. */
export async function proveScenarios(
  project: Project,
  story: Story,
  met: readonly ScenarioResult[],
  builds: readonly Build[],
  settings: ProofSettings,
): Promise<{ results: ScenarioResult[]; diagnostics: Diagnostic[] }> {
  if (!met.some(({ hasTest }) => hasTest)) return { results: [...met], diagnostics: [] };
  const outcomes = await outcomesOf(project, story, builds, settings);
  const results = met.map((result, index): ScenarioResult => {
    const withoutChange = (Array.isArray(outcomes) ? outcomes[index]?.outcome : undefined) ?? "unknown";
    return result.hasTest ? { ...result, withoutChange } : result;
  });
  if (!Array.isArray(outcomes)) return { results, diagnostics: [outcomes] };

  const diagnostics = story.scenarios.flatMap(({ title, file, line }, index) => {
    const { withoutChange } = results[index] ?? {};
    const message = `'${title}' is not proved: ${outcomes[index]?.detail}`;
    if (withoutChange === "passed")
      return finding("ac/unproved", message, {
        file,
        line,
        hint: `Make the test assert what the change does. ${SINCE}`,
      });
    const hint = "Make the test run in a fresh copy of the project, with and without the change.";
    return withoutChange === "unknown" ? finding("ac/proof-impossible", message, { file, line, hint }) : [];
  });
  const unloaded = results.filter(({ withoutChange }) => withoutChange === "not-loaded").length;
  if (unloaded > 0) {
    const message = `the tests of ${countOf(unloaded, "scenario")} do not load without the change, so their assertions were not tried`;
    diagnostics.push(finding("ac/proved-by-loading", message, { file: story.file }));
  }
  return { results, diagnostics };
}
