import { XError } from "@x/core/errors";
import { UnknownCriteriaError } from "../check/check.js";
import { ContractError } from "../contract/read.js";
import type { FeatureOptions } from "../store/feature.js";
import { ACTIVE_STATUSES, selectFeature } from "../feature/select.js";

const EARLY_EXITS = new Set([
  "missing-slug",
  "contract-not-found",
  "invalid-json",
  "contract-schema-invalid",
  "unknown-criteria",
]);

/** The JSON that aioson prints when a check cannot start, for the failures that it has a name for. */
export function earlyExit(error: unknown, options: FeatureOptions): object | undefined {
  if (!(error instanceof XError) || !EARLY_EXITS.has(error.code)) return undefined;
  const { code, message, file, line, column, hint } = error;
  return {
    ok: false,
    error: code.replaceAll("-", "_"),
    slug: code === "missing-slug" ? undefined : selectFeature(options, ACTIVE_STATUSES).slug,
    ...(error instanceof ContractError && (code === "invalid-json" ? { detail: message } : { errors: error.errors })),
    ...(error instanceof UnknownCriteriaError && { missing: error.missing }),
    message,
    file,
    line,
    column,
    hint,
  };
}
