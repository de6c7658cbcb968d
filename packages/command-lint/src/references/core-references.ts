import { posix } from "node:path";
import type { Reference } from "../model/project.js";
import { resolveInclude } from "./context-blocks.js";

// Letters beyond ASCII are taken by range, as Unicode property classes are slow to compile and to run.
const LETTER = String.raw`\w\u00c0-\u1fff\u3040-\ud7ff`;
/** The last step of a path, with the rest found by looking back: far cheaper than trying a pattern at every word. */
const PATH = new RegExp(String.raw`\/[${LETTER}.-]+\.md(?!\w)(?<=([${LETTER}./~$@{}-]{1,400}))`, "g");
/** Scripts that put no spaces between words run straight into a path. */
const UNSPACED_WORDS = /^[^/]*[\u0e00-\u0eff\u3040-\ud7ff](?=[\w.~$][^/]*\/)/;
const PARENT_RELATIVE = /^[^/${}]+\/(steps|modes|templates)\/[^/]+$/;
/** What may stand before a folder of the core: nothing, the installed folder, or a variable that could hold it. */
const INSTALL_FOLDER = /^(|\.|~|\.claude|\$\w+|.*\})$/;

/**
 * Returns a function that finds the references from one text to files of the core folder: includes, mentions and parent-relative paths.
 * Those to missing files are kept only when they are includes that plainly aim at the core.
 */
export function coreReferenceFinder(
  core: string,
  coreFiles: readonly string[],
): (from: string, text: string) => Reference[] {
  const existing = new Set(coreFiles);
  const coreName = posix.basename(core);
  const folders = new Set([
    "workflows",
    ...coreFiles.flatMap((file) =>
      file
        .slice(core.length + 1)
        .split("/", 2)
        .slice(0, -1),
    ),
  ]);

  const fromCore = (path: string): string | undefined => {
    const segments = path.split("/");
    const startsAt = (index: number): boolean => {
      const parent = segments[index - 1] ?? "";
      return parent === coreName || (folders.has(segments[index] ?? "") && INSTALL_FOLDER.test(parent));
    };
    const meanings = segments.flatMap((_, index) =>
      startsAt(index) ? `${core}/${segments.slice(index).join("/")}` : [],
    );
    if (PARENT_RELATIVE.test(path)) meanings.push(`${core}/workflows/${path}`);
    return meanings.find((file) => existing.has(file));
  };

  // The same few hundred paths are written thousands of times.
  const resolved = new Map<string, string | undefined>();
  const resolve = (from: string, path: string): string | undefined => {
    const beside = /^\.\.?\//.test(path) ? posix.join(posix.dirname(from), path) : undefined;
    if (beside !== undefined && existing.has(beside)) return beside;
    if (!resolved.has(path)) resolved.set(path, fromCore(path));
    return resolved.get(path);
  };

  const aimsAtCore = (include: string): boolean => {
    const rest = resolveInclude(include, core).slice(core.length + 1);
    const namesCore = include.includes(`${coreName}/`) && !rest.includes(`${coreName}/`);
    return !/[${}]/.test(rest) && (namesCore || include.startsWith("@workflows/"));
  };

  return (from, text) => {
    const references: Reference[] = [];
    for (const { 0: lastStep, 1: run = "", index } of text.matchAll(PATH)) {
      const end = index + lastStep.length;
      const written = run.includes("@") ? run.slice(run.lastIndexOf("@")) : run.replace(UNSPACED_WORDS, "");
      const start = end - written.length;
      const isInclude = written.startsWith("@");
      let to = resolve(from, isInclude ? written.slice(1) : written);
      if (to === undefined && isInclude && aimsAtCore(written)) to = resolveInclude(written, core);
      if (to !== undefined) references.push({ from, to, start, end });
    }
    return references;
  };
}
