import type { Tool } from "../tool.js";
import { checkHandoffPayload } from "./check-handoff-payload.js";
import { extractApi } from "./extract-api.js";
import { extractSchema } from "./extract-schema.js";
import { harnessCheck, harnessGate } from "./harness.js";
import { fixCommands, lintCommands } from "./lint-commands.js";
import { validateCode } from "./validate-code.js";
import { validateDsl } from "./validate-dsl.js";
import { validateHandoff } from "./validate-handoff.js";
import { validatePlan } from "./validate-plan.js";
import { verifyStory } from "./verify-story.js";

export const TOOLS: readonly Tool[] = [
  extractSchema,
  extractApi,
  validatePlan,
  validateHandoff,
  validateCode,
  validateDsl,
  checkHandoffPayload,
  lintCommands,
  harnessGate,
  harnessCheck,
  verifyStory,
  fixCommands,
];
