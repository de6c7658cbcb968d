import { tuneV8 } from "@x/core/cli";

export { codeDiagnostics, planDiagnostics, validateCode, validatePlan } from "@x/seam-validator";

tuneV8({ parses: true });
