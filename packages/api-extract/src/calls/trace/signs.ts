// Whether a script may send a request by itself. One that may not is traced only if it calls a function that does.
import { memoizeWeakly } from "@x/core/collections";
import {
  dottedName,
  lastName,
  leadingText,
  visit,
  type CallExpression,
  type Expression,
  type Field,
  type SourceFile,
  type SyntaxNode,
} from "@x/syntax";
import { GAP } from "../../script-patterns.js";
import { NOT_A_CLIENT } from "../clients/by-shape.js";

const CLIENT = String.raw`axios|superagent|\bky\b|EventSource|sendBeacon|XMLHttpRequest|httpResource|useSWR|\bfunctions\s*\.invoke`;
const SENDER = String.raw`fetch\w*|\b(?:api|http|request(?!AnimationFrame|IdleCallback)|client)\w*`;
const VERB = "get|post|put|patch|del|delete|ajax|getJSON|query|mutation";

/** Text that every such script has. */
export const MAY_SEND: RegExp = new RegExp(
  [
    CLIENT,
    "hx-(?:get|post|put|patch|delete)",
    String.raw`(?:${SENDER}|\b(?:${VERB}))(?:<|${GAP}\()`,
    String.raw`["'\x60}]/?(?:api|v\d)/|\(\s*["'\x60]/\w|\burl\s*:\s*["'\x60]|\bpath\s*:\s*["'\x60][/$]`,
  ].join("|"),
  "i",
);

const NAMES_CLIENT = new RegExp(CLIENT, "i");
const NAMES_SENDER = new RegExp(`(?:${SENDER})$`, "i");
const NAMES_VERB = new RegExp(`^\\$?(?:${VERB})$`, "i");
const TESTS_TEXT = /^(startsWith|includes|endsWith)$/;
const API_PATH = /^\/?(api|v\d)\/./i;
const COLLECTION = /^((Weak|Readonly)?(Map|Set)|URLSearchParams|Headers|FormData)$/;

/** The text that a string, a template or a sum of them starts with. */
const startOf = (expression: Expression | undefined): string | undefined =>
  expression?.kind === "binary" ? startOf(expression.left) : leadingText(expression);

/** The variables, fields and parameters that are made or declared as a `Map` or the like. */
function collectionsIn({ body, types }: SourceFile): Set<string> {
  const declared: Pick<Field, "name" | "value" | "type">[] = types.flatMap(({ fields }) => fields);
  visit(body, (node) => {
    if (node.kind === "variable") declared.push({ ...node, name: lastName(node.target) });
    else if (node.kind === "function") declared.push(...node.declaration.parameters);
  });
  const isCollection = ({ value, type }: (typeof declared)[number]): boolean =>
    COLLECTION.test(value?.kind === "new" ? lastName(value.callee) : type?.kind === "named" ? type.name : "");
  return new Set(declared.filter(isCollection).map(({ name }) => name));
}

function holds(nodes: readonly SyntaxNode[], isWanted: (node: SyntaxNode) => boolean): boolean {
  let isFound = false;
  visit(nodes, (node) => !(isFound ||= isWanted(node)));
  return isFound;
}

const isPathOrSetting = (node: SyntaxNode): boolean =>
  node.kind === "literal" || node.kind === "template"
    ? startOf(node)?.includes("/") === true
    : (node.kind === "name" || node.kind === "member") && /^env(ironment)?$/.test(node.name);

/** Whether a script assigns a path or a setting, which a URL elsewhere may start with. */
export const maySetBase: (file: SourceFile) => boolean = memoizeWeakly(({ body }: SourceFile) =>
  holds(body, (node) => node.kind === "assign" && holds([node.value], isPathOrSetting)),
);

export const maySend: (file: SourceFile) => boolean = memoizeWeakly(
  (file: SourceFile) => MAY_SEND.test(file.text) && showsSign(file),
);

function showsSign(file: SourceFile): boolean {
  if (file.errorLines.length > 0 || NAMES_CLIENT.test(file.text)) return true;
  const receivers: string[] = [];
  const isImported = (name: string): boolean => file.imports.some(({ local }) => local === name);

  const isSending = ({ callee, args }: CallExpression): boolean => {
    const [name, first] = [lastName(callee), args[0]?.value];
    const owner = (callee.kind === "member" && dottedName(callee.object)) || "";
    // What is imported may be a client of any name.
    const isOther = NOT_A_CLIENT.test(owner) && !isImported(owner.replace(/\..*/, ""));
    if (NAMES_SENDER.test(name) && (callee.kind !== "name" || /fetch/i.test(name) || isImported(name))) return true;
    if (/^\/\w/.test(startOf(first) ?? "")) return NAMES_VERB.test(name) || !(isOther || TESTS_TEXT.test(name));
    if (isOther || !NAMES_VERB.test(name) || first?.kind === "function") return false;
    receivers.push(callee.kind === "member" ? lastName(callee.object) : "");
    return false;
  };

  const isSign = (node: SyntaxNode): boolean => {
    switch (node.kind) {
      case "call":
      case "new":
        return isSending(node);
      case "literal":
        return typeof node.value === "string" && API_PATH.test(node.value);
      case "template":
        return node.parts.some((part) => typeof part === "string" && API_PATH.test(`${part}_`));
      case "binary":
        return (
          node.operator === "+" &&
          API_PATH.test(`${startOf(node.left.kind === "binary" ? node.left.right : node.left)}_`)
        );
      case "object":
        return node.properties.some(
          ({ key, value }) => (key === "url" || key === "path") && startOf(value) !== undefined,
        );
      default:
        return false;
    }
  };

  if (holds(file.body, isSign)) return true;
  if (receivers.length === 0) return false;
  const collections = collectionsIn(file);
  return receivers.some((name) => name === "" || !collections.has(name));
}
