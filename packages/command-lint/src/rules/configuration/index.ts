import type { Project, Rule } from "../../model/project.js";
import { hookFaults } from "./hooks.js";
import { manifestFaults } from "./manifests.js";
import { serverFaults } from "./mcp-servers.js";
import { scriptFaults } from "./scripts.js";
import { settingsFaults } from "./settings.js";

export const CONFIGURATION_RULES: Rule<Project>[] = [
  settingsFaults,
  hookFaults,
  serverFaults,
  manifestFaults,
  scriptFaults,
];
