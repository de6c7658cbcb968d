import type { LocatedDiagnostic } from "@x/core/report";

/** What the hook prints. It never says `allow`, which would skip Claude Code's own permission prompts. */
export interface HookAnswer {
  /** Keeps the agent from stopping, or objects to an edit that was made. */
  decision?: "block";
  /** For the agent. */
  reason?: string;
  /** For the user. */
  systemMessage?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    permissionDecision?: "deny" | "ask";
    permissionDecisionReason?: string;
    additionalContext?: string;
  };
}

const MAX_FINDINGS = 5;
const MAX_LINE = 500;

const placeOf = ({ file, line }: { file?: string; line?: number }): string =>
  [file, line].filter((part) => part !== undefined).join(":");

function findingLine(diagnostic: LocatedDiagnostic): string {
  const { file, message, hint, related = [] } = diagnostic;
  const sentences = [
    `${file === undefined ? "" : `${placeOf(diagnostic)}: `}${message.replace(/\.$/, "")}.`,
    ...related.map((other) => `See ${placeOf(other)} (${other.message}).`),
  ];
  // A line break in a user's name must not start a line of its own.
  const fault = sentences.join(" ").replace(/\s+/g, " ");
  return `- ${fault.length > MAX_LINE ? `${fault.slice(0, MAX_LINE)}…` : fault}${hint ? ` ${hint}` : ""}`;
}

/** A heading, and a line for each of the first few findings with its place and its fix. */
export function listFindings(heading: string, diagnostics: readonly LocatedDiagnostic[]): string {
  const more = diagnostics.length - MAX_FINDINGS;
  const lines = diagnostics.slice(0, MAX_FINDINGS).map(findingLine);
  return [heading, ...lines, ...(more > 0 ? [`- and ${more} more`] : [])].join("\n");
}

export function permission(permissionDecision: "deny" | "ask", permissionDecisionReason: string): HookAnswer {
  return { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason } };
}

export function isError({ severity }: LocatedDiagnostic): boolean {
  return severity === "error";
}
