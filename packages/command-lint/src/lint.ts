import type { Severity } from "@x/core";
import { memoize } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { sortDiagnostics } from "@x/core/report";
import { positionFinder } from "@x/core/text";
import { levelFinder, pathMatcher } from "./model/levels.js";
import { fixFile } from "./fix.js";
import { unreachableFiles } from "./model/unreachable.js";
import { isContract, type Finding, type Project } from "./model/project.js";
import { readProject } from "./read/project.js";
import { runRules } from "./rules/index.js";
import type { FileKind, LintDiagnostic, LintOptions, LintResult, LintSummary } from "./model/public-types.js";

type RatedFinding = Finding & { severity: Severity };

/** Gives each finding its configured severity, and drops those that are switched off. */
function rate(project: Project, findings: readonly Finding[]): RatedFinding[] {
  const levelOf = levelFinder(project.config);
  return findings.flatMap((finding) => {
    const severity = levelOf(finding);
    return severity === "off" ? [] : [{ ...finding, severity }];
  });
}

function applyFixes({ root, texts }: Project, findings: readonly Finding[]): { fixed: number; failures: Finding[] } {
  const fixable = findings.filter(({ fix }) => fix);
  const failures: Finding[] = [];
  let fixed = 0;
  for (const file of new Set(fixable.map((finding) => finding.file))) {
    const inFile = fixable.filter((finding) => finding.file === file);
    try {
      fixFile(
        root,
        file,
        texts.get(file) ?? "",
        inFile.flatMap(({ fix = [] }) => fix),
      );
      fixed += inFile.length;
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      failures.push({
        ruleId: "fix-failed",
        file,
        message: `left as it was: ${error.message}`,
        hint: "Make the change by hand.",
      });
    }
  }
  return { fixed, failures };
}

function toDiagnostics({ texts }: Project, findings: readonly RatedFinding[]): LintDiagnostic[] {
  const finderFor = memoize((file: string) => positionFinder(texts.get(file) ?? ""));
  return sortDiagnostics(
    findings.map(({ ruleId, severity, message, file, at = 0, hint, fix }) => {
      const position = typeof at === "number" ? finderFor(file)(at) : at;
      return { ruleId, severity, message, file, ...position, hint, fixable: fix !== undefined };
    }),
  );
}

function summarize(
  project: Project,
  diagnostics: readonly LintDiagnostic[],
  fixed: number,
  strict: boolean,
): LintSummary {
  const isIgnored = pathMatcher(project.config.ignore);
  const checked = (...kinds: FileKind[]): number =>
    [...project.files].filter(([file, kind]) => kinds.includes(kind) && project.texts.has(file) && !isIgnored(file))
      .length;
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  const workflows = project.mustBeReached.length;
  return {
    passed: errors === 0 && !(strict && warnings > 0),
    preset: project.preset,
    commands: checked("command"),
    agents: checked("agent"),
    skills: checked("skill"),
    settings: checked("settings", "manifest"),
    instructions: checked("instructions"),
    ...(isContract(project) && {
      contract: {
        prefix: project.prefix,
        core: project.core,
        workflows,
        reachableWorkflows: workflows - unreachableFiles(project).length,
      },
    }),
    errors,
    warnings,
    fixable: diagnostics.filter(({ fixable }) => fixable).length,
    fixed,
  };
}

/** Checks a repository's commands, subagents, skills, settings and plugins. Throws `no-files` when it has none. */
export async function lintCommands(options: LintOptions = {}): Promise<LintResult> {
  let project = await readProject(options);
  let findings = rate(project, await runRules(project));
  const { fixed, failures } = applyFixes(project, options.fix ? findings : []);
  if (fixed > 0) {
    project = await readProject(options);
    findings = rate(project, await runRules(project));
  }
  const diagnostics = toDiagnostics(project, [...findings, ...rate(project, failures)]);
  return { diagnostics, summary: summarize(project, diagnostics, fixed, options.strict ?? false) };
}
