import type { Component, Finding, Project } from "../../model/project.js";
import { codeMap, lineAround } from "../../references/markdown.js";

const PLACEHOLDER = /(?<!\\)\$\d(?!\d)/g;
const OPEN_AWK_PROGRAM = /\bawk\b[^'|]*'[^']*$/;

/** `$4` belongs to the code around it in `awk '{print $4}'`, and in any code of a skill that asks for no argument. */
function literalDollar({ kind, text, frontmatter }: Component): RegExpExecArray | undefined {
  const { fields, bodyStart } = frontmatter;
  const takesArguments =
    kind === "command" || fields.has("argument-hint") || fields.has("arguments") || text.includes("$ARGUMENTS");
  const code = codeMap(text);
  const inAwk = (at: number): boolean =>
    OPEN_AWK_PROGRAM.test(text.slice(Math.max(lineAround(text, at).start, at - 400), at));
  return [...text.matchAll(PLACEHOLDER)].find(
    ({ index }) => index >= bodyStart && (inAwk(index) || (!takesArguments && code.inFence(index))),
  );
}

export function* argumentPlaceholder({ components, preset }: Project): Iterable<Finding> {
  if (preset !== "claude-code") return;
  for (const component of components) {
    const match = component.kind === "agent" ? undefined : literalDollar(component);
    if (!match) continue;
    yield {
      ruleId: "argument-placeholder",
      file: component.file,
      at: match.index,
      message: `\`${match[0]}\` in this code is replaced by an argument of the ${component.kind}, when it is given enough`,
      hint: `Write \`\\${match[0]}\`, or move the code into a file beside it.`,
    };
  }
}
