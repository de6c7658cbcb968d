import { XError } from "@x/core/errors";
import type { Workspace } from "@x/core/files";
import { assertSchema, parseConfig, readConfig } from "@x/core/json";
import validate from "./generated/config.js";
import type { ApiConfig } from "./types.js";

const CONFIG_FILE = "x-api-extract.config.json";

function storedConfig(workspace: Workspace, given: string | undefined): unknown {
  if (given !== undefined) return readConfig({ root: workspace.root, tool: "x-api-extract", file: given, validate });
  const text = workspace.read(CONFIG_FILE);
  const unread = workspace.diagnostics.find(({ file }) => file === CONFIG_FILE);
  if (unread) throw new XError(unread.ruleId, unread.message, { hint: unread.hint });
  return text === undefined ? undefined : parseConfig(text, CONFIG_FILE, validate);
}

/** The configuration file's settings, overridden by those of the options. */
export function loadConfig(options: ApiConfig & { config?: string }, workspace: Workspace): Required<ApiConfig> {
  const { values = {}, prefixes = {}, config } = options;
  assertSchema(validate, { values, prefixes }, { code: "config-invalid" });
  const stored = storedConfig(workspace, config) as ApiConfig | undefined;
  return { values: { ...stored?.values, ...values }, prefixes: { ...stored?.prefixes, ...prefixes } };
}
