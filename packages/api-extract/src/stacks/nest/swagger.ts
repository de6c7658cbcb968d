// The types that the decorators of @nestjs/swagger document.
import type { Value } from "@x/syntax";
import { UNKNOWN, isKnown, listOf, type WireType } from "../../dto/wire-type.js";
import type { Scan } from "../../scan.js";
import { statusOf } from "../node/exchange/status.js";
import { isLiteral, propertyOf } from "../node/values.js";
import type { Action } from "./controllers.js";

/** The `type` in the options of a Swagger decorator. */
export function documentedType(scan: Scan, options: Value | undefined): WireType {
  const given = propertyOf(options, "type");
  const named = given?.kind === "function" ? scan.constants.call(given) : given;
  const element = named?.kind === "list" ? named.items[0] : named;
  if (element?.kind !== "type") return UNKNOWN;
  const type = scan.types.declared(element.declaration);
  return named?.kind === "list" || isLiteral(propertyOf(options, "isArray"), true) ? listOf(type) : type;
}

/** What `@ApiOkResponse({ type })` and its kin document. */
export function documentedResponse(scan: Scan, { decorators }: Action): WireType {
  for (const { name, args } of decorators) {
    const [options] = /^Api(Ok|Created|Accepted|)Response$/.test(name) ? args() : [];
    const status = propertyOf(options, "status");
    const type = status && statusOf(status) !== "success" ? UNKNOWN : documentedType(scan, options);
    if (isKnown(type)) return type;
  }
  return UNKNOWN;
}
