import { XError } from "@x/core/errors";
import type { Workspace } from "@x/core/files";
import { sortDiagnostics } from "@x/core/report";
import { checkPlan, type Voice } from "./check.js";
import { findDocuments } from "./documents.js";
import { reportOf, unchecked, unclosedWarning, type Reported } from "./findings.js";
import { provideApi, provideSchema } from "./provided.js";
import { readExact } from "./read/exact.js";
import { readItems, type PlanItem } from "./read/items.js";
import type { PlanFinding, PlanOptions, PlanResult } from "./types.js";
import { inProject } from "../workspace.js";

const VOICE: Voice = {
  speaker: "The plan",
  references: "The plan references",
  calls: "The plan calls",
  builtColumn: "the nearest that exists is",
  builtRoute: "the backend serves",
};

async function check(workspace: Workspace, options: PlanOptions): Promise<PlanResult> {
  const { texts, contracts, leftOut } = findDocuments(workspace, options);
  const documents = texts.map(({ file, text }) => ({ file, ...readItems(text, file) }));
  const items = documents.flatMap((document) => document.items);
  const [first] = items;
  if (!first)
    throw new XError("input-invalid", "is empty", { file: options.path ?? "plan", hint: "Give a plan in Markdown." });
  // A malformed line is refused before the project is read.
  readExact(items, () => false);

  const schema = await provideSchema(workspace);
  const api = await provideApi(workspace, ["."], contracts);
  const checked = await checkPlan({
    workspace,
    items,
    moment: options.done ? "done" : "before",
    voice: VOICE,
    schema,
    api,
    contracts: contracts.map((file): PlanItem => ({
      kind: "code",
      file,
      text: "",
      line: 1,
      label: "line 1",
      headings: [],
      leads: [],
    })),
  });
  const { blockers, warnings, notes, verified, planned, excluded } = reportOf(checked);
  if (blockers.length + warnings.length + verified.length + planned.length === 0) {
    const message = "The plan depends on no table, column or endpoint by name, so nothing in it was checked.";
    warnings.push(
      unchecked(
        first.file,
        message,
        { file: first.file, line: 1 },
        "List what it uses and creates in a `seams` fence.",
      ),
    );
  }
  warnings.push(...documents.flatMap(({ file, unclosed }) => unclosed.map((one) => unclosedWarning(file, one))));
  const published = (list: readonly Reported[]): PlanFinding[] => list.map(({ finding }) => finding);
  const diagnostics = new Map([...schema.diagnostics, ...api.diagnostics].map((one) => [JSON.stringify(one), one]));
  return {
    status: blockers.length > 0 ? "blocked" : warnings.length > 0 ? "enriched" : "passed",
    blockers: published(blockers),
    warnings: published(warnings),
    notes: published(notes),
    verified,
    planned,
    excluded,
    leftOut,
    files: [...texts.map(({ file }) => file), ...contracts],
    diagnostics: sortDiagnostics([...diagnostics.values()]),
  };
}

/**
 * Checks a plan against the project, on both seams: before the work, or with `done`, after it.
 * Throws an `XError` when the plan is missing, empty or too large, or has a malformed `seams` line.
 */
export async function validatePlan(options: PlanOptions): Promise<PlanResult> {
  options.signal?.throwIfAborted();
  return inProject(options, (workspace) => check(workspace, options));
}
