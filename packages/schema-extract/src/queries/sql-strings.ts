// Finds the SQL that a source file writes out, and what the file's other strings say about the names in it.
import {
  dottedName,
  findArgument,
  leadingText,
  simpleName,
  visit,
  type Annotation,
  type Expression,
  type FunctionDeclaration,
  type Property,
  type SourceFile,
  type SyntaxNode,
} from "@x/syntax";
import { tokenizeSql } from "@x/syntax/sql";
import { OTHER_ENGINE } from "../source/dialect.js";
import { isSql } from "./sql/is-sql.js";
import { isProse } from "./sql/prose.js";
import type { SqlText } from "./sql/query.js";

export interface SqlString extends SqlText {
  /** The function that it is written in. */
  context: FunctionDeclaration | SourceFile;
}

/** Names are in lower case. */
export interface FileSql {
  strings: SqlString[];
  /** Declared as `name AS (…)` in any string, which a fragment elsewhere in the file may then use. */
  commonTables: Set<string>;
  temporaryTables: Set<string>;
  /** Words that the code replaces with other text, as in `sql.replace("ID_LIST", marks)`. */
  markers: Set<string>;
  /** The functions whose strings alter or drop a table. */
  migrating: Set<FunctionDeclaration | SourceFile>;
}

const NATIVE_ANNOTATION = /^(Select|Insert|Update|Delete|SqlQuery|SqlUpdate|SqlBatch|NativeQuery)$/;
/** These add to the text that they are given. */
const BUILDS_TEXT = /^(append|Append(Line)?|WriteString|format|Sprintf|Raw|concat)$/;

/** What these are given is shown to people or put in a URL, and not run. */
const SENDS_TEXT_AWAY =
  /(Errorf?|Exception|encodeURI(Component)?|quote_plus|QueryEscape|EscapeDataString|URLEncoder\.encode)$/;

/** JSON Schema and OpenAPI show a reader what lies under these keys. Nothing runs it. */
const isExample = ({ key }: Property): boolean =>
  /^examples?$/.test((typeof key === "object" ? leadingText(key) : key) ?? "");

const isQuery = (text: string): boolean => isSql(text) && !isProse(text);

const imports = (file: SourceFile, pattern: RegExp): boolean => file.imports.some(({ module }) => pattern.test(module));

/** The operands of `a + b + c`, without recursion, since generated code may have thousands. */
function operandsOf(expression: Expression): Expression[] {
  const operands: Expression[] = [];
  let left = expression;
  for (; left.kind === "binary" && left.operator === "+"; left = left.left) operands.push(left.right);
  return [left, ...operands.toReversed()];
}

/** The text with `${}` for each unknown part. Undefined for what is no string. */
export function spell(expression: Expression, constants: ReadonlyMap<string, string> = new Map()): string | undefined {
  const spellPart = (part: string | Expression): string =>
    typeof part === "string"
      ? part
      : ((part.kind === "name" ? constants.get(part.name) : spell(part, constants)) ?? "${value}");
  if (expression.kind === "literal") return typeof expression.value === "string" ? expression.value : undefined;
  if (expression.kind === "binary" && expression.operator === "+")
    return operandsOf(expression).map(spellPart).join("");
  if (expression.kind !== "template") return undefined;
  // What a tagged template is given becomes a parameter, and not text.
  return expression.parts
    .map((part) => (expression.tag && typeof part !== "string" ? "${value}" : spellPart(part)))
    .join("");
}

/** The file's top-level string constants, such as a list of columns. Each is on one line, so that it moves no other. */
function constantsOf(file: SourceFile, roots: SyntaxNode[]): Map<string, string> {
  const rebound = new Set<string>();
  visit(roots, (node) => {
    if (node.kind === "function") node.declaration.parameters.forEach(({ name }) => rebound.add(name));
    const isLocal = node.kind === "assign" || (node.kind === "variable" && !file.body.includes(node));
    if (isLocal && node.target.kind === "name") rebound.add(node.target.name);
  });
  for (const { parameters } of file.types.flatMap(({ methods }) => methods))
    parameters.forEach(({ name }) => rebound.add(name));
  const constants = new Map<string, string>();
  for (const statement of file.body) {
    if (statement.kind !== "variable" || statement.target.kind !== "name" || !statement.value) continue;
    const { name } = statement.target;
    const text = rebound.has(name) ? undefined : spell(statement.value, constants);
    // A whole query is read where it is written.
    if (text !== undefined && !isSql(text) && text.length < 10_000) constants.set(name, text.replace(/--.*|\n/g, " "));
  }
  return constants;
}

/** Spring Data's `@Query` is JPQL, which names entities, unless it says otherwise. */
function annotatedSql(annotation: Annotation, file: SourceFile): Expression[] {
  const name = simpleName(annotation.name);
  const isNative =
    NATIVE_ANNOTATION.test(name) ||
    (name === "Query" &&
      (findArgument(annotation, "nativeQuery") !== undefined || imports(file, /springframework\.data\.(jdbc|r2dbc)/)));
  const sql = isNative ? findArgument(annotation, "value", 0) : undefined;
  return sql ? [sql] : [];
}

function noteDeclarations(found: FileSql, text: string, context: SqlString["context"]): void {
  if (!/\b(as|table)\b/i.test(text)) return;
  const tokens = tokenizeSql(text);
  const keyAt = (index: number): string => tokens[index]?.key ?? "";
  for (const [index, { key }] of tokens.entries()) {
    if (key === "TABLE" && /^(ALTER|DROP)$/.test(keyAt(index - 1))) found.migrating.add(context);
    if (key === "TABLE" && /^TEMP(ORARY)?$/.test(keyAt(index - 1)))
      found.temporaryTables.add(tokens[index + (keyAt(index + 1) === "IF" ? 4 : 1)]?.text.toLowerCase() ?? "");
    if (key !== "AS" || !/^(\(|NOT|MATERIALIZED)$/.test(keyAt(index + 1))) continue;
    const afterName =
      keyAt(index - 1) === ")" ? tokens.findLastIndex((token, at) => at < index && token.key === "(") : index;
    found.commonTables.add(tokens[afterName - 1]?.text.toLowerCase() ?? "");
  }
}

function markerOf(expression: Expression): string[] {
  if (expression.kind === "regex") return [expression.source.toLowerCase()];
  return expression.kind === "literal" && typeof expression.value === "string" ? [expression.value.toLowerCase()] : [];
}

export function sqlIn(file: SourceFile): FileSql {
  const found: FileSql = {
    strings: [],
    commonTables: new Set(),
    temporaryTables: new Set(),
    markers: new Set(),
    migrating: new Set(),
  };
  const annotated = file.types.flatMap(({ methods }) =>
    methods.flatMap(({ annotations }) => annotations.flatMap((annotation) => annotatedSql(annotation, file))),
  );
  const nested = file.types
    .filter(({ owner }) => owner)
    .map((declaration) => ({ kind: "class" as const, declaration }));
  const roots = [...file.body, ...nested, ...annotated];
  const constants = constantsOf(file, roots);
  const passed = new Set<Expression>(annotated);

  const readFunction = (declaration: FunctionDeclaration): void => {
    if (!OTHER_ENGINE.test(declaration.name)) read(declaration.body ?? [], declaration);
  };
  const read = (nodes: SyntaxNode[], context: SqlString["context"]): void =>
    visit(nodes, (node) => {
      if (node.kind === "function") {
        readFunction(node.declaration);
        return false;
      }
      if ("declaration" in node) {
        const { fields, constructors, methods } = node.declaration;
        read(
          fields.flatMap(({ value }) => value ?? []),
          context,
        );
        [...constructors, ...methods].forEach(readFunction);
        return false;
      }
      if ("callee" in node && SENDS_TEXT_AWAY.test(dottedName(node.callee) ?? "")) {
        read(
          node.args.flatMap(({ value }) => (spell(value) === undefined ? value : [])),
          context,
        );
        return false;
      }
      if (node.kind === "object" && node.properties.some(isExample)) {
        read(
          node.properties.flatMap((property) => (isExample(property) ? [] : property.value)),
          context,
        );
        return false;
      }
      if (node.kind === "call") {
        const name = node.callee.kind === "member" ? node.callee.name : "";
        if (!BUILDS_TEXT.test(name)) node.args.forEach(({ value }) => passed.add(value));
        if (/^(replace|sub)/i.test(name))
          for (const marker of node.args.slice(0, -1).flatMap(({ value }) => markerOf(value)))
            found.markers.add(marker);
        // JPA's createQuery takes JPQL.
        return !(name === "createQuery" && imports(file, /persistence|hibernate/));
      }
      if (node.kind !== "literal" && node.kind !== "template" && node.kind !== "binary") return true;
      const text = spell(node, constants);
      if (text === undefined) return true;
      if (node.kind !== "binary" || isQuery(text)) noteDeclarations(found, text, context);
      if (!isQuery(text)) return true;
      const line = operandsOf(node).find((operand) => "line" in operand)?.line ?? 1;
      const mayGrow = !passed.has(node) && !(node.kind === "template" && node.tag);
      found.strings.push({ text, place: { file: file.path, line }, mayGrow, context });
      return false;
    });
  read(roots, file);
  return found;
}
