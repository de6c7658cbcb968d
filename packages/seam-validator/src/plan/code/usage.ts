// What the project's own code calls things. It shows that a name in a plan is a variable's, and no column.
import type { Place } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { Project, languageOf, summaryOf, visit, type SourceFile } from "@x/syntax";
import { foldName, foldSingular } from "../../names.js";
import type { SchemaMention } from "../read/mention.js";

/** For each mention whose name the code has, where. */
export type Usage = ReadonlyMap<SchemaMention, Place>;

/** The line where a file reads `head.member`, or declares a type that is named for `head` and has that member. */
function memberLine(file: SourceFile, head: string, member: string): number | undefined {
  const isMember = ({ name }: { name: string }): boolean => foldName(name) === foldName(member);
  let line = file.types.find(
    ({ name, fields, methods, aliased }) =>
      foldSingular(name) === foldSingular(head) &&
      [...fields, ...methods, ...(aliased?.kind === "object" ? aliased.fields : [])].some(isMember),
  )?.line;
  // A permission or an event is spelt so in a string.
  if (summaryOf(file).strings.has(`${head}.${member}`)) line ??= 1;
  // A Go package may be named like a table.
  if (file.namespace === head && summaryOf(file).names.has(member)) line ??= 1;
  visit(file.body, (node) => {
    if (
      node.kind === "member" &&
      isMember(node) &&
      "name" in node.object &&
      foldName(node.object.name) === foldName(head)
    )
      line ??= node.line;
    return line === undefined;
  });
  return line;
}

function nameLine(file: SourceFile, name: string): number | undefined {
  const { names, strings } = summaryOf(file);
  return names.has(name) || strings.has(name) ? 1 : undefined;
}

/** `a.b` of a known table is looked for as a pair, and any other name alone. */
export async function readUsage(
  workspace: Workspace,
  suspects: readonly SchemaMention[],
  isTable: (name: string) => boolean,
): Promise<Usage> {
  const usage = new Map<SchemaMention, Place>();
  if (suspects.length === 0) return usage;
  const project = await Project.open(workspace);
  const files = workspace.list().filter((file) => languageOf(file) !== undefined);
  const known = new Map<string, Place | undefined>();
  const find = (head: string | undefined, name: string): Place | undefined => {
    const module = head === undefined ? undefined : files.find((file) => `/${file}`.includes(`/${head}.${name}.`));
    if (module !== undefined) return { file: module, line: 1 };
    const word = escapeRegExp(name);
    const holder = escapeRegExp(head ?? "");
    const hints =
      head === undefined
        ? workspace.search(files, new RegExp(word))
        : workspace.search(
            workspace.search(files, new RegExp(word, "i")),
            new RegExp(String.raw`${holder}[?!]?\.${word}|(class|interface|type|record|package) ${holder}\b`, "i"),
          );
    for (const path of hints) {
      const file = project.file(path);
      const line = file && (head === undefined ? nameLine(file, name) : memberLine(file, head, name));
      if (line !== undefined) return { file: path, line };
    }
    return undefined;
  };
  for (const [index, mention] of suspects.entries()) {
    const [table = ""] = mention.tables;
    const isPair = mention.form === "member" && mention.column !== undefined && isTable(table);
    const [head, name] = isPair
      ? [table, mention.column ?? ""]
      : [undefined, (table === "" || isTable(table) ? mention.column : undefined) ?? table];
    const key = `${head} ${name}`;
    if (!known.has(key)) known.set(key, find(head, name));
    const place = known.get(key);
    if (place) usage.set(mention, place);
    await workspace.step("looking up names", index, suspects.length);
  }
  return usage;
}
