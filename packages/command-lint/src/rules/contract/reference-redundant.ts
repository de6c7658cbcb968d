import { posix } from "node:path";
import { groupBySource } from "../../model/traverse.js";
import type { ContractProject, Edit, Finding, Include, Reference } from "../../model/project.js";
import { codeMap, lineAround } from "../../references/markdown.js";

/** Deletes a line that holds only the repeat. In a sentence, it leaves as much of the path as tells the loaded files apart. */
function removal(text: string, { start, end, to }: Reference, includes: readonly Include[]): Edit {
  const line = lineAround(text, start);
  if (/^\s*([-*+]\s+)?$/.test(text.slice(line.start, start)) && text.slice(end, line.end).trim() === "") {
    return { start: line.start, end: Math.min(line.end + 1, text.length), insert: "" };
  }
  const name = posix.basename(to);
  const isAmbiguous = includes.some((other) => other.to !== to && posix.basename(other.to) === name);
  const kept = isAmbiguous ? to.slice(to.indexOf("/") + 1) : name;
  return { start, end: Math.max(end - kept.length, start + 1), insert: "" };
}

export function* referenceRedundant({ commands, references }: ContractProject): Iterable<Finding> {
  const referencesFrom = groupBySource(references);
  for (const { file, text, frontmatter, context } of commands) {
    const code = codeMap(text);
    for (const reference of referencesFrom.get(file) ?? []) {
      const { start, to } = reference;
      // A path in a fenced block is usually a prompt for a subagent, which has not loaded the file.
      const inProse =
        text[start] === "@" && start >= frontmatter.bodyStart && !context.contains(start) && !code.inFence(start);
      if (!inProse || !context.includes.some((include) => include.to === to)) continue;
      const isLinkTarget = text.startsWith("](", start - 2);
      yield {
        ruleId: "reference-redundant",
        file,
        at: start,
        message: `${to} is already loaded by the context block`,
        hint: `Call it ${posix.basename(to)} here, without the @ path.`,
        fix: isLinkTarget || frontmatter.fault ? undefined : [removal(text, reference, context.includes)],
      };
    }
  }
}
