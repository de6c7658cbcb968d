import { posix } from "node:path";
import type { DanglingReference, Reference, Span } from "../model/project.js";
import { codeMap } from "./markdown.js";
import { isTemplated, linkClaim, wordClaim, type Claim, type Passage } from "./path-claims.js";
import { filesMeantBy } from "./skill-folder.js";

export type PathContext = Pick<Passage, "owner" | "skill">;

interface Mention extends Span {
  path: string;
  claim?: Claim;
}

/** A run of path characters with a dot or a slash in it. */
const WORD = /(?<![\w~$@{}-])[\w~$@{}-]*[./][\w./~$@{}-]*/g;
const LINK = /\]\((?:<([^>\n]+)>|([^\s()]+))(?:\s+"[^"\n]*")?\)/g;
const LONGEST_PATH = 400;

/** The local path in a link's target. Undefined for an address, an anchor or an absolute path. */
function linkPath(target: string): string | undefined {
  if (/^([a-z][\w+.-]*:|[#/~])/i.test(target)) return undefined;
  const path = target.replace(/[#?].*/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function findMentions(passage: Passage): Mention[] {
  const { file, text, skill } = passage;
  const isMarkdown = file.endsWith(".md");
  const mentions: Mention[] = [];
  // Each link is blanked out once it is read, so that the search for words does not meet it again.
  const prose = text.replace(LINK, (link, bracketed: string | undefined, plain: string | undefined, index: number) => {
    const target = bracketed ?? plain ?? "";
    const path = linkPath(target);
    if (!isMarkdown || (path !== undefined && isTemplated(path))) return link;
    const start = index + link.indexOf(target, 2);
    if (path && skill)
      mentions.push({ start, end: start + target.length, path, claim: linkClaim(passage, path, start) });
    return " ".repeat(link.length);
  });
  for (const { 0: run, index: start } of prose.matchAll(WORD)) {
    if (run.length > LONGEST_PATH) continue;
    const word = run.replace(/\.+$/, "");
    if (!/[./]/.test(word)) continue;
    const isLinkLabel = prose.endsWith("[", start) || prose.endsWith("[`", start);
    const claim = isMarkdown && !isLinkLabel ? wordClaim(passage, word, start) : undefined;
    if (claim ?? skill) mentions.push({ start, end: start + word.length, path: word.replace(/^@/, ""), claim });
  }
  return mentions;
}

function bundleOf({ owner, skill }: PathContext): Reference["bundle"] {
  if (owner.scope === "plugin") return { kind: "plugin", folder: owner.home };
  return owner.scope === "loose" && skill ? { kind: "skill", folder: skill.folder } : undefined;
}

/** Finds what one text loads, under the general presets. */
export function findPathReferences(
  from: string,
  text: string,
  context: PathContext,
  kindOf: (path: string) => "file" | "folder" | undefined,
): { references: Reference[]; dangling: DanglingReference[] } {
  const { skill } = context;
  const references: Reference[] = [];
  const dangling: DanglingReference[] = [];
  const alreadyMeant = new Set<readonly string[]>();
  for (const { path, claim, ...span } of findMentions({ file: from, text, code: codeMap(text), ...context })) {
    const found = claim?.candidates.find((candidate) => kindOf(candidate));
    if (found !== undefined && kindOf(found) === "file") {
      const bundle = claim?.binding && path.includes("../") ? bundleOf(context) : undefined;
      if (!found.startsWith("../")) references.push({ from, to: found, ...span, bundle });
      continue;
    }
    const meant = skill ? filesMeantBy(skill, posix.dirname(from), path) : [];
    if (meant.length > 0 && !alreadyMeant.has(meant)) {
      alreadyMeant.add(meant);
      for (const to of meant) references.push({ from, to, ...span });
    }
    const to = claim?.candidates[0];
    if (found !== undefined || !claim?.binding || to === undefined) continue;
    dangling.push({ from, to, ...span, foundAt: claim.mistaken?.find((candidate) => kindOf(candidate)) });
  }
  for (const to of skill?.oddlyNamed ?? []) {
    const name = posix.basename(to);
    const start = text.indexOf(name);
    if (start !== -1) references.push({ from, to, start, end: start + name.length });
  }
  return { references, dangling };
}
