import { isRecord } from "@x/core/json";
import { LineTally, MalformedReport, requiredNumber, type ParsedReport, type ReportedFile } from "../model.js";

function startLine(location: unknown): unknown {
  return isRecord(location) && isRecord(location.start) ? location.start.line : undefined;
}

function toFile(path: string, entry: unknown): ReportedFile {
  // Some versions of Jest write their wrapper object too.
  const data = isRecord(entry) && isRecord(entry.data) ? entry.data : entry;
  if (!isRecord(data) || !isRecord(data.statementMap) || !isRecord(data.s))
    throw new MalformedReport(
      path === "total"
        ? "this is Istanbul's summary; its coverage-final.json is needed"
        : "not a known coverage format",
    );

  const tally = new LineTally();
  for (const [id, location] of Object.entries(data.statementMap)) {
    const line = requiredNumber(startLine(location), "a statement's line");
    const end = isRecord(location) && isRecord(location.end) ? Number(location.end.line) : line;
    tally.addLine(line, requiredNumber(data.s[id], "a statement's count") > 0, end);
  }
  for (const [id, arms] of Object.entries(isRecord(data.b) ? data.b : {})) {
    const branch = isRecord(data.branchMap) ? data.branchMap[id] : undefined;
    const line = requiredNumber(isRecord(branch) && (startLine(branch.loc) ?? branch.line), "a branch's line");
    for (const hits of [arms].flat()) tally.addArm(line, Number(hits) > 0);
  }
  return tally.toFile(path);
}

export function istanbul(document: Record<string, unknown>): ParsedReport {
  const files = Object.entries(document).map(([path, entry]) => toFile(path, entry));
  return { format: "istanbul-json", files, measuresBranches: true };
}
