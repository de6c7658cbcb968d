import { posix } from "node:path";
import { foldersAbove } from "@x/core/files";
import type { Placement } from "../model/project.js";
import type { Plugins } from "./plugins.js";
import { isMarkdown, type Reader } from "./reader.js";

const KINDS = new Map<string, Placement["kind"]>([
  ["commands", "command"],
  ["agents", "agent"],
]);
/** Documentation about commands, and other tools' folders, whose files have fields of their own. */
const NOT_CLAUDE = /(^|\/)(docs?|documentation|website|site|wiki|content|man|_bmad|\.(?!claude(\/|$))[^/]+)(\/|$)/;
const ABOUT_THE_FOLDER =
  /^([Rr]eadme|README([._-].*)?|CHANGELOG|LICENSE.*|CONTRIBUTING|NOTICE|SECURITY|AUTHORS|CODE_OF_CONDUCT|CLAUDE|AGENTS)\.md$/;

export function isSkillFile(file: string): boolean {
  return posix.basename(file) === "SKILL.md";
}

/** Whether a file is for people who browse the folder, as a README is. */
export function isAboutTheFolder(file: string): boolean {
  return ABOUT_THE_FOLDER.test(posix.basename(file));
}

/** The keys at the top of a file, found without parsing so that broken YAML does not hide it. */
function openingKeys(text: string = ""): string[] {
  const block = /^\s*---[ \t]*\n([^]*?)(\n---|$)/.exec(text)?.[1] ?? "";
  return block.match(/^[\w-]+(?=:)/gm) ?? [];
}

/** Decides which files are commands, subagents and skills. `passedOver` lie where one might, with no fitting frontmatter. */
export function placeFiles(
  reader: Reader,
  files: readonly string[],
  plugins: Plugins,
): { placed: Placement[]; passedOver: Placement[] } {
  const skillFolders = new Set(files.filter(isSkillFile).map((file) => posix.dirname(file)));
  // The root itself may be `.claude`, or a folder in it.
  const rootTail = /\/(\.claude(?:\/(agents|commands|skills)(?:\/.*)?)?)$/.exec(reader.root.replaceAll("\\", "/"));
  const isClaudeFolder = (folder: string): boolean =>
    posix.basename(folder) === ".claude" || (folder === "." && rootTail !== null);
  const scopeOf = (home: string): Placement["scope"] =>
    plugins.roots.has(home) ? "plugin" : isClaudeFolder(home) ? "project" : "loose";

  const placeSkill = (file: string): Placement => {
    const home = foldersAbove(file).find((folder) => scopeOf(folder) !== "loose") ?? posix.dirname(posix.dirname(file));
    return { file, kind: "skill", scope: scopeOf(home), home };
  };

  const placeByFolder = (file: string): Placement | undefined => {
    const folders = foldersAbove(file);
    const candidates = folders.flatMap((folder) => {
      const kind = KINDS.get(folder === "." ? (rootTail?.[2] ?? "") : posix.basename(folder));
      const home = posix.dirname(folder);
      return kind ? [{ file, kind, scope: scopeOf(home), home }] : [];
    });
    const declared = [file, ...folders].map((path) => plugins.declared.get(path)).find(Boolean);
    const installed = declared
      ? { file, scope: "plugin" as const, ...declared }
      : candidates.find(({ scope }) => scope !== "loose");
    // What lies in a skill is the skill's own material, whatever its folder is called.
    const skill = folders.find((folder) => skillFolders.has(folder));
    if (installed)
      return skill === undefined || folders.indexOf(skill) >= folders.indexOf(installed.home) ? installed : undefined;
    const loose = candidates.at(-1);
    return loose && skill === undefined && !NOT_CLAUDE.test(loose.home) ? loose : undefined;
  };

  const keysOf = (file: string): string[] => openingKeys(reader.peek(file));
  const isDescribed = (file: string): boolean =>
    keysOf(file).some((key) => /^(name|description|tools|allowed-tools|argument-hint)$/.test(key)) &&
    !keysOf(file).includes("title");

  const markdown = files.filter((file) => isMarkdown(file) && !isSkillFile(file) && !isAboutTheFolder(file));
  const candidates = markdown.flatMap((file) => placeByFolder(file) ?? []);
  const commandHomes = new Set([
    ".",
    ...candidates.filter(({ kind, file }) => kind === "command" && isDescribed(file)).map(({ home }) => home),
  ]);
  // A folder's name alone is weak evidence: code has `commands/` and `agents/` too, with notes in them.
  const isPlaced = ({ file, kind, scope, home }: Placement): boolean =>
    scope !== "loose" || (kind === "command" ? commandHomes.has(home) : isDescribed(file));
  const placed = [...candidates.filter(isPlaced), ...files.filter(isSkillFile).map(placeSkill)];
  const passedOver = candidates.filter((candidate) => !isPlaced(candidate));
  if (placed.length > 0) return { placed, passedOver };

  // A flat collection has no telling folders, so its files must speak for themselves.
  const rootKind = KINDS.get(posix.basename(reader.root.replaceAll("\\", "/")));
  const flat = markdown.flatMap((file): Placement[] => {
    if (NOT_CLAUDE.test(posix.dirname(file)) || !isDescribed(file)) return [];
    const keys = keysOf(file);
    const hasAny = (...wanted: string[]): boolean => wanted.some((key) => keys.includes(key));
    const kind = hasAny("allowed-tools", "argument-hint")
      ? "command"
      : hasAny("name") && hasAny("tools", "model", "color")
        ? "agent"
        : rootKind;
    return kind ? [{ file, kind, scope: "loose", home: "." }] : [];
  });
  return { placed: flat, passedOver: passedOver.filter(({ file }) => !flat.some((taken) => taken.file === file)) };
}
