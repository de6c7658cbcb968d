import type { Severity } from "@x/core";
import ignore from "ignore";
import type { Finding } from "./project.js";
import { RULE_SEVERITIES } from "./rule-ids.js";
import type { CommandLintConfig } from "./public-types.js";

/** Matches root-relative paths against `.gitignore` patterns, which may be written with either kind of slash. */
export function pathMatcher(patterns: readonly string[] = []): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const portable = patterns.map((pattern) => pattern.replace(/\\(?![[\]#! ])/g, "/").replace(/^(!?)\.\//, "$1/"));
  const rules = ignore({ allowRelativePaths: true, ignorecase: false }).add(portable);
  return (path) => rules.ignores(path);
}

/** Returns a function that gives a finding's level under the config. */
export function levelFinder(config: CommandLintConfig): (finding: Finding) => Severity | "off" {
  const isIgnored = pathMatcher(config.ignore);
  const overrides = (config.overrides ?? []).map(({ files, rules }) => ({ matches: pathMatcher(files), rules }));
  return ({ file, ruleId, severity }) => {
    if (isIgnored(file)) return "off";
    const override = overrides.findLast(({ matches, rules }) => rules[ruleId] && matches(file));
    return override?.rules[ruleId] ?? config.rules?.[ruleId] ?? severity ?? RULE_SEVERITIES[ruleId];
  };
}
