// A run sees shared state as it is at start-up, so `if (cache.user) res.json(…)` is not taken. These find what it missed.
import { dottedName, visit, type CallExpression, type Expression, type FunctionDeclaration } from "@x/syntax";
import type { Part } from "./parts.js";
import { statusOf } from "./status.js";

const SETS_STATUS = /^(status|code|sendStatus|writeHead)$/;

const isFailureCode = (code: Expression | undefined): boolean => {
  const given = code?.kind === "object" ? code.properties.find(({ key }) => key === "status")?.value : code;
  return given !== undefined && (given.kind !== "literal" || statusOf(given) !== "success");
};

/** The name that `res.status(201).type("json")` starts with, unless it sets a status that is no success. */
function successOn(receiver: Expression): string | undefined {
  if (receiver.kind === "name") return receiver.name;
  if (receiver.kind !== "call" || receiver.callee.kind !== "member") return undefined;
  const fails = SETS_STATUS.test(receiver.callee.name) && isFailureCode(receiver.args[0]?.value);
  return fails ? undefined : successOn(receiver.callee.object);
}

/**
 * The calls in a function that send a success. `responders` name what is sent through, as in `res.json(…)`, and
 * `helpers` the functions that were seen to send one, as in `ok(…)`.
 */
export function successCalls(
  declaration: FunctionDeclaration,
  responders: ReadonlySet<string>,
  helpers: ReadonlySet<string>,
): CallExpression[] {
  const found: CallExpression[] = [];
  visit(declaration.body ?? [], (node) => {
    if (node.kind !== "call" && node.kind !== "new") return;
    const { callee, args } = node;
    const isMethod = callee.kind === "member" && /^(json|jsonp|send)$/.test(callee.name);
    const receiver = isMethod ? successOn(callee.object) : undefined;
    if (callee.kind === "name" && helpers.has(callee.name)) {
      if (!args.some(({ value }) => value.kind === "literal" && Number(value.value) >= 400)) found.push(node);
    } else if (receiver !== undefined && (responders.has(receiver) || /^(Next)?Response$/.test(receiver))) {
      if (!isFailureCode(args[1]?.value)) found.push(node);
    }
  });
  return found;
}

/** The keys that a function takes from a part by its usual name, as in `req.body.title` and `const { title } = body`. */
export function keysNamed(declaration: FunctionDeclaration, part: Part): string[] {
  const isPart = (holder: Expression | undefined): boolean => {
    const name = holder && dottedName(holder.kind === "cast" ? holder.value : holder);
    return name === part || name?.endsWith(`.${part}`) === true;
  };
  const keys: string[] = [];
  visit(declaration.body ?? [], (node) => {
    if (node.kind === "member" && isPart(node.object)) keys.push(node.name);
    if (node.kind === "variable" && node.target.kind === "object" && isPart(node.value))
      keys.push(...node.target.properties.flatMap(({ key }) => (typeof key === "string" ? key : [])));
  });
  return keys;
}
