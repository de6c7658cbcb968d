import type { Diagnostic } from "../index.js";
import { compareText } from "../text.js";
import type { LocatedDiagnostic, ReportContext } from "./context.js";

const LEVELS = { error: "error", warning: "warning", info: "note" };

/** A finding about no file is placed on the top folder, since GitHub refuses a whole log for one result with no location. It asks for a region too. */
function physicalLocation({ file = ".", line, column }: Pick<Diagnostic, "file" | "line" | "column">): object {
  return {
    artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
    region: { startLine: line ?? 1, startColumn: column },
  };
}

/** Brackets would read as an embedded link. */
const message = (text: string): object => ({ text: text.replace(/[[\]]/g, "\\$&") });

/** A SARIF 2.1.0 log with one run. */
export function formatSarif(diagnostics: readonly LocatedDiagnostic[], { tool, version }: ReportContext): string {
  const ruleIds = [...new Set(diagnostics.map(({ ruleId }) => ruleId))].sort(compareText);
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.ruleId,
    ruleIndex: ruleIds.indexOf(diagnostic.ruleId),
    level: LEVELS[diagnostic.severity],
    message: message([diagnostic.message, diagnostic.hint].filter(Boolean).join("\n")),
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related?.map((other, id) => ({
      id,
      physicalLocation: physicalLocation(other),
      message: message(other.message),
    })),
  }));
  const run = {
    tool: { driver: { name: tool, version, rules: ruleIds.map((id) => ({ id })) } },
    columnKind: "utf16CodeUnits",
    results,
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
