import { posix } from "node:path";
import type { Placement } from "../model/project.js";
import type { CodeMap } from "./markdown.js";
import type { SkillFolder } from "./skill-folder.js";

/** A Markdown text, and on whose behalf it is read. */
export interface Passage {
  file: string;
  text: string;
  code: CodeMap;
  owner: Placement;
  skill?: SkillFolder;
}

/** A path that is written so that it can only mean a file, with the places where that file may be. */
export interface Claim {
  candidates: string[];
  /** Whether its absence is worth a warning. A path in an example, or in the user's own project, is not. */
  binding: boolean;
  /** Where the author may have put the file, though nothing would look for it there. */
  mistaken?: string[];
}

const HAS_EXTENSION = /\w\.[a-z]\w{0,5}$/i;
const TEMPLATED = /[{}$*<>[\]]|\.\.\.|(^|\/)path\/to\//;
const VARIABLE = /^@?\$\{?CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}?\/(.+)/;
const BUNDLED = /^(\.\/)?(references|assets|scripts)\//;
/** The links of a template or a sample are meant for where it ends up, and those of a README for people. */
const NOT_INSTRUCTIONS = /(^|\/)(assets|templates?|examples?)\/|(template|example|readme|changelog)[^/]*$/i;
/** Words on a line which show that its path is made up, or is yet to be written. */
const ILLUSTRATION = /\be\.g\.|\b(for example|such as|would|create|move)\b|\bexamples?\W{0,2}:/i;
const LOOK_BACK = 200;

export function isTemplated(path: string): boolean {
  return TEMPLATED.test(path);
}

/** The line around an offset, cut short on both sides. */
function lineAt(text: string, offset: number): string {
  const before = text.slice(Math.max(offset - LOOK_BACK, 0), offset);
  return (
    before.slice(before.lastIndexOf("\n") + 1) +
    text
      .slice(offset, offset + LOOK_BACK)
      .split("\n", 1)
      .join("")
  );
}

function projectRoot({ scope, home }: Placement): string | undefined {
  return scope === "project" && home !== "." ? posix.dirname(home) : undefined;
}

function nearby({ file, owner, skill }: Passage, path: string): string[] {
  const here = posix.dirname(file);
  return [...new Set([here, skill?.folder ?? here, owner.home, projectRoot(owner) ?? "."])].map((base) =>
    posix.join(base, path),
  );
}

/** A skill that is installed elsewhere runs in the user's project, so its paths lead from its own folder alone. */
function fromSkill(passage: Passage, path: string): Pick<Claim, "candidates" | "mistaken"> {
  const { file, skill, owner } = passage;
  const everywhere = nearby(passage, path);
  if (!skill || owner.scope === "project") return { candidates: everywhere };
  return {
    candidates: [posix.dirname(file), skill.folder].map((base) => posix.join(base, path)),
    mistaken: everywhere,
  };
}

/** The target of a Markdown link in a skill. */
export function linkClaim(passage: Passage, path: string, start: number): Claim {
  const { file, skill, code } = passage;
  const isInstruction = skill !== undefined && !NOT_INSTRUCTIONS.test(posix.relative(skill.folder, file));
  return {
    ...fromSkill(passage, path),
    binding: isInstruction && !code.inCode(start) && (HAS_EXTENSION.test(path) || path.endsWith("/")),
  };
}

/** `${CLAUDE_SKILL_DIR}/…` or `${CLAUDE_PLUGIN_ROOT}/…`. Skills about writing plugins quote the latter in their examples. */
function variableClaim(
  { file, owner, skill, code }: Passage,
  variable: string,
  path: string,
  start: number,
): Claim | undefined {
  const inSkill = variable === "SKILL_DIR";
  const base = inSkill ? skill?.folder : owner.scope === "plugin" ? owner.home : undefined;
  if (base === undefined || isTemplated(path)) return undefined;
  const mayBeExample = !inSkill && owner.kind === "skill" && code.inCode(start);
  return { candidates: [posix.join(base, path)], binding: file === owner.file && !mayBeExample };
}

function includeClaim(passage: Passage, path: string, start: number): Claim {
  const { file, text, owner, skill, code } = passage;
  const inProject = projectRoot(owner) !== undefined;
  // A project's command runs in that project, so `@docs/a.md` can be looked up. A plugin's runs in any project.
  const isCommandInput =
    inProject &&
    owner.kind === "command" &&
    /^\s?$/.test(text.charAt(start - 1)) &&
    !ILLUSTRATION.test(lineAt(text, start));
  const isOurs = /^(\.\/)?\.claude\//.test(path)
    ? inProject
    : isCommandInput || (skill !== undefined && BUNDLED.test(path));
  const candidates = [
    ...(inProject && !skill ? [posix.join(projectRoot(owner) ?? ".", path)] : []),
    ...nearby(passage, path),
  ];
  return { candidates, binding: file === owner.file && isOurs && !code.inCode(start) };
}

/** A bare path into one of a skill's usual folders. */
function bundledClaim(passage: Passage, skill: SkillFolder, path: string, start: number): Claim {
  const { file, text, owner, code } = passage;
  const before = text.slice(Math.max(start - LOOK_BACK, 0), start);
  // As in "see `other-skill`'s `references/a.md`".
  const inNamedSkills = [...before.matchAll(/`([a-z][a-z0-9-]+)`/g)].map(([, name = ""]) =>
    posix.join(skill.folder, "..", name, path),
  );
  // Most projects have `scripts/` and `assets/` of their own, so those count only in a skill that has such a folder.
  const folder = BUNDLED.exec(path)?.[2] ?? "";
  const isOurs = folder === "references" || skill.byFolder.has(posix.join(skill.folder, folder));
  const { candidates, mistaken } =
    folder === "references" ? fromSkill(passage, path) : { candidates: nearby(passage, path) };
  return {
    candidates: [...candidates, ...inNamedSkills],
    mistaken,
    binding: file === owner.file && isOurs && !code.inFence(start) && !ILLUSTRATION.test(lineAt(text, start)),
  };
}

/** What a word of prose or code claims, if anything. */
export function wordClaim(passage: Passage, word: string, start: number): Claim | undefined {
  const [, variable, rest] = VARIABLE.exec(word) ?? [];
  if (variable && rest) return variableClaim(passage, variable, rest, start);
  const path = word.replace(/^@/, "");
  if (isTemplated(path) || /^[~/]/.test(path) || !HAS_EXTENSION.test(path)) return undefined;
  if (word.startsWith("@")) return includeClaim(passage, path, start);
  return passage.skill && BUNDLED.test(path) ? bundledClaim(passage, passage.skill, path, start) : undefined;
}
