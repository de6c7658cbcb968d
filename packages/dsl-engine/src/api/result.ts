import type { DslDiagnostic } from "../findings/index.js";
import type { TeamConfig } from "../project/config.js";

export interface DslResult {
  /** False when a diagnostic is an error or, with `strict`, a warning. */
  ok: boolean;
  diagnostics: DslDiagnostic[];
}

/** A result with a value for each team that loaded. `team` is set when the config has `teams`. */
export interface TeamResults<T> extends DslResult {
  teams: ({ team?: string } & T)[];
}

export function toResult(diagnostics: DslDiagnostic[], strict: boolean = false): DslResult {
  return {
    ok: !diagnostics.some(({ severity }) => severity === "error" || (strict && severity === "warning")),
    diagnostics,
  };
}

export function forTeam<T>({ id }: TeamConfig, value: T): { team?: string } & T {
  return { ...(id === undefined ? {} : { team: id }), ...value };
}
