import { findArgument, simpleName, type FunctionDeclaration, type TypeRef, type Value } from "@x/syntax";
import { UNKNOWN, type WireType } from "../../dto/wire-type.js";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { InheritedMethod } from "../method-hierarchy.js";
import { ReturnedTypes } from "../returned.js";
import { Binder, type Bindable } from "./binding.js";
import { actionResult, isSuccess } from "./results.js";

function bindables(method: FunctionDeclaration, types: (TypeRef | undefined)[] = []): Bindable[] {
  return method.parameters.map(({ name, type, annotations, defaultValue }, index) => ({
    name,
    ref: types[index] ?? type,
    annotations,
    defaultValue,
    context: method,
  }));
}

const writesResponse = ({ text }: FunctionDeclaration): boolean => /\b[rR]esponse\.(Write|Body|SendFile)/.test(text);

export class Signatures {
  private readonly binder: Binder;
  private readonly returned: ReturnedTypes;

  constructor(private readonly scan: Scan) {
    this.binder = new Binder(scan);
    this.returned = new ReturnedTypes(scan, actionResult);
  }

  ofAction({ declaration, parameterTypes, returnType }: InheritedMethod, isApi: boolean): Signature {
    const rules = { objects: isApi ? "body" : "query", requiresValues: false } as const;
    const { body, parameters } = this.binder.bind(bindables(declaration, parameterTypes), rules);
    const response = this.response(declaration, returnType, () => this.returned.ofMethod(declaration));
    return { request: body, response, parameters };
  }

  /** `run` gives what the handler returns. `hasBody` is whether the HTTP method may have a body inferred. */
  ofHandler(handler: FunctionDeclaration, hasBody: boolean, run: () => Value): Signature {
    const { body, parameters } = this.binder.bind(bindables(handler), {
      objects: hasBody ? "body" : "services",
      requiresValues: true,
    });
    const response = this.response(handler, handler.returnType, () => this.returned.ofValue(run(), handler));
    return { request: body, response, parameters };
  }

  private response(handler: FunctionDeclaration, returnType: TypeRef | undefined, infer: () => WireType): WireType {
    const declared = this.scan.types.read(returnType, handler);
    if (declared.kind === "empty" && writesResponse(handler)) return UNKNOWN;
    return declared.kind === "unknown" ? (this.documented(handler) ?? infer()) : declared;
  }

  /** The type that `[ProducesResponseType]` and its like give for a success. */
  private documented(handler: FunctionDeclaration): WireType | undefined {
    for (const annotation of handler.annotations) {
      if (!/^(Produces(ResponseType)?|SwaggerResponse)$/.test(simpleName(annotation.name))) continue;
      const given = [findArgument(annotation, "Type"), ...annotation.args.map(({ value }) => value)];
      const ref = annotation.typeArgs[0] ?? given.flatMap((own) => (own?.kind === "type" ? [own.type] : []))[0];
      const statuses = given.flatMap((own) =>
        own && own.kind !== "type" ? [this.scan.constants.evaluate(own, handler)] : [],
      );
      const fails = statuses.some(
        (status) => (status.kind !== "literal" || typeof status.value === "number") && isSuccess(status) === false,
      );
      if (ref && !fails) return this.scan.types.read(ref, handler);
    }
    return undefined;
  }
}
