import { lists } from "../../collections/index.js";
import { didYouMean } from "../../findings/index.js";
import { extensionHolders } from "../../model/extensions.js";
import type { LintRule } from "./rule.js";

export const extensionUsage: LintRule = function* ({ root, catalog: { dsl } }) {
  const declared = Object.keys(dsl.extensions);
  if (declared.length === 0) return;
  const uses = extensionHolders(root).flatMap(({ at, keys }) => keys.map((key) => ({ key, at: [...at, key] })));
  const used = new Set(uses.map(({ key }) => key));
  for (const key of declared.filter((name) => !used.has(name))) {
    const message = `\`${key}\` is declared but never used`;
    yield { rule: "extension-declared-unused", at: ["extensions", key], message, hint: "Use it, or remove it." };
  }
  for (const { key, at } of uses.filter((use) => !lists(declared, use.key))) {
    const hint = didYouMean(key, declared) ?? "Declare it under `extensions`.";
    yield {
      rule: "extension-undeclared-usage",
      at,
      onKey: true,
      fault: "shared",
      message: `\`${key}\` is not declared`,
      hint,
    };
  }
};
