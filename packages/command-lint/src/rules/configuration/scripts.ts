import { groupBy } from "@x/core/collections";
import { countOf } from "@x/core/text";
import type { ScriptUse } from "../../model/configuration.js";
import type { Finding, Project } from "../../model/project.js";
import { placeOf } from "../../model/setting.js";

/** A project in such a folder is copied elsewhere, where its scripts may be added. */
const SAMPLE = /(^|\/)(templates?|examples?|samples?)\//;

function faultOf({ state, written, path }: ScriptUse): Omit<Finding, "file"> | undefined {
  const missing = { ruleId: "script-missing" } as const;
  switch (state) {
    case "ready":
      return undefined;
    case "missing":
      return {
        ...missing,
        message: `the command runs ${path}, which does not exist`,
        hint: "Add the script, or correct the path.",
      };
    case "not-built":
      return {
        ...missing,
        severity: "info",
        message: `the command runs ${path}, which is not there before an install or a build`,
        hint: "Install or build the project, and check again.",
      };
    case "outside-plugin":
      return {
        ...missing,
        message: `\`${written}\` lies outside the plugin, and is not installed with it`,
        hint: "Move the script into the plugin.",
      };
    case "not-anchored":
      return {
        ...missing,
        message: `\`${written}\` is looked for in the user's project, not in the plugin`,
        hint: `Write \`"\${CLAUDE_PLUGIN_ROOT}/${written.replace(/^\.\//, "")}"\`.`,
      };
    case "mode-unknown":
    case "not-executable":
      return {
        ruleId: "script-not-executable",
        ...(state === "mode-unknown" && { severity: "warning" }),
        message: `the command runs ${path}, which is not executable`,
        hint: "Make it executable with `chmod +x` and commit that, or put its interpreter before it.",
      };
  }
}

export function* scriptFaults({ configuration: { scripts, unquoted } }: Project): Iterable<Finding> {
  const reported = new Set<string>();
  for (const script of scripts) {
    const { command, path, isOptional } = script;
    const fault = faultOf(script);
    if (!fault || reported.has(`${command.file}\0${path}`)) continue;
    reported.add(`${command.file}\0${path}`);
    const mayBeMeant = isOptional || SAMPLE.test(command.file);
    yield { severity: mayBeMeant ? "warning" : undefined, ...fault, ...placeOf(command), target: path };
  }
  for (const [first, ...others] of groupBy(unquoted, ({ command }) => command.file).values()) {
    if (!first) continue;
    const more = others.length > 0 ? `, here and in ${countOf(others.length, "more command")}` : "";
    yield {
      ruleId: "hook-unquoted-path",
      ...placeOf(first.command),
      message: `\`${first.placeholder}\` is not in quotes${more}, so a folder with a space in its path breaks it`,
      hint: `Write \`"${first.placeholder}"\`.`,
    };
  }
}
