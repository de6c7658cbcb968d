// The methods that a view answers, and the code behind each.
import { alternatives, argumentOf, findAnnotation, findArgument, libraryOf, stringOf } from "@x/syntax";
import type { FunctionDeclaration, Opaque, TypeValue, Value } from "@x/syntax";
import { methodNames } from "../python/dialect.js";
import { libraryHandlers } from "./library-routes.js";
import type { Site } from "./site.js";

/** What answers one method of one URL. */
export interface Handler {
  /** In upper case; `ANY` for all. */
  method: string;
  name?: string;
  /** Absent when a library's code answers. */
  declaration?: FunctionDeclaration;
  view?: TypeValue;
  /** The Django REST Framework action that runs, such as `list`. */
  action?: string;
  /** What `as_view` or `@action` sets in place of the class's attributes. */
  overrides?: ReadonlyMap<string, Value>;
}

const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];
const FIXED_METHODS = new Map([
  ["require_GET", ["GET"]],
  ["require_POST", ["POST"]],
  ["require_safe", ["GET", "HEAD"]],
]);

function functionHandlers({ evaluator }: Site, declaration: FunctionDeclaration): Handler[] {
  const listing = findAnnotation(declaration, "api_view", "require_http_methods");
  const listed = findArgument(listing, "http_method_names", "request_method_list", 0);
  const [, fixed] = [...FIXED_METHODS].find(([name]) => findAnnotation(declaration, name)) ?? [];
  const methods = listed ? methodNames(evaluator.evaluate(listed, declaration)) : (fixed ?? [listing ? "GET" : "ANY"]);
  return methods.map((method) => ({ method, name: declaration.name, declaration }));
}

/** The handler of a class for one method, or none when `http_method_names` rules the method out. */
export function classHandler(
  site: Site,
  view: TypeValue,
  verb: string,
  member: string,
  more: Partial<Handler>,
): Handler[] {
  const method = verb.toUpperCase();
  const names = more.overrides?.get("http_method_names") ?? site.classes.attribute(view, "http_method_names");
  const allowed = names ? methodNames(names) : ["ANY"];
  const methods = allowed.includes("ANY") ? [method] : allowed.filter((name) => method === "ANY" || name === method);
  const found = site.classes.members(view).get(member);
  const declaration = found?.kind === "method" ? found.declaration : undefined;
  return methods.map((name) => ({
    method: name,
    name: `${view.declaration.name}.${member}`,
    declaration,
    view,
    ...more,
  }));
}

function classHandlers(site: Site, view: TypeValue, overrides: ReadonlyMap<string, Value>): Handler[] {
  const members = site.classes.members(view);
  const inherited = site.classes.libraryBases(view).map(libraryHandlers);
  const actions = new Map(inherited.flatMap((handlers) => Object.entries(handlers ?? {})));
  const verbs = VERBS.filter((verb) => members.has(verb) || actions.has(verb));
  const handlers = verbs.flatMap((verb) => {
    const action = actions.get(verb) ?? undefined;
    return classHandler(site, view, verb, members.has(verb) ? verb : (action ?? verb), { action, overrides });
  });
  const mayTakeAny = inherited.includes(undefined) || (verbs.length === 0 && members.has("dispatch"));
  return mayTakeAny ? [...handlers, ...classHandler(site, view, "any", "dispatch", { overrides })] : handlers;
}

function libraryViewHandlers(view: Opaque): Handler[] {
  const verbs = Object.keys(libraryHandlers(view) ?? { any: null });
  return verbs.map((verb) => ({ method: verb.toUpperCase(), name: view.name }));
}

/** The handlers of what `path` is given as its view. One that cannot be followed may take any method. */
export function handlersOf(site: Site, value: Value): Handler[] {
  return alternatives(value).flatMap((view): Handler[] => {
    if (view.kind === "function") return functionHandlers(site, view.declaration);
    if (view.kind !== "opaque") return [{ method: "ANY" }];
    const { call } = view;
    if (!call) return libraryViewHandlers(view);
    const { name, receiver, args, named } = call;
    if (name !== "as_view") {
      // A library's decorator, as in `csrf_exempt(view)`.
      const [wrapped] = args;
      const isDecorator = libraryOf(view) === "django" && wrapped !== undefined && wrapped.kind !== "literal";
      return isDecorator ? handlersOf(site, wrapped) : [{ method: "ANY" }];
    }
    if (receiver?.kind !== "type")
      return receiver?.kind === "opaque" ? libraryViewHandlers(receiver) : [{ method: "ANY" }];
    const actions = argumentOf(call, "actions", 0);
    if (!actions) return classHandlers(site, receiver, named);
    if (actions.kind !== "object" || actions.open) return [{ method: "ANY" }];
    return actions.slots.keys().flatMap((verb) => {
      const action = stringOf(actions.slots.get(verb));
      return classHandler(site, receiver, verb, action ?? verb, { action, overrides: named });
    });
  });
}
