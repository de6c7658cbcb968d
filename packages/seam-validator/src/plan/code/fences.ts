// A plan's code as files, so that the stacks read it as they read source.
import { posix } from "node:path";
import { groupBy, unique } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { extensionOf, type Workspace } from "@x/core/files";
import { Project, languageOf } from "@x/syntax";
import type { PlanItem } from "../read/items.js";
import type { Span } from "../read/mention.js";

/** A fence, or a code span that holds a call. */
export interface Piece extends Span {
  item: PlanItem;
  code: string;
  extension: string;
  /** The file that the plan says it is for. */
  target?: string;
}

export interface Fences {
  /** The project with the plan's code laid over it. */
  workspace: Workspace;
  /** The files that hold some of the plan's code. */
  files: string[];
  pieces: Piece[];
  /** The source files that the plan names, in prose or at the head of a fence. */
  named: string[];
  /** Where a line of those files stands in the plan. Undefined for a line that the project already has. */
  locate: (place: Place) => (Span & { item: PlanItem }) | undefined;
}

const EXTENSIONS = new Map(
  Object.entries({
    ts: "ts typescript",
    tsx: "tsx js jsx javascript mjs vue svelte",
    java: "java",
    cs: "cs csharp c#",
    go: "go golang",
    py: "py python",
    prisma: "prisma",
  }).flatMap(([extension, names]) => names.split(" ").map((name) => [name, extension] as const)),
);
/** A call that is given an object, a string or a lambda. */
const CALL = /[\w>]\([^]{0,300}?([{'"`]|=>)/;
const FILE_PATH = /(?<![\w@/.-])\w[\w.-]*(?:\/[\w.()[\]+@-]+){1,20}\.(?:[cm]?[jt]sx?|java|cs|go|py|prisma|sql)\b/g;
/** An ellipsis that stands for more code would spoil the parse of what is around it. */
const ELLIPSIS = /(?:\.\.\.|…)(?=\s*[,;)}\]\n]|$)/g;

/** What a fragment may have been cut from: a file, a class, an object or a function. Each opening is one line. */
const FRAMES: Record<string, [string, string][]> = {
  typescript: [
    ["class Fragment {", "}"],
    ["export const fragment = {", "}"],
  ],
  java: [
    ["class Fragment {", "}"],
    ["class Fragment { void run() {", "}}"],
  ],
  csharp: [["class Fragment {", "}"]],
};

function framesOf({ extension, code }: Piece): [string, string][] {
  // Go's grammar accepts statements outside a function, where nothing would run them.
  if (extension === "go" && !/^package /m.test(code))
    return [/^(func|type|import) /m.test(code) ? ["package plan", ""] : ["package plan; func fragment() {", "}"]];
  return [["", ""], ...(FRAMES[languageOf(`a.${extension}`) ?? ""] ?? [])];
}

const filesNamedIn = (item: PlanItem): string[] => item.text.match(FILE_PATH) ?? [];

/** The text, less a single-file component's markup, with every line in its place. */
function scriptsOf({ text, language }: PlanItem): string {
  if ((language !== "vue" && language !== "svelte") || !text.includes("<script")) return text;
  return text
    .split(/<\/?script\b[^<>\n]*>/)
    .map((part, index) => (index % 2 === 1 ? part : "\n".repeat(part.split("\n").length - 1)))
    .join("");
}

function piecesOf(items: readonly PlanItem[]): Piece[] {
  const family = (path: string): string => languageOf(path) ?? extensionOf(path);
  let named: string[] = [];
  return items.flatMap((item): Piece[] => {
    if (item.kind !== "code") {
      const files = filesNamedIn(item);
      if (files.length > 0 || item.kind === "heading") named = files;
      return [...item.text.matchAll(/`([^`]+)`/g)].flatMap(({ 0: whole, 1: code = "", index: start }) =>
        CALL.test(code) && !code.split(" ")[0]?.match(/^[A-Z]+$/)
          ? [{ item, code, extension: "ts", start, end: start + whole.length }]
          : [],
      );
    }
    const extension =
      EXTENSIONS.get(item.language ?? "") ??
      (item.language === "" && CALL.test(item.text) && /[;}]$/m.test(item.text) ? "tsx" : undefined);
    if (extension === undefined) return [];
    // A first line such as `// src/routes/orders.ts` names the file, and otherwise the text just above does.
    const [firstLine = ""] = item.text.split("\n", 1);
    const inComment =
      firstLine.startsWith("//") || firstLine.startsWith("#") ? filesNamedIn({ ...item, text: firstLine }) : [];
    const target = [...inComment, ...named].find(
      (path) => family(path) === family(`a.${extension}`) && !path.includes(".."),
    );
    return [{ item, code: scriptsOf(item), extension, target, start: 0, end: item.text.length }];
  });
}

/** The piece in the first frame in which it parses, or failing that bare. It starts on the second line. */
async function framed(workspace: Workspace, pieces: readonly Piece[]): Promise<Map<Piece, string>> {
  const candidates = pieces.map((piece, index) =>
    framesOf(piece).map(([opening, closing], frame) => ({
      path: `plan-fragment-${index}-${frame}.${piece.extension}`,
      text: `${opening}\n${piece.code.replace(ELLIPSIS, "$$_")}\n${closing}`,
    })),
  );
  const project = await Project.open(
    workspace.overlay(Object.fromEntries(candidates.flat().map(({ path, text }) => [path, text]))),
  );
  const parses = ({ path }: { path: string }): boolean => !project.file(path)?.errorLines.length;
  return new Map(
    pieces.map((piece, index) => [piece, (candidates[index]?.find(parses) ?? candidates[index]?.[0])?.text ?? ""]),
  );
}

/**
 * Code for a new file becomes that file. Code for a script that exists is put at its end, where it sees the script's
 * routers, clients and constants. Any other is a file of its own.
 */
export async function layFences(workspace: Workspace, items: readonly PlanItem[]): Promise<Fences> {
  const pieces = piecesOf(items);
  const texts = pieces.length > 0 ? await framed(workspace, pieces) : new Map<Piece, string>();
  const existing = (target: string): string | undefined =>
    workspace.kind(target) === "file" ? workspace.read(target) : undefined;
  const placed = pieces.flatMap((piece, index) => {
    const { target, extension } = piece;
    const name = `plan-code-${index}.${extension}`;
    if (target === undefined) return [{ piece, file: name }];
    const isScript = extension.startsWith("ts") || extension === "py";
    const file = isScript ? target : posix.join(posix.dirname(target), name);
    // A migration's queries are passed over in source, since they ran against an older schema. A plan's are yet to run.
    return [{ piece, file }, ...(target.includes("migrat") ? [{ piece, file: name }] : [])];
  });
  const overlay = new Map<string, string>();
  const starts = new Map<string, { piece: Piece; line: number }[]>();
  for (const [file, group] of groupBy(placed, (entry) => entry.file)) {
    const lines = existing(file)?.split("\n") ?? [];
    const laid = group.map(({ piece }) => {
      const line = lines.length + 2;
      for (const text of texts.get(piece)?.split("\n") ?? []) lines.push(text);
      return { piece, line };
    });
    starts.set(file, laid);
    overlay.set(file, lines.join("\n"));
  }
  return {
    workspace: workspace.overlay(Object.fromEntries(overlay)),
    files: [...overlay.keys()],
    pieces,
    named: unique([
      ...items.flatMap((item) => (item.kind === "code" ? [] : filesNamedIn(item))),
      ...pieces.map(({ target }) => target),
    ]).filter((file) => !file.includes("..")),
    locate({ file, line }) {
      const found = starts.get(file)?.findLast((start) => start.line <= line);
      if (!found) return undefined;
      const { item, start, end } = found.piece;
      const offset = item.text.split("\n", line - found.line).reduce((sum, text) => sum + text.length + 1, 0);
      return item.kind === "code"
        ? { item, start: Math.min(offset, end), end: Math.min(offset, end) }
        : { item, start, end };
    },
  };
}
