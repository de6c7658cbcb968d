export type { Diagnostic, Progress, RunOptions, Severity, SourceOptions } from "@x/core";
export { FactCache } from "@x/core/cache";
export { XError } from "@x/core/errors";
export type { Check, Finding } from "./checks.js";
export type {
  Checkpoint,
  Enrichment,
  HandoffFinding,
  HandoffInput,
  HandoffOptions,
  HandoffResult,
} from "./handoff/types.js";
export type {
  BasePath,
  CodeConfig,
  CodeFinding,
  CodeOptions,
  CodeResult,
  FrontendCall,
  IncompleteRoutes,
  Seam,
  Wrapper,
} from "./code/types.js";
export { codeDiagnostics } from "./code/report.js";
export type { DoubtId } from "./verdict/doubts.js";
export { validateCode } from "./code/validate.js";
export { scopeOfPlan, type ScopeOptions } from "./handoff/scope.js";
export { validateHandoff } from "./handoff/validate.js";
export type { ExcludedName, LeftOut, PlanFinding, PlanOptions, PlanResult } from "./plan/types.js";
export { planDiagnostics } from "./plan/report.js";
export { validatePlan } from "./plan/validate.js";
