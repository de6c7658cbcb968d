import { skipWasmOptimization } from "@x/core/cli";

export { codeDiagnostics, planDiagnostics, validateCode, validatePlan } from "@x/seam-validator";

skipWasmOptimization();
