import type { Diagnostic } from "@x/core";
import type { XError } from "@x/core/errors";

/** Goes by name, since the CLI bundles each package apart, with its own copy of the class. */
export function isXError(error: unknown): error is XError {
  return error instanceof Error && error.name === "XError";
}

/** Why something could not run, with the next step. */
export function describeFailure(error: unknown): string {
  if (!isXError(error)) return `unexpected failure: ${String(error)}`;
  return error.hint === undefined ? error.message : `${error.message}. ${error.hint}`;
}

export function failureDiagnostic(error: unknown): Diagnostic {
  const finding = { ruleId: "check-failed", severity: "error" } as const;
  if (!isXError(error))
    return { ...finding, message: describeFailure(error), hint: "This is a fault in x-contracts; please report it." };
  const { reason, file, line, column, hint } = error;
  return { ...finding, message: reason, file, line, column, hint };
}
