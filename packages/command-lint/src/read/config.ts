import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CommandLintConfig, ProjectOptions } from "../model/public-types.js";

const TOOL = "x-command-lint";

export async function loadConfig(root: string, { config, preset }: ProjectOptions): Promise<CommandLintConfig> {
  // Most runs have no config, and should not pay for loading its validator.
  if (config === undefined && preset === undefined && !existsSync(join(root, `${TOOL}.config.json`))) return {};
  const [{ assertSchema, readConfig }, { default: validate }] = await Promise.all([
    import("@x/core/json"),
    import("../generated/config.js"),
  ]);
  const given = typeof config === "object" ? config : readConfig({ root, tool: TOOL, file: config, validate });
  const merged = { ...(given as CommandLintConfig | undefined), ...(preset && { preset }) };
  assertSchema(validate, merged, { code: "config-invalid" });
  return merged;
}
