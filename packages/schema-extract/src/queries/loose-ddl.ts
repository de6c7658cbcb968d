// DDL that belongs to no migration history: in the program's strings, and in scripts that lie around.
import { posix } from "node:path";
import type { Place } from "@x/core/facts";
import { searchMany, type Workspace } from "@x/core/files";
import { anyOf } from "@x/core/text";
import { Project, languageOf, summaryOf, visit, type SourceFile } from "@x/syntax";
import { tokenizeSql, type SqlToken } from "@x/syntax/sql";
import type { LooseDdl } from "../facts/queries.js";
import { MAY_HOLD_TYPES, generatedTypesIn } from "./generated-types.js";
import { spell } from "./sql-strings.js";
import { withHoles } from "./sql/query.js";
import { dottedAt } from "./sql/tokens.js";

const MAY_HOLD_DDL = /\b(create\s+(\w+\s+){0,3}(table|view)|alter\s+table)\b/i;
const BEFORE_NAME = /^(IF|NOT|EXISTS|ONLY|COLUMN)$/;

/** Undefined for a name that is known only at run time. */
function nameAfter(tokens: SqlToken[], keyword: number): string | undefined {
  let at = keyword + 1;
  while (BEFORE_NAME.test(tokens[at]?.key ?? "")) at++;
  const name = dottedAt(tokens, at).at(-1)?.text;
  return name?.includes("${") ? undefined : name;
}

function ddlIn(text: string, { file, line }: Place, source: LooseDdl["source"]): LooseDdl[] {
  const tokens = tokenizeSql(text);
  const found: LooseDdl[] = [];
  let verb = "";
  let table: string | undefined;
  let [offset, current] = [0, line];
  for (const [index, { key, start }] of tokens.entries()) {
    if (/^(CREATE|ALTER|;)$/.test(key)) verb = key;
    const isObject = (key === "TABLE" || key === "VIEW") && (verb === "CREATE" || verb === "ALTER");
    if (!isObject && !(key === "ADD" && verb === "ALTER TABLE")) continue;
    current += text.slice(offset, start).split("\n").length - 1;
    offset = start;
    const [name, place] = [nameAfter(tokens, index), { file, line: current }];
    if (isObject) [verb, table] = [`${verb} TABLE`, name];
    if (verb === "CREATE TABLE" && name !== undefined) found.push({ creates: "table", table, source, place });
    if (key === "ADD") found.push({ creates: "column", table, column: name, source, place });
  }
  return found;
}

function ddlInSource(file: SourceFile): LooseDdl[] {
  const found: LooseDdl[] = [];
  visit(file.body, (node) => {
    if (node.kind !== "literal" && node.kind !== "template" && node.kind !== "binary") return true;
    const text = spell(node);
    if (text === undefined || !MAY_HOLD_DDL.test(text)) return true;
    found.push(...ddlIn(withHoles(text), { file: file.path, line: "line" in node ? node.line : 1 }, "program"));
    return false;
  });
  // `ALTER TABLE %s ADD %s` is a helper's, and may add a column of any name that its file spells out.
  const names = [...summaryOf(file).strings].flatMap((text) => /^\w+(?=$|\s)/.exec(text) ?? []);
  return found.flatMap((ddl) =>
    (ddl.table ?? ddl.column) === undefined ? names.map((column) => ({ ...ddl, column })) : ddl,
  );
}

/** `files` are those that no history holds. */
export async function readLooseDdl(workspace: Workspace, files: readonly string[]): Promise<LooseDdl[]> {
  const sources = files.filter(languageOf);
  const scripts = files.filter((file) => file.endsWith(".sql"));
  const holding = await searchMany(workspace, scripts, MAY_HOLD_DDL);
  const names = holding.map((file) => posix.basename(file));
  const loaders = names.length > 0 ? await searchMany(workspace, sources, anyOf(names)) : [];
  const found: LooseDdl[] = [];
  for (const file of holding) {
    await workspace.pause();
    const isLoaded = workspace.search(loaders, anyOf([posix.basename(file)])).length > 0;
    const statements = ddlIn(workspace.read(file) ?? "", { file, line: 1 }, isLoaded ? "program" : "script");
    found.push(...statements.filter((ddl) => ddl.table ?? ddl.column));
  }
  const addFrom = async (paths: string[], sign: RegExp, read: (file: SourceFile) => LooseDdl[]): Promise<void> => {
    for (const path of await searchMany(workspace, paths, sign)) {
      await workspace.pause();
      const file = (await Project.open(workspace)).file(path);
      if (file) found.push(...read(file));
    }
  };
  await addFrom(sources, MAY_HOLD_DDL, ddlInSource);
  await addFrom(
    files.filter((file) => file.endsWith(".ts")),
    MAY_HOLD_TYPES,
    generatedTypesIn,
  );
  return found;
}
