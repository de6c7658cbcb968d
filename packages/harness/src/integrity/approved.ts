import { finding, type Finding } from "../rules.js";
import type { IntegrityContext } from "./context.js";

/** What a person approved must still stand. */
export async function approved({
  feature,
  source,
  progress,
  approval,
  lost,
  scripts,
}: IntegrityContext): Promise<Finding[]> {
  const binding = approval?.approvals.at(-1);
  if (!binding) {
    const when = progress.x_harness?.approved_at;
    const message = `the contract was approved at ${when}, but that approval is gone`;
    return when === undefined ? [] : [finding("approval_missing", message, { file: feature.approvalFile })];
  }
  const changedScripts = Object.entries(binding.scripts ?? {}).flatMap(([key, before]) => {
    const after = scripts.get(key);
    if (after === undefined || after === before) return [];
    const [folder, ...name] = key.split(":");
    const message = `since approval, the script "${name.join(":")}" went from \`${before}\` to \`${after}\``;
    return finding("script_changed", message, { file: folder === "." ? "package.json" : `${folder}/package.json` });
  });
  const { weakenings } = await import("./weakening.js");
  const message = `git has an approval of ${binding.approved_at} that is gone from the file, or was edited`;
  const missing = lost.approval ? [finding("approval_missing", message, { file: feature.approvalFile })] : [];
  return [...missing, ...weakenings(binding.contract, source), ...changedScripts];
}
