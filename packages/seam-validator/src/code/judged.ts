import { formatPlace } from "@x/core/facts";
import type { Mismatch } from "../verdict/mismatch.js";
import { judge } from "../verdict/policy.js";
import type { CodeFinding } from "./types.js";

/** A finding with its level, before the configuration has had its say. */
export interface Judged extends CodeFinding {
  blocks: boolean;
}

/** A would-be blocker stays one only when there is no reason to doubt it. */
export function unlessDoubted(finding: CodeFinding, doubt: string | undefined): Judged {
  if (doubt === undefined) return { ...finding, blocks: true };
  return {
    ...finding,
    check: "unverifiable",
    message: `${finding.message} This does not block, because ${doubt}.`,
    blocks: false,
  };
}

export function judged(mismatch: Mismatch): Judged[] {
  const { subject, message, place, evidence, suggestion } = mismatch;
  const { level, check, doubts } = judge(mismatch);
  if (level === "note" || level === "off") return [];
  const artifact = evidence && {
    [evidence.layer === "db" ? "dbArtifact" : "backendArtifact"]: formatPlace(evidence.place),
  };
  const finding = { check, subject, message, location: formatPlace(place), ...artifact, suggestion };
  return [doubts[0] ? unlessDoubted(finding, doubts[0].reason) : { ...finding, blocks: level === "blocker" }];
}
