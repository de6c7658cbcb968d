import { Evaluator, alternatives, opaque, typeText, type Call, type FunctionDeclaration, type Value } from "@x/syntax";
import { EMPTY, UNKNOWN, unionOf, withoutNull, type WireType } from "../dto/wire-type.js";
import { placeOf } from "../routes/table.js";
import type { Scan } from "../scan.js";
import { onMapCall } from "./maps.js";
import { returnSlice } from "./return-slice.js";

/** What a library call sends when a handler returns its result: a value, nothing, an error, or something unknown. */
export type ResultRule = (call: Call) => Value | "empty" | "error" | undefined;

/** A helper whose declared type says nothing, or a lambda that is given to one. */
function makesResult({ name, returnType }: FunctionDeclaration): boolean {
  return returnType ? /^(Task<)?(I?ActionResult|ResponseEntity(<\?>)?)>?$/.test(typeText(returnType)) : name === "";
}

const isEmptyObject = (value: Value): boolean =>
  value.kind === "object" && !value.instanceOf && value.slots.keys().length === 0;

/** `Map<String, Object>` says less than the keys that a handler puts in it. */
export function isVague(type: WireType): boolean {
  const inner = withoutNull(type);
  return (
    inner.kind === "unknown" || (inner.kind === "map" && (inner.of.kind === "unknown" || inner.of.kind === "scalar"))
  );
}

/** Reads the response from the `return` statements of handlers whose declared type says nothing, such as `IActionResult`. */
export class ReturnedTypes {
  private readonly evaluator: Evaluator;

  constructor(
    private readonly scan: Scan,
    private readonly rule: ResultRule,
  ) {
    // Other classes' methods yield their declared types, unless they are helpers that make the result.
    this.evaluator = new Evaluator(scan.project, {
      lazy: true,
      enter: ({ declaration }, { context }) =>
        context.kind !== "file" && (declaration.file === context.file || makesResult(declaration)),
      onCall: (call) => onMapCall(this.evaluator, call),
    });
  }

  ofMethod(method: FunctionDeclaration): WireType {
    const { body, owner } = method;
    if (!body || !owner) return UNKNOWN;
    const { evaluator } = this;
    // No constructor is run: what it would inject is known by its declared type.
    const primary = owner.constructors.find(({ modifiers }) => modifiers.includes("primary"));
    const declaration = {
      ...method,
      body: returnSlice(body),
      parameters: [...(primary?.parameters ?? []), ...method.parameters],
    };
    const self = opaque("this", { type: { ref: { kind: "named", name: owner.name, args: [] }, context: owner } });
    const callee = evaluator.evaluate({ kind: "function", declaration }, owner);
    return callee.kind === "function"
      ? this.ofValue(
          evaluator.afresh(() => evaluator.call({ ...callee, self })),
          method,
        )
      : UNKNOWN;
  }

  /** The type that a handler sends when it returns `returned`. Error responses are left out. */
  ofValue(returned: Value, handler: FunctionDeclaration): WireType {
    const place = placeOf({ context: handler, line: handler.line });
    const types = alternatives(returned).flatMap((option): WireType[] => {
      const sent = (option.kind === "opaque" && option.call && this.rule(option.call)) || option;
      if (sent === "error" || (sent !== "empty" && sent.kind === "literal" && sent.value === null)) return [];
      if (sent === "empty") return [EMPTY];
      const type = this.scan.types.ofValue(sent, place);
      // `new HashMap<>()` and the like say nothing of what is sent.
      const inner = withoutNull(type);
      return [
        inner.kind === "library" || (inner.kind === "map" && inner.of.kind === "unknown") || isEmptyObject(sent)
          ? UNKNOWN
          : type,
      ];
    });
    return unionOf(types);
  }
}
