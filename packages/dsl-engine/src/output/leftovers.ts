import { posix, resolve } from "node:path";
import { relativePath, walk } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { groupByEach, lists } from "../collections/index.js";
import type { Finding } from "../findings/index.js";
import { KEBAB_CASE } from "../model/ids.js";
import { BACKUP_NAME } from "./backup.js";
import { markOfLine, readOutput } from "./compare.js";
import { OutputPlan, type FileFamily, type Origin } from "./plan.js";
import { digestOf } from "./record.js";

/** Less fixed text than this may be in any file by chance. */
const TELLING_LENGTH = 12;

function hasInOrder(text: string, pieces: readonly string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at !== -1;
  });
}

/** The files that fit a family's path, each with what stands in its placeholders. */
function members({ project, boundary }: OutputPlan, { parts }: FileFamily): [file: string, names: string[]][] {
  const { root } = project.files;
  const from = posix.dirname(`${parts[0]}_`);
  if (
    parts.length < 2 ||
    project.files.kind(from) !== "folder" ||
    relativePath(boundary, resolve(root, from)).startsWith("..")
  )
    return [];
  const pattern = new RegExp(`^${parts.map(escapeRegExp).join("([^/]+)")}$`);
  const depth = parts.join("").split("/").length;
  const skipFolder = (folder: string): boolean => folder.split("/").length >= depth || folder.endsWith("node_modules");
  return walk(root, { from, skipFolder }).flatMap((file) => {
    const match = pattern.exec(file);
    return match ? [[file, match.slice(1)]] : [];
  });
}

/**
 * Files that an entity, since removed or renamed, left behind. People keep their own files in the same folders, so a
 * file is an error only if it is on record, or has the template's fixed text.
 */
export function findLeftovers(plan: OutputPlan): (Finding & Pick<Origin, "team">)[] {
  const found = plan.families.flatMap((family) => {
    const strangers = members(plan, family).filter(
      ([file]) => !plan.files.has(file) && !plan.project.files.inputs.has(file) && !BACKUP_NAME.test(file),
    );
    const fixedText = strangers.length > 0 ? family.template.fixedText() : [];
    return strangers.flatMap(([file, names]) => {
      const stored = readOutput(plan, file) ?? "";
      const fits = hasInOrder(stored.toString(), fixedText);
      const couldBeEntity = names.every((name) => KEBAB_CASE.test(name)) && !lists(family.passedOver, file);
      const isGenerated =
        plan.record.get(file).has(digestOf(stored)) ||
        (fits && (couldBeEntity || fixedText.join("").length >= TELLING_LENGTH));
      return isGenerated || couldBeEntity ? { file, isGenerated, origin: family.origin } : [];
    });
  });
  return [...groupByEach(found, ({ file }) => [file])].flatMap(([file, matches]) => {
    const match = matches.find(({ isGenerated }) => isGenerated) ?? matches[0];
    if (!match) return [];
    return {
      ...match.origin,
      rule: "output-leftover",
      severity: match.isGenerated ? "error" : "warning",
      path: file,
      mark: markOfLine(file, 1),
      message: `\`${file}\` ${match.isGenerated ? "looks generated" : "lies among generated files"}, but nothing in the DSL produces it`,
      hint: "Delete it or, if it is yours, list it under `lint.ignore` in the config.",
    };
  });
}
