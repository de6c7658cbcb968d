import { isDeepStrictEqual } from "node:util";
import type { Diagnostic } from "@x/core";
import { XError } from "@x/core/errors";
import { parseJson } from "@x/core/json";
import validate from "../generated/config.js";
import { finding } from "../rules.js";
import { CONFIG_FILE, DEFAULTS, smokeSettings, type Settings } from "../settings.js";
import { baseName, type Baseline } from "../story/baseline.js";
import type { StoryConfig, VerifyOptions } from "../types.js";

/** What could not be read at the base was not in force there. */
async function orElse<T>(fallback: T, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof XError) return fallback;
    throw error;
  }
}

/** Every way in which the config file asks less than it did at the base. What the caller gave is the caller's word. */
export async function loweredSettings(
  now: Settings,
  options: VerifyOptions,
  baseline: Baseline,
): Promise<Diagnostic[]> {
  const isChanged = [CONFIG_FILE, now.projectConfig].some((file) => file !== undefined && baseline.changes.has(file));
  if (options.config !== undefined || !isChanged) return [];
  const before = await orElse<StoryConfig>({}, async () => {
    const value = parseJson((await baseline.oldText(CONFIG_FILE)) ?? "{}", CONFIG_FILE, { lenient: true });
    return validate(value) ? (value as StoryConfig) : {};
  });
  const findings: Diagnostic[] = [];
  const moved = (rule: Parameters<typeof finding>[0], what: string): void => {
    const hint =
      "Restore it. To change it, do so in a change of its own before the base, or name the file with --config.";
    findings.push(finding(rule, `${what} since ${baseName(baseline)}`, { file: CONFIG_FILE, hint }));
  };

  if (options.testCommand === undefined && !isDeepStrictEqual(before.testCommand, now.testCommand))
    moved("test/command-changed", "the test command was changed");
  if (options.prove === undefined && before.prove && !now.prove)
    moved("test/command-changed", "the proof was turned off");
  for (const metric of ["line", "branch"] as const) {
    const [was, is] = [before.thresholds?.[metric] ?? DEFAULTS[metric], now.thresholds[metric]];
    if (options[`${metric}Threshold`] === undefined && is < was)
      moved("coverage/bar-lowered", `the ${metric} threshold was lowered from ${was} to ${is}`);
  }
  if (options.coverageScope === undefined && now.coverageScope === "changes" && before.coverageScope !== "changes")
    moved("coverage/bar-lowered", "the scope was narrowed to the changes");
  const ignored = now.ignore.filter((glob) => !before.ignore?.includes(glob));
  if (ignored.length > 0) moved("coverage/bar-lowered", `${ignored.join(", ")} was added to the ignored paths`);

  if (options.projectConfig !== undefined) return findings;
  const smoke = await orElse({ enabled: false }, () =>
    smokeSettings(before, before.projectConfig, async (file) => (await baseline.oldText(file)) ?? ""),
  );
  if (smoke.enabled && !isDeepStrictEqual(smoke, now.smoke))
    moved("smoke/bar-lowered", now.smoke.enabled ? "the command was changed" : "the smoke suite was turned off");
  return findings;
}
