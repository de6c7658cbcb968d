// What the project's middleware and decorators do to the requests and responses that pass through them.
import { dottedName, summaryOf, visit, type Expression, type FunctionDeclaration, type Value } from "@x/syntax";
import type { Traits } from "../../routes/table.js";
import type { Scan } from "../../scan.js";

/** The functions of a middleware that the project wrote, as a function or as a class. */
function codeOf({ project }: Scan, middleware: Value | undefined): FunctionDeclaration[] {
  if (middleware?.kind === "function") return [middleware.declaration];
  return middleware?.kind === "type"
    ? project.ancestors(middleware.declaration).flatMap(({ declaration }) => declaration.methods)
    : [];
}

/** The traits that a middleware, a route class or a response class gives. One that only logs or sets headers gives none. */
export function traitsOf(scan: Scan, middleware: Value | undefined): Traits {
  const code = codeOf(scan, middleware);
  const mentions = (...words: string[]): boolean =>
    code.map(summaryOf).some(({ names, strings }) => words.some((word) => names.has(word) || strings.has(word)));
  const readsBody = mentions("body_iterator", "http.response.body", "get_route_handler") && mentions("loads");
  const changesPath = mentions("RedirectResponse", "redirect", "scope", "environ");
  return {
    ...((readsBody || mentions("render", "set_data")) && { rewritesResponses: true }),
    ...(mentions("_body", "_json", "_receive", "http.request", "query_string", "get_route_handler") &&
      mentions("dumps", "urlencode", "_json") && { rewritesRequests: true }),
    ...(changesPath && mentions("/") && mentions("endswith", "rstrip", "removesuffix") && { trailingSlash: "ignored" }),
  };
}

/** Whether every call of a decorator's parameter is returned as it is: `return f(*args)`, or `result = f()` and `return result`. */
function passesResultOn(decorator: FunctionDeclaration): boolean {
  const parameters = new Set(decorator.parameters.map(({ name }) => name));
  const calls: Expression[] = [];
  const returned = new Set<Expression | string | undefined>();
  const holders = new Map<Expression | undefined, string | undefined>();
  visit(decorator.body ?? [], (node) => {
    if (node.kind === "function") for (const { name } of node.declaration.parameters) parameters.add(name);
    else if (node.kind === "return") returned.add(node.value).add(node.value && dottedName(node.value));
    else if (node.kind === "variable") holders.set(node.value, dottedName(node.target));
    else if (node.kind === "call" && node.callee.kind === "name" && parameters.has(node.callee.name)) calls.push(node);
  });
  return calls.every((call) => returned.has(call) || returned.has(holders.get(call) ?? call));
}

/** The project's decorators on a handler, and those that its view class lists for all its methods. */
export function decoratorsOf({ project }: Scan, handler: FunctionDeclaration): FunctionDeclaration[] {
  const names = handler.annotations.map(({ name }) => name);
  const lists = (handler.owner ? project.ancestors(handler.owner) : [])
    .flatMap(({ declaration }) => declaration.fields)
    .flatMap(({ name, value }) => (value && /^(method_)?decorators$/.test(name) ? value : []));
  visit(lists, (node) => {
    if (node.kind === "name") names.push(node.name);
  });
  return names.flatMap((name) => {
    const found = project.resolve(name, handler.file);
    return found?.kind === "function" ? [found.declaration] : [];
  });
}

export function isResultWrapped(scan: Scan, handler: FunctionDeclaration): boolean {
  return !decoratorsOf(scan, handler).every(passesResultOn);
}

/** Whether a decorator may show the framework other parameters than the handler declares. */
export function isSignatureHidden(scan: Scan, handler: FunctionDeclaration): boolean {
  return decoratorsOf(scan, handler).some((decorator) => summaryOf(decorator).names.has("__signature__"));
}
