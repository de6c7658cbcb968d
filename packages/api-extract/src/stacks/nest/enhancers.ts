// The pipes, interceptors, guards and middleware around a handler, which decide what it is given and what is sent.
import { dottedName, lastName, summaryOf, visit } from "@x/syntax";
import { memoizeWeakly } from "@x/core/collections";
import type { Expression, FunctionDeclaration, SourceFile, SyntaxNode, TypeDeclaration, Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { mentions } from "../code.js";
import { flatten, isUnreadModule } from "../node/values.js";
import type { Action } from "./controllers.js";

/** What modules provide for the whole application, each with its file. */
export interface ProvidedEnhancers {
  pipes: { value: Value; file: string }[];
  interceptors: Value[];
  guards: Value[];
  /** A middleware changes the body or the query of requests. */
  rewritesRequests: boolean;
  /** A middleware replaces what sends the response. */
  rewritesResponses: boolean;
}

export interface Enhancers extends Pick<ProvidedEnhancers, "rewritesRequests" | "rewritesResponses"> {
  pipes: Value[];
}

/** The operators of RxJS with which an interceptor can put another value in the place of the handler's. */
const REPLACES_VALUE = /^(\w*[mM]ap(To)?|of|from|scan|reduce|pluck|(first|last)ValueFrom|Observable)$/;

const isRequestPart = (name: string): boolean => name === "body" || name === "query";

/** The class that a value is, or is an instance of. */
function classOf(value: Value): TypeDeclaration | undefined {
  return value.kind === "type"
    ? value.declaration
    : value.kind === "object"
      ? value.instanceOf?.declaration
      : undefined;
}

function mayReplaceResponse({ project }: Scan, interceptor: Value): boolean {
  const declaration = classOf(interceptor);
  if (!declaration)
    return (
      interceptor.kind !== "opaque" ||
      isUnreadModule(interceptor) ||
      !/^@(nestjs|sentry)\/|pino/.test(interceptor.module ?? "")
    );
  const methods = project.ancestors(declaration).flatMap((ancestor) => ancestor.declaration.methods);
  // One that inherits `intercept` from a library's serializer may have changed it through another method.
  return (
    !methods.some(({ name }) => name === "intercept") ||
    methods.some((method) => mentions(summaryOf(method).names, REPLACES_VALUE))
  );
}

/** The members that a method assigns to, or into, as `body` in `request.body.owner = user.id`. */
const assignedIn = memoizeWeakly(({ body = [] }: FunctionDeclaration): string[] => {
  const targets: (Expression | undefined)[] = [];
  visit(body, (node) => {
    if (node.kind === "assign") targets.push(node.target);
    if (node.kind === "call" && dottedName(node.callee) === "Object.assign") targets.push(node.args[0]?.value);
  });
  const names: string[] = [];
  visit(
    targets.flatMap((target) => target ?? []),
    (node) => void names.push(node.kind === "member" || node.kind === "name" ? node.name : ""),
  );
  return names;
});

function membersAssigned({ project }: Scan, type: TypeDeclaration): string[] {
  return project.ancestors(type).flatMap(({ declaration }) => declaration.methods.flatMap(assignedIn));
}

function providersIn({ constants }: Scan, file: SourceFile): [token: string, value: Value][] {
  const found: [string, Value][] = [];
  const annotations = file.types.flatMap((type) => type.annotations.map(({ expression }) => expression));
  const seen = new Set<SyntaxNode>();
  visit([...file.body, ...annotations], (node) => {
    if (node.kind !== "object" || seen.has(node)) return;
    seen.add(node);
    const token = lastName(node.properties.find(({ key }) => key === "provide")?.value);
    const source = node.properties.find(({ key }) => typeof key === "string" && key.startsWith("use"));
    if (!source || !token.startsWith("APP_")) return;
    const value = constants.evaluate(source.value, file);
    found.push([token, value.kind === "function" ? constants.call(value) : value]);
  });
  return found;
}

export function providedEnhancers(scan: Scan, files: readonly string[]): ProvidedEnhancers {
  const parsed = (text: RegExp): SourceFile[] =>
    scan.workspace.search(files, text).flatMap((path) => scan.project.file(path) ?? []);
  const providers = parsed(/\bAPP_(PIPE|INTERCEPTOR|GUARD)\b/).flatMap((file) =>
    providersIn(scan, file).map(([token, value]) => ({ token, value, file: file.path })),
  );
  // Which routes a middleware applies to is not worked out, so any one of them counts for all.
  const middleware = parsed(/\b(NestMiddleware|NextFunction)\b/).flatMap(({ types }) =>
    types.filter(({ methods }) => methods.some(({ name }) => name === "use")),
  );
  const assigned = middleware.flatMap((type) => membersAssigned(scan, type));
  return {
    pipes: providers.filter(({ token }) => token === "APP_PIPE"),
    interceptors: providers.flatMap(({ token, value }) => (token === "APP_INTERCEPTOR" ? value : [])),
    guards: providers.flatMap(({ token, value }) => (token === "APP_GUARD" ? value : [])),
    rewritesRequests: assigned.some(isRequestPart),
    rewritesResponses: assigned.includes("json") || assigned.includes("send"),
  };
}

/** Those of one handler: the application's, the controller's and the method's. */
export function enhancersOf(
  scan: Scan,
  { decorators, classDecorators }: Action,
  application: { pipes: Value[]; interceptors: Value[]; guards: Value[]; moduleFiles?: ReadonlySet<string> },
  provided: ProvidedEnhancers,
): Enhancers {
  const used = (decorator: string): Value[] =>
    [...classDecorators, ...decorators].flatMap(({ name, args }) => (name === decorator ? args() : []));
  const providedPipes = provided.pipes.flatMap(({ value, file }) => (application.moduleFiles?.has(file) ? value : []));
  const interceptors = [...application.interceptors, ...provided.interceptors, ...used("UseInterceptors")];
  const guards = [...application.guards, ...provided.guards, ...used("UseGuards")];
  const classes = [...guards, ...interceptors]
    .flatMap((value) => flatten(value))
    .flatMap((value) => classOf(value) ?? []);
  return {
    pipes: [...providedPipes, ...application.pipes, ...used("UsePipes")],
    rewritesRequests:
      provided.rewritesRequests || classes.some((type) => membersAssigned(scan, type).some(isRequestPart)),
    rewritesResponses:
      provided.rewritesResponses ||
      interceptors.flatMap((value) => flatten(value)).some((value) => mayReplaceResponse(scan, value)),
  };
}
