import type { Project, Rule } from "../../model/project.js";
import { agentName } from "./agent-name.js";
import { argumentPlaceholder } from "./argument-placeholder.js";
import { fieldKeys } from "./field-keys.js";
import { fieldValues } from "./field-values.js";
import { nameDuplicate } from "./name-duplicate.js";
import { referenceOutside } from "./reference-outside.js";
import { requiredFields } from "./required-fields.js";
import { skillDescription } from "./skill-description.js";
import { skillFileUnreachable } from "./skill-file-unreachable.js";
import { skillName } from "./skill-name.js";
import { skillSize } from "./skill-size.js";
import { toolUnknown } from "./tool-unknown.js";

export const GENERAL_RULES: Rule<Project>[] = [
  requiredFields,
  fieldValues,
  fieldKeys,
  toolUnknown,
  agentName,
  nameDuplicate,
  skillName,
  skillDescription,
  skillSize,
  skillFileUnreachable,
  referenceOutside,
  argumentPlaceholder,
];
