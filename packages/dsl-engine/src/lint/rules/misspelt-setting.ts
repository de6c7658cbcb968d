import { didYouMean } from "../../findings/index.js";
import { strayKeys, type Shape } from "../../model/shape.js";
import { BINDING_SHAPE, inBinding } from "../../project/bindings.js";
import { CONFIG_SHAPE, inConfig } from "../../project/config.js";
import { RULES } from "../../findings/rule-ids.js";
import { toPlain, type Node, type Path } from "../../yaml/node.js";
import type { LintRule } from "./rule.js";

const rule = "misspelt-setting";

/** Other tools share these files, so an unknown key is reported only when it is close to a known one. */
function* nearMisses(node: Node, shape: Shape): Generator<{ path: Path; message: string; hint: string }> {
  for (const { at, key, unused } of strayKeys(toPlain(node), shape)) {
    const hint = didYouMean(key, unused);
    if (hint) yield { path: at, message: `\`${key}\` is not a known key, so it has no effect`, hint };
  }
}

export const misspeltSetting: LintRule = function* (team) {
  const { config } = team;
  for (const { path, ...words } of config.node ? nearMisses(config.node, CONFIG_SHAPE) : [])
    yield { rule, ...words, ...inConfig(config, path, true) };
  for (const owner of team.bindings().loaded)
    for (const { path, ...words } of nearMisses(owner.node, BINDING_SHAPE))
      yield { rule, ...words, ...inBinding(owner, path, true) };

  const { rules = {}, ignore = [] } = config.settings.lint ?? {};
  const named: [string, Path][] = [
    ...Object.keys(rules).map((id): [string, Path] => [id, ["lint", "rules", id]]),
    ...ignore.map(({ rule: id }, index): [string, Path] => [id, ["lint", "ignore", index, "rule"]]),
  ];
  for (const [id, path] of named.filter(([name]) => !Object.hasOwn(RULES, name))) {
    const hint = didYouMean(id, Object.keys(RULES)) ?? "Use the id that a finding shows in brackets.";
    yield { rule, ...inConfig(config, path, true), message: `there is no rule \`${id}\``, hint };
  }
};
