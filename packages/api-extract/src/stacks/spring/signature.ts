import { callChain, findAnnotation, findArgument, simpleName } from "@x/syntax";
import type { Annotation, FunctionDeclaration, TypeRef } from "@x/syntax";
import { isRequired } from "./json/constraints.js";
import { INTEGER, STRING, UNKNOWN, listOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { DeclaredParameter, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { OverrideChain } from "../method-hierarchy.js";
import { ReturnedTypes, type ResultRule } from "../returned.js";
import { annotationType, firstMerged } from "./annotations.js";
import type { Controller } from "./controllers.js";
import { requestType } from "./root-names.js";

/** A handler's parameter, with the annotations of the methods that it overrides too. */
interface Argument {
  name: string;
  ref: TypeRef | undefined;
  annotations: Annotation[];
  method: FunctionDeclaration;
}

const NOT_IN_QUERY =
  /^(RequestHeader|CookieValue|RequestPart|MatrixVariable|(Request|Session)Attribute|AuthenticationPrincipal|CurrentSecurityContext|Value)$/;
const PAGING: DeclaredParameter[] = [
  { name: "page", in: "query", type: INTEGER, optional: true },
  { name: "size", in: "query", type: INTEGER, optional: true },
  { name: "sort", in: "query", type: listOf(STRING), optional: true },
];

const nameOf = (ref: TypeRef | undefined): string =>
  ref?.kind === "array" ? nameOf(ref.element) : ref?.kind === "named" ? simpleName(ref.name) : "";
const isUpload = (ref: TypeRef | undefined): boolean =>
  /^(MultipartFile|FilePart|Part)$/.test(nameOf(ref)) || (ref?.kind === "named" && ref.args.some(isUpload));

function isSimple(type: WireType): boolean {
  return type.kind === "list" || type.kind === "nullable" ? isSimple(type.of) : type.kind === "scalar";
}

const responseEntity: ResultRule = (call) => {
  const calls = [...callChain(call.receiver), call];
  const start = calls[0]?.callee;
  if (start?.kind !== "opaque" || !/^(ResponseEntity|HttpEntity)\b/.test(start.path)) return undefined;
  const args = calls.flatMap((own) => own.args);
  const isStatus = (value: (typeof args)[number]): boolean =>
    value.kind === "opaque" && value.path.startsWith("HttpStatus.");
  const status = args.find(isStatus) ?? calls.find(({ name }) => name === "status")?.args[0];
  const isFailure =
    status?.kind === "literal"
      ? Number(status.value) >= 300
      : status?.kind === "opaque" &&
        isStatus(status) &&
        !/^(OK|CREATED|ACCEPTED|NO_CONTENT|PARTIAL_CONTENT)$/.test(status.name);
  if (isFailure || calls.some(({ name }) => /^(badRequest|notFound|internalServerError|unprocessable\w+)$/.test(name)))
    return "error";
  const [body] = call.args;
  return call.name === "build" || !body || isStatus(body) ? "empty" : body;
};

export class Signatures {
  private readonly returned: ReturnedTypes;

  constructor(private readonly scan: Scan) {
    this.returned = new ReturnedTypes(scan, responseEntity);
  }

  of(controller: Controller, chain: OverrideChain, methods: readonly string[]): Signature {
    const [{ declaration: method, parameterTypes }] = chain;
    const args = method.parameters.map(({ name }, index): Argument => {
      const annotations = chain.flatMap((own) => own.declaration.parameters[index]?.annotations ?? []);
      return { name, ref: parameterTypes[index], annotations, method };
    });
    const body = args.find((own) => this.isBody(own));
    return {
      request: body && requestType(this.scan, body.ref, method, controller.declaration.file.path),
      response: this.response(controller, chain),
      parameters: args.filter((own) => own !== body).flatMap((own) => this.parameters(own, methods)),
    };
  }

  /** OpenAPI's annotations have a `@RequestBody` too, which binds nothing. */
  private isBody({ ref, annotations, method }: Argument): boolean {
    const isDocumentation = (name: string): boolean =>
      name.startsWith("io.swagger") ||
      method.file.imports.some(({ local, module }) => local === name && module.startsWith("io.swagger"));
    return (
      /^(Http|Request)Entity$/.test(nameOf(ref)) ||
      annotations.some(({ name }) => simpleName(name) === "RequestBody" && !isDocumentation(name))
    );
  }

  private response({ hierarchy }: Controller, chain: OverrideChain): WireType {
    const [{ declaration, returnType, parameterTypes }] = chain;
    const owners = [...chain.map((own) => own.declaration), ...hierarchy];
    const sendsBody =
      firstMerged(this.scan.project, owners, /^(RestController|ResponseBody)$/) ??
      /^(Response|Http)Entity$/.test(nameOf(returnType));
    const declared = this.scan.types.read(returnType, declaration);
    // It names a view, or writes the response itself.
    if (
      !sendsBody ||
      (declared.kind === "empty" && parameterTypes.some((ref) => /Response$|^(OutputStream|Writer)$/.test(nameOf(ref))))
    )
      return UNKNOWN;
    return declared.kind === "unknown" ? this.returned.ofMethod(declaration) : declared;
  }

  private parameters(argument: Argument, methods: readonly string[]): DeclaredParameter[] {
    const { project, types, constants } = this.scan;
    const { ref, method, annotations } = argument;
    if (isUpload(ref) || annotations.some(({ name }) => NOT_IN_QUERY.test(simpleName(name)))) return [];
    if (nameOf(ref) === "Pageable" || nameOf(ref) === "Sort") return nameOf(ref) === "Sort" ? PAGING.slice(2) : PAGING;
    const type = types.read(ref, method);
    const binding = findAnnotation(argument, "PathVariable", "RequestParam");
    if (binding) {
      const name = constants.string(findArgument(binding, "name", "value", 0), method) || argument.name;
      const required = findArgument(binding, "required");
      const optional =
        type.kind === "nullable" ||
        (required?.kind === "literal" && !required.value) ||
        !!findArgument(binding, "defaultValue");
      // A map takes every parameter.
      return withoutNull(type).kind === "map"
        ? []
        : [{ name, in: binding.name.endsWith("PathVariable") ? "path" : "query", type, optional }];
    }
    // The project's own annotation, unless it is a constraint, asks for an argument resolver.
    const custom = annotations.flatMap((own) => annotationType(project, own, method) ?? []);
    if (custom.some((own) => !findAnnotation(own, "Constraint"))) return [];
    if (isSimple(type) && !/^(Locale|TimeZone|ZoneId)$/.test(nameOf(ref)))
      return [{ name: argument.name, in: "query", type, optional: !isRequired(argument, ref) }];
    const mayBeForm = methods.join() !== "GET";
    return this.modelAttribute(argument, type).map((own) => ({ ...own, optional: own.optional || mayBeForm }));
  }

  /** Spring binds an object's fields from the query by their Java names, whatever Jackson calls them. */
  private modelAttribute({ ref, method }: Argument, type: WireType): DeclaredParameter[] {
    const { project, types } = this.scan;
    const declaration = ref && project.resolveType(ref, method);
    if (!declaration || type.kind !== "shape") return [];
    return project.ancestors(declaration).flatMap(({ declaration: owner }) =>
      owner.fields.flatMap((field): DeclaredParameter[] => {
        const own = field.modifiers.includes("static") ? UNKNOWN : types.read(field.type, owner);
        return isSimple(own)
          ? [{ name: field.name, in: "auto", type: own, optional: !isRequired(field), holder: type }]
          : [];
      }),
    );
  }
}
