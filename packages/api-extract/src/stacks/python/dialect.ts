import { alternatives, opaque, stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import type { Router } from "../../routes/table.js";

/** What a decorator does with the function or class that it is put on. */
export type Decorator = (decorated: Value) => void;

/** One Python framework. They are traced together, since an app of one may be mounted on the other. */
export interface Dialect {
  framework: string;
  /** The modules that its routers come from. */
  module: RegExp;
  /** The names of the classes whose instances are served at `/`. */
  apps: RegExp;
  /** The router that a call of one of its classes makes. */
  create(call: Call): Router | undefined;
  /** Reads a method call on one of its routers. */
  onCall(router: Router, call: Call, result: Opaque): Decorator | undefined | void;
  /** Notes that a router went to code that is not read, and gives the router that such code would add routes to. */
  handOver?(router: Router): Router;
  /** Called once the trace is over. */
  finish?(): void;
}

/** An argument by its keyword or position. `None` counts as absent. */
export function argument({ args, named }: Call, keyword: string, position?: number): Value | undefined {
  const value = named.get(keyword) ?? (position === undefined ? undefined : args[position]);
  return value?.kind === "literal" && (value.value === null || value.value === undefined) ? undefined : value;
}

/** The methods in a list. One that is known only at run time may be any. */
export function methodNames(value: Value): string[] {
  const items = alternatives(value).flatMap((option) =>
    option.kind === "list" ? [...option.items, ...(option.open ? [opaque()] : [])] : [option],
  );
  const nameOf = (item: Value): string | undefined =>
    item.kind === "opaque" && item.path.startsWith("HTTPMethod.") ? item.name : stringOf(item);
  return [...new Set(items.map((item) => nameOf(item)?.toUpperCase() ?? "ANY"))];
}
