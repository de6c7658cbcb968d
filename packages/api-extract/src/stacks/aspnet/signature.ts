import { lazy } from "@x/core/collections";
import {
  findArgument,
  simpleName,
  summaryOf,
  typeText,
  type FunctionDeclaration,
  type TypeRef,
  type Value,
} from "@x/syntax";
import { UNKNOWN, isKnown, type WireType } from "../../dto/wire-type.js";
import type { BodyBinding, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { filesWith } from "../call-sites.js";
import type { InheritedMethod } from "../method-hierarchy.js";
import { ReturnedTypes } from "../returned.js";
import { Binder, type Bindable, type Bound } from "./binding.js";
import type { Controller } from "./controllers.js";
import { serializerFor } from "./json/serializer.js";
import { actionResult, isSuccess } from "./results.js";
import { webSources } from "./startup.js";

function bindables(method: FunctionDeclaration, types: (TypeRef | undefined)[] = []): Bindable[] {
  return method.parameters.map(({ name, type, annotations, defaultValue }, index) => ({
    name,
    ref: types[index] ?? type,
    annotations,
    defaultValue,
    context: method,
  }));
}

type Response = Pick<Signature, "response" | "otherResponses">;

/** These leave it to the action, or to other code, to refuse a request that is not valid. */
const RELAXES_VALIDATION =
  /\b(SuppressModelStateInvalidFilter|SuppressImplicitRequiredAttributeForNonNullableReferenceTypes|DisableDataAnnotationsValidation|ModelValidatorProviders|IObjectModelValidator)\b/;

const SENDS_ANY = ["Ok", "StatusCode", "Created", "CreatedAtAction", "CreatedAtRoute", "Accepted", "Json"];

function writesResponse(handler: FunctionDeclaration): boolean {
  const { names } = summaryOf(handler);
  const writes = [...names].some((name) => /^(Write|Body|SendFile)/.test(name));
  return writes && (names.has("Response") || names.has("response"));
}

/** Whether a handler, or a method of its class that it calls, may look at the query itself. */
function readsQuery({ project }: Scan, handler: FunctionDeclaration): boolean {
  const { owner, parameters } = handler;
  const helpers = [...summaryOf(handler).calls].flatMap((name) => {
    const found = owner && !name.includes(".") ? project.memberOf(owner, name) : undefined;
    return found?.kind === "function" ? [found.declaration] : [];
  });
  const takesRequest = parameters.some(({ type }) => type && /^Http(Context|Request)$/.test(typeText(type)));
  return (
    takesRequest ||
    [handler, ...helpers].some((method) => ["Request", "HttpContext"].some((name) => summaryOf(method).names.has(name)))
  );
}

export class Signatures {
  private readonly binder: Binder;
  private readonly returned: ReturnedTypes;
  private readonly relaxesValidation = lazy(() =>
    filesWith(this.scan, webSources(this.scan), RELAXES_VALIDATION).some((file) =>
      [...summaryOf(file).names].some((name) => RELAXES_VALIDATION.test(name)),
    ),
  );

  constructor(private readonly scan: Scan) {
    this.binder = new Binder(scan);
    this.returned = new ReturnedTypes(scan, actionResult);
  }

  ofAction(
    { declaration, parameterTypes, returnType }: InheritedMethod,
    { isApi, declaration: controller }: Controller,
  ): Signature {
    const validates = isApi && !this.relaxesValidation();
    const rules = { objects: isApi ? "body" : "query", requiresValues: false, validates } as const;
    const bound = this.binder.bind(bindables(declaration, parameterTypes), rules);
    const response = this.response(declaration, returnType, () => this.returned.ofMethod(declaration));
    const { holdsFor } = serializerFor(this.scan, controller.file.path);
    return this.signature(
      declaration,
      bound,
      { checks: validates ? ["validator"] : [], parsesKinds: validates },
      response,
      holdsFor.controllers,
    );
  }

  /** `run` gives what the handler returns. `hasBody` is whether the HTTP method may have a body inferred. */
  ofHandler(handler: FunctionDeclaration, hasBody: boolean, run: () => Value): Signature {
    const bound = this.binder.bind(bindables(handler), {
      objects: hasBody ? "body" : "services",
      requiresValues: true,
    });
    const response = this.response(handler, handler.returnType, () => this.returned.ofValue(run(), handler));
    return this.signature(
      handler,
      bound,
      { parsesKinds: true },
      response,
      serializerFor(this.scan, handler.file.path).holdsFor.minimal,
    );
  }

  /** `isSpeltAsListed` is false where the DTOs were read with the options of the application's other kind of endpoint. */
  private signature(
    handler: FunctionDeclaration,
    bound: Bound,
    binding: BodyBinding,
    response: Response,
    isSpeltAsListed: boolean,
  ): Signature {
    return {
      request: bound.body,
      binding: {
        ...(isSpeltAsListed ? binding : { isPartial: true }),
        ignoresCase: true,
        isOptional: bound.isBodyOptional,
      },
      ...response,
      isResponseUncertain: !isSpeltAsListed,
      parameters: bound.parameters,
      listsWholeQuery: !bound.readsMore && !readsQuery(this.scan, handler),
    };
  }

  private response(handler: FunctionDeclaration, returnType: TypeRef | undefined, infer: () => WireType): Response {
    const declared = this.scan.types.read(returnType, handler);
    if (declared.kind === "empty" && writesResponse(handler)) return { response: UNKNOWN };
    if (declared.kind === "unknown") {
      const documented = this.documented(handler);
      return documented ? { response: documented, otherResponses: [infer()] } : { response: infer() };
    }
    // Nothing makes `Ok(value)` send the `T` of `ActionResult<T>`.
    const isUnchecked =
      returnType &&
      typeText(returnType).includes("ActionResult<") &&
      SENDS_ANY.some((name) => summaryOf(handler).calls.has(name));
    const returned = isUnchecked ? infer() : undefined;
    return { response: declared, otherResponses: isKnown(returned) ? [returned] : [] };
  }

  /** The type that `[ProducesResponseType]` and its like give for a success. */
  private documented(handler: FunctionDeclaration): WireType | undefined {
    for (const annotation of handler.annotations) {
      if (!/^(Produces(ResponseType)?|SwaggerResponse)$/.test(simpleName(annotation.name))) continue;
      const given = [findArgument(annotation, "Type"), ...annotation.args.map(({ value }) => value)];
      const ref =
        annotation.typeArgs[0] ?? given.flatMap((argument) => (argument?.kind === "type" ? [argument.type] : []))[0];
      const statuses = given.flatMap((argument) =>
        argument && argument.kind !== "type" ? [this.scan.constants.evaluate(argument, handler)] : [],
      );
      const fails = statuses.some(
        (status) => (status.kind !== "literal" || typeof status.value === "number") && isSuccess(status) === false,
      );
      if (ref && !fails) return this.scan.types.read(ref, handler);
    }
    return undefined;
  }
}
