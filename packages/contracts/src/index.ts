export type { Diagnostic, Progress, RunOptions, Severity } from "@x/core";
export { XError } from "@x/core/errors";
export { checkProject } from "./check/project.js";
export type { CheckDiagnostic, CheckName, CheckOptions, CheckResult, CheckSummary } from "./check/types.js";
export type { HookAnswer } from "./hook/answer.js";
export { answerHook, type HookOptions } from "./hook/dispatch.js";
export { setUpProject } from "./setup/project.js";
export type { SetupChange, SetupOptions, SetupResult, SetupTest } from "./setup/types.js";
