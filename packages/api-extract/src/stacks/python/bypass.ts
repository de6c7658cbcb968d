// A response object that a handler returns is sent as it is, whatever model its route declares.
import { dottedName, findArgument, visit, type CallExpression, type FunctionDeclaration } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { statusOf } from "./returned.js";

const RESPONSE_CLASS = /(^|\.)(\w*JSON|Json|Http)?Response$/;
const MAX_HELPER_DEPTH = 2;

function sendsSuccess({ constants }: Scan, call: CallExpression, context: FunctionDeclaration): boolean {
  const status = findArgument(call, "status_code", "status", 1);
  const hasBody = findArgument(call, "content", "data", 0) !== undefined;
  return hasBody && (statusOf(status && constants.evaluate(status, context)) ?? 200) < 300;
}

/** Whether a handler, or a helper whose result it returns, makes a response with a body for a success. */
export function bypassesModel(scan: Scan, handler: FunctionDeclaration, depth: number = 0): boolean {
  const returned = new Set<unknown>();
  let found = false;
  visit(handler.body ?? [], (node) => {
    if (node.kind === "return") returned.add(node.value);
    if (node.kind !== "call" || found) return;
    const name = dottedName(node.callee) ?? "";
    const isResponse = RESPONSE_CLASS.test(name);
    const callee = isResponse || returned.has(node) ? scan.project.resolve(name, handler) : undefined;
    if (callee?.kind === "function")
      found = depth < MAX_HELPER_DEPTH && bypassesModel(scan, callee.declaration, depth + 1);
    else found = isResponse && callee?.kind !== "type" && sendsSuccess(scan, node, handler);
  });
  return found;
}
