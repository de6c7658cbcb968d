import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import { foldersAbove } from "@x/core/files";
import { countOf, listOf } from "@x/core/text";
import type { Finding, Placement } from "../model/project.js";
import { fieldOf, oneOrMany, type Setting } from "../model/setting.js";
import type { Plugins } from "./plugins.js";

const IN_MANIFEST_FOLDER =
  /(^|\/)\.claude-plugin\/((agents|commands)\/.+\.md|skills\/.+\/SKILL\.md|hooks\/hooks\.json)$/;

/** The list in a manifest that takes the place of a plugin's default folder, if there is one. */
function replacingList({ plugins }: Plugins, home: string, key: string): Setting | undefined {
  const definitions = plugins.filter((plugin) => plugin.home === home);
  // A list of skills adds to `skills/`, except in the entries of a marketplace that is itself their source.
  const deciding = definitions.filter(({ isEntry, fields }) =>
    key === "skills" ? isEntry && posix.join(fields.file, "../..") === home : !isEntry,
  );
  const lists = deciding.map(({ fields }) => fieldOf(fields, key));
  const isOfPaths = (list: Setting | undefined): boolean =>
    list !== undefined && oneOrMany(list).every(({ value }) => typeof value === "string");
  return lists.every(isOfPaths) ? lists[0] : undefined;
}

/** The components that lie in a plugin, and that it does not load. Each finding's `target` is one of them. */
export function notLoaded(listed: readonly string[], placements: readonly Placement[], plugins: Plugins): Finding[] {
  const declared = new Set(plugins.paths.filter(({ written }) => written.key !== "source").map(({ path }) => path));
  const isDeclared = (file: string): boolean => [file, ...foldersAbove(file)].some((path) => declared.has(path));
  const misplaced = listed
    .filter((file) => IN_MANIFEST_FOLDER.test(file) && !isDeclared(file))
    .map((file): Finding => ({
      ruleId: "component-not-loaded",
      file,
      target: file,
      message: "a plugin loads only its manifest from `.claude-plugin/`",
      hint: `Move it to ${file.replace(".claude-plugin/", "")}.`,
    }));
  const byDefault = placements.filter(
    ({ file, kind, scope, home }) => scope === "plugin" && file.startsWith(`${posix.join(home, `${kind}s`)}/`),
  );
  const leftOut = [...groupBy(byDefault, ({ home, kind }) => `${kind} ${home}`).values()].flatMap((alike) => {
    const list = alike[0] && replacingList(plugins, alike[0].home, `${alike[0].kind}s`);
    return alike.flatMap(({ file, home }): Finding[] => {
      if (!list || isDeclared(file)) return [];
      const message = `\`${list.key}\` in ${list.file} replaces the default folder, and leaves this file out`;
      const hint = `Add "./${posix.relative(home, list.key === "skills" ? posix.dirname(file) : file)}" to that list.`;
      // The rest of the plugin loads, and a draft may be left out on purpose.
      return [{ ruleId: "component-not-loaded", severity: "warning", file, target: file, message, hint }];
    });
  });
  return [...misplaced, ...leftOut];
}

/** One finding for each folder with files that may be meant for an agent, and that were not checked. */
export function unreadFiles(files: readonly string[], reason: string, hint: string, isLikely: boolean): Finding[] {
  return [...groupBy(files, (file) => posix.dirname(file)).values()].map(([file = "", ...others]) => {
    const names = others.map((other) => posix.basename(other));
    const more = others.length > 0 ? `, nor ${countOf(others.length, "other")} (${listOf(names)})` : "";
    const severity = isLikely ? undefined : "info";
    return { ruleId: "file-unread", file, severity, message: `this file was not checked${more}: ${reason}`, hint };
  });
}
