import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { parseJson } from "@x/core/json";
import { formatJson } from "@x/core/report";
import { normalizeText } from "@x/core/text";
import { applyEdits, modify } from "jsonc-parser";
import { isAlias, isMap, isNode, isScalar, parseDocument, stringify, type Document, type Tags } from "yaml";
import { formatPath, reasonOf } from "../findings/index.js";
import type { BindingOutput } from "../project/bindings.js";
import { createSource, toPlain } from "../yaml/node.js";
import { parseYaml } from "../yaml/parse.js";
import { readOutput } from "./compare.js";
import { editsFor, remember, type Edit, type PatchContext } from "./patch-data.js";
import { PatchMemory } from "./patch-memory.js";
import { OutputPlan, type PlannedFile } from "./plan.js";

/** Each patcher takes text with LF line ends, and throws when it cannot keep all of it. */
type Patcher = (existing: string, patch: string, file: string, context: PatchContext) => string;

const RENDERED = "the rendered patch";

const patchJson: Patcher = (existing, patch, file, context) => {
  const addition = parseJson(patch, RENDERED, { lenient: true });
  remember(addition, context.memory);
  if (existing.trim() === "") return formatJson(addition);
  const indent = /^[ \t]+(?=["[{])/m.exec(existing)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol: "\n" };
  return editsFor(parseJson(existing, file, { lenient: true }), addition, context).reduce(
    (text, { path, value }) => applyEdits(text, modify(text, path, value, { formattingOptions })),
    existing,
  );
};

/** The document's own keys for a path: `404` is a number there. Throws where a change would spread through an alias. */
function yamlKeys(document: Document, path: Edit["path"]): unknown[] {
  const keys: unknown[] = [];
  for (const step of path) {
    const holder = document.getIn(keys, true);
    keys.push((isMap(holder) ? holder.items.find(({ key }) => String(key) === String(step))?.key : undefined) ?? step);
    const node = document.getIn(keys, true);
    if (isAlias(node) || (isNode(node) && node.anchor))
      throw new Error(
        `\`${formatPath(path)}\` is shared through a YAML anchor, so a change would reach other keys too`,
      );
  }
  return keys;
}

/** Numbers keep their spelling: to a YAML 1.1 reader, such as Kubernetes, `0644` is not `644`. */
function withNumbersAsWritten(tags: Tags): Tags {
  return tags.map((tag) => {
    if (typeof tag === "string" || tag.collection || !/:(int|float)$/.test(tag.tag)) return tag;
    return { ...tag, stringify: ({ source, value }) => source ?? stringify(value).trimEnd() };
  });
}

const patchYaml: Patcher = (existing, patch, file, context) => {
  const read = (name: string, text: string): unknown => toPlain(parseYaml(createSource(name, text)));
  const addition = read(RENDERED, patch);
  if (addition === null) return existing;
  remember(addition, context.memory);
  const document = parseDocument(existing, { intAsBigInt: true, customTags: withNumbersAsWritten });
  const [error] = document.errors;
  if (error)
    throw new Error(`${file}:${error.linePos?.[0].line ?? 1}: not valid YAML: ${error.message.split(" at line ")[0]}`);
  const current: unknown = parseDocument(existing).toJS();
  if (current === null) return appendLines(existing, stringify(addition));
  const edits = editsFor(current, addition, context);
  for (const { path, value } of edits) {
    const keys = yamlKeys(document, path);
    // A scalar is changed in place, to keep its comments, and must forget how it was spelt.
    const replaced = document.getIn(keys, true);
    if (isScalar(replaced)) delete replaced.source;
    if (value === undefined) document.deleteIn(keys);
    else document.setIn(keys, typeof value === "object" ? document.createNode(value) : value);
  }
  return edits.length > 0 ? document.toString({ lineWidth: 0 }) : existing;
};

function appendLines(existing: string, text: string): string {
  return existing === "" || existing.endsWith("\n") ? existing + text : `${existing}\n${text}`;
}

const appendOnce: Patcher = (existing, patch) =>
  `\n${existing}\n`.includes(`\n${patch.replace(/\n+$/, "")}\n`) ? existing : appendLines(existing, patch);

const patchSection: Patcher = (existing, patch, file, context) => {
  const id = /^[ \t]*# BEGIN (\S.*?)[ \t]*$/m.exec(patch)?.[1];
  if (id === undefined) return appendOnce(existing, patch, file, context);
  const bounds = (name: string, lines: string[]): [number, number] | undefined => {
    const start = lines.findIndex((line) => line.trim() === `# BEGIN ${id}`);
    const end = lines.findIndex((line, index) => index > start && line.trim() === `# END ${id}`);
    if (start !== -1 && end === -1) throw new Error(`${name} has \`# BEGIN ${id}\` with no \`# END ${id}\` after it`);
    return start === -1 ? undefined : [start, end + 1];
  };
  const [lines, patchLines] = [existing.split("\n"), patch.split("\n")];
  const [start, end] = bounds(RENDERED, patchLines) ?? [0, patchLines.length];
  const place = bounds(file, lines);
  const [block, earlier] = [patchLines.slice(start, end).join("\n"), place && lines.slice(...place).join("\n")];
  context.memory.write(id, block);
  if (earlier !== undefined && earlier !== block) context.memory.replace(id, earlier);
  // Text before the block, such as a shebang, is added along with it. Text after it may hold more blocks.
  const patched = place
    ? lines.toSpliced(place[0], place[1] - place[0], ...patchLines.slice(start, end)).join("\n")
    : appendLines(existing, patchLines.slice(0, end).join("\n") + (end < patchLines.length ? "\n" : ""));
  const rest = patchLines.slice(end).join("\n");
  return rest.trim() === "" ? patched : patchSection(patched, rest, file, context);
};

const FORMAT_BY_EXTENSION = new Map<string, BindingOutput["format"]>([
  [".json", "json"],
  [".jsonc", "json"],
  [".yaml", "yaml"],
  [".yml", "yaml"],
  [".sh", "bash"],
  [".bash", "bash"],
  [".txt", "text"],
  [".md", "text"],
]);

function patcherFor({ format, template = "", patch_strategy: strategy }: BindingOutput, file: string): Patcher {
  const byName = (name: string): BindingOutput["format"] => FORMAT_BY_EXTENSION.get(posix.extname(name).toLowerCase());
  const chosen =
    format ??
    byName(template.replace(/\.hbs$/, "")) ??
    byName(file) ??
    (strategy === "section_append" ? "text" : "json");
  if (chosen === "json") return patchJson;
  if (chosen === "yaml") return patchYaml;
  return strategy === "section_append" ? patchSection : appendOnce;
}

/** Changes a file's text, and keeps its byte order mark and line ends. */
function rewrite(stored: string | Buffer | undefined, change: (text: string) => string): string | Buffer {
  const bytes = Buffer.from(stored ?? "");
  if (!isUtf8(bytes)) throw new Error("it is not saved as UTF-8, and only UTF-8 files are rewritten");
  const saved = bytes.toString();
  const changed = change(normalizeText(saved));
  if (changed === normalizeText(saved)) return bytes;
  return (
    (saved.startsWith("\ufeff") ? "\ufeff" : "") + (saved.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed)
  );
}

/** A JSON file with more in it. Throws when the file does not parse, or has another kind of value in the way. */
export function addToJsonFile(stored: Buffer | undefined, addition: object, file: string): string | Buffer {
  const memory = new PatchMemory();
  const content = rewrite(stored, (text) => patchJson(text, JSON.stringify(addition), file, { memory }));
  if (memory.replacesForeign) throw new Error("it has another kind of value in that place");
  return content;
}

/** Plans a change to a file that is the user's, keeping its comments and the way it is saved. */
export function planPatch(plan: OutputPlan, planned: PlannedFile & { content: string }, output: BindingOutput): void {
  const { file, origin } = planned;
  if (!plan.admits(file, origin)) return;
  const stored = plan.files.has(file) ? plan.files.get(file)?.content : readOutput(plan, file);
  const patch = JSON.stringify([origin.team.settings.id ?? [], origin.at[1], origin.at[3]].flat());
  const memory = new PatchMemory(plan.record.get(file, patch));
  try {
    const context = { memory, mergeKey: output.array_merge_key };
    const content = rewrite(stored, (text) => patcherFor(output, file)(text, planned.content, file, context));
    plan.add({ ...planned, content, replacesForeign: memory.replacesForeign }, true);
    plan.patchDigests.push({ file, patch, digests: memory.written });
  } catch (error) {
    const message = `\`${file}\` is left as it is: ${reasonOf(error)}`;
    return plan.report(origin, { rule: "patch-refused", message, hint: "Correct that, and generate again." });
  }
  if (memory.sharedKeys.length === 0) return;
  const message = `in \`${file}\`, ${memory.sharedKeys.join(", and ")}; it is kept beside the generated one`;
  plan.report(origin, { rule: "patch-item-kept", message, hint: "If it is an older generated item, delete it." });
}
