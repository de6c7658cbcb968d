import { closestWord } from "@x/core/suggest";
import { HOOK_EVENTS } from "../../model/hook-events.js";
import type { Finding } from "../../model/project.js";
import { BUILT_IN_TOOLS } from "../../model/tools.js";
import { listsTool } from "../shared/tool-lists.js";
import { slipFor } from "./fields.js";

type Fault = Pick<Finding, "message" | "hint" | "severity">;

/** A matcher of these characters alone is a list of exact names. Any other is a regular expression. */
const EXACT_NAMES = /^[\w\s,|-]+$/;

function exactFault(matcher: string, known: readonly string[], extraTools: readonly string[]): Fault | undefined {
  const names = matcher.split(/[|,]/).flatMap((name) => name.trim() || []);
  const server = names.find((name) => name.startsWith("mcp__") && name.split("__").length === 2);
  if (server)
    return { message: `\`${server}\` is compared whole, and is no tool's name`, hint: `Write \`${server}__.*\`.` };
  const unknown = names.filter(
    (name) => !known.includes(name) && !name.startsWith("mcp__") && !listsTool(extraTools, name),
  );
  // Beside names that match, one that does not is usually there for another agent, or another version.
  const name =
    unknown.length === names.length
      ? unknown[0]
      : unknown.find((each) => slipFor(each, known) && !names.includes(slipFor(each, known) ?? ""));
  if (name === undefined) return undefined;
  const near = closestWord(name, known);
  const isMiscased = near?.toLowerCase() === name.toLowerCase();
  return {
    severity: isMiscased ? undefined : "warning",
    message: isMiscased ? `\`${name}\` never matches, since case counts` : `\`${name}\` matches nothing that is known`,
    hint: near ? `Did you mean \`${near}\`?` : "Correct the name, or add a new tool to `extraTools` in the config.",
  };
}

/** Why a matcher would not choose what its author meant. */
export function matcherFault(matcher: string, event: string, extraTools: readonly string[]): Fault | undefined {
  const matches = HOOK_EVENTS.get(event)?.matches ?? "name";
  if (["", "*", ".*"].includes(matcher) || event === "FileChanged") return undefined;
  if (matches === "nothing")
    return { severity: "warning", message: `${event} ignores a matcher, and always fires`, hint: "Remove it." };
  const known = matches === "tool" ? BUILT_IN_TOOLS : matches === "name" ? undefined : matches;
  if (EXACT_NAMES.test(matcher)) return known && exactFault(matcher, known, extraTools);
  let pattern: RegExp;
  try {
    pattern = new RegExp(matcher);
  } catch {
    return { message: `\`${matcher}\` is not a regular expression`, hint: "Write `A|B`, and `.*` for any text." };
  }
  if (!known || matcher.includes("mcp") || [...known, ...extraTools].some((name) => pattern.test(name)))
    return undefined;
  // As in `Bash(git *)`, `Edit:*.ts` or `tool == "Bash"`.
  const looksAtInput = matches === "tool" && /^\w+[(:]|==/.test(matcher);
  return looksAtInput
    ? {
        message: `\`${matcher}\` never matches: a matcher sees the tool's name alone`,
        hint: 'Match the name, and narrow the hook with `"if": "Bash(git *)"`.',
      }
    : { severity: "warning", message: `\`${matcher}\` matches nothing that is known`, hint: "Correct the pattern." };
}
