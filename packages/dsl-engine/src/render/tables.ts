import { unique } from "@x/core/collections";
import { excludes, groupByEach } from "../collections/index.js";
import { isDelegation, type Catalog } from "../model/catalog.js";
import type { WorkflowStep } from "../model/dsl.js";
import type { Enforcement } from "./enforcement.js";

const NONE = "—";

/** Cells are Markdown already, so only what would end one is escaped. */
function table(header: string[], rows: string[][], ruleWidth: (title: string, column: number) => number): string {
  const row = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replace(/\s*\n\s*/g, " ")).join(" | ")} |`;
  const rule = `|${header.map((title, column) => "-".repeat(ruleWidth(title, column))).join("|")}|`;
  return [row(header), rule, ...rows.map(row)].join("\n");
}

interface Involvement {
  subject: "Agent" | "Artifact" | "Tool";
  id: string | undefined;
  role: string;
}

function* involvements(catalog: Catalog, step: WorkflowStep): Generator<Involvement> {
  const validation = step.type === "validation" ? catalog.validations.get(step.validation) : undefined;
  if (validation) {
    const id = validation.executor;
    yield validation.executor_type === "agent"
      ? { subject: "Agent", id, role: "validate" }
      : { subject: "Tool", id, role: "verification" };
    yield { subject: "Artifact", id: validation.target_artifact, role: "V" };
  }
  if (!isDelegation(step)) return;
  const task = catalog.tasks.get(step.task ?? "");
  yield { subject: "Agent", id: step.from_agent, role: "delegate" };
  yield { subject: "Agent", id: task?.target_agent, role: "execute" };
  for (const { reads_artifact, produces_artifact, uses_tool } of task?.execution_steps ?? []) {
    yield { subject: "Artifact", id: reads_artifact, role: "R" };
    yield { subject: "Artifact", id: produces_artifact, role: "W" };
    const categories = unique(catalog.tools.get(uses_tool ?? "")?.commands.map(({ category }) => category) ?? []);
    for (const role of categories.length > 0 ? categories : ["✓"]) yield { subject: "Tool", id: uses_tool, role };
  }
}

/** What agent-contracts prints for `overviewFlowchart`: agents, artifacts and tools against the ordered workflows. */
export function overviewTables(catalog: Catalog): string {
  const phases = catalog.dsl.system.default_workflow_order.filter((id) => catalog.workflow.has(id));
  const all = phases.flatMap((phase) =>
    (catalog.workflow.get(phase)?.steps ?? []).flatMap((step) =>
      [...involvements(catalog, step)].map((each) => ({ ...each, phase })),
    ),
  );
  const bySubject = groupByEach(all, ({ subject, id }) => (id ? [subject] : []));
  const tables = ["Agent", "Artifact", "Tool"].flatMap((subject) => {
    const rows = [...groupByEach(bySubject.get(subject) ?? [], ({ id }) => [id])].map(([id, found]) => [
      (subject === "Agent" ? catalog.agents.get(id)?.role_name : undefined) ?? id,
      ...phases.map(
        (phase) => unique(found.map((each) => (each.phase === phase ? each.role : undefined))).join(", ") || NONE,
      ),
    ]);
    return rows.length > 0 ? `#### ${subject} × Phase\n\n${table([subject, ...phases], rows, () => 3)}` : [];
  });
  return tables.join("\n\n");
}

function actionText({ action }: Enforcement): string {
  if (typeof action !== "object") return action ?? NONE;
  const exceptions = Object.entries(action.when).map(([state, taken]) => `${state}: ${taken}`);
  return `${action.default} (${exceptions.join(", ")})`;
}

const COVERAGE_COLUMNS: Record<string, (entry: Enforcement) => string | null | undefined> = {
  Guardrail: (entry) => entry.guardrail_id,
  Severity: (entry) => entry.severity,
  Action: actionText,
  Agents: (entry) => entry.scoped_agents.join(", "),
  Tasks: (entry) => entry.scoped_tasks.join(", "),
  Workflows: (entry) => entry.scoped_workflows.join(", "),
  Tools: (entry) => entry.scoped_tools.join(", "),
  Artifacts: (entry) => entry.scoped_artifacts.join(", "),
  Trigger: (entry) => entry.trigger,
  Override: (entry) => (entry.allow_override ? "yes" : "no"),
  Escalation: (entry) => entry.escalation?.target,
};

export function guardrailCoverageMatrix(entries: readonly Enforcement[]): string {
  const rows = entries.map((entry) => Object.values(COVERAGE_COLUMNS).map((cell) => cell(entry) || NONE));
  return rows.length > 0 ? table(Object.keys(COVERAGE_COLUMNS), rows, (title) => title.length + 2) : "";
}

export function taskGuardrailMatrix(catalog: Catalog, entries: readonly Enforcement[]): string {
  if (entries.length === 0 || catalog.tasks.size === 0) return "";
  const rows = [...catalog.tasks.keys()].map((task) => [
    task,
    ...entries.map((entry) => (excludes(entry.scoped_tasks, task) ? "n/a" : actionText(entry))),
  ]);
  return table(["Task", ...entries.map((entry) => entry.guardrail_id)], rows, () => 6);
}
