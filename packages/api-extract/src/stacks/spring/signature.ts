import { callChain, dottedName, findAnnotation, findArgument, simpleName } from "@x/syntax";
import type { Annotation, FunctionDeclaration, TypeRef } from "@x/syntax";
import { isRequired } from "./json/constraints.js";
import { INTEGER, STRING, UNKNOWN, listOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { BodyBinding, DeclaredParameter, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { dictionaryBody } from "../dictionary-body.js";
import { membersRead } from "../members-read.js";
import type { OverrideChain } from "../method-hierarchy.js";
import { ReturnedTypes, isVague, type ResultRule } from "../returned.js";
import { annotationType, firstMerged } from "./annotations.js";
import { Applications } from "./applications.js";
import type { Controller } from "./controllers.js";
import { mapperOf } from "./json/mapper.js";
import { requestType } from "./root-names.js";
import { rawSetting } from "./settings.js";

/** A handler's parameter, with the annotations of the methods that it overrides too. */
interface Argument {
  name: string;
  ref: TypeRef | undefined;
  annotations: Annotation[];
  method: FunctionDeclaration;
}

const NOT_IN_QUERY =
  /^(RequestHeader|CookieValue|RequestPart|MatrixVariable|(Request|Session)Attribute|AuthenticationPrincipal|CurrentSecurityContext|Value)$/;
/** Arguments that Spring supplies, and that give no access to the query. */
const SUPPLIED =
  /^(Principal|\w*Authentication\w*|Jwt|Locale|TimeZone|ZoneId|Model(Map)?|BindingResult|Errors|HttpSession|\w*Response|UriComponentsBuilder|RedirectAttributes)$/;
const RAW_REQUEST = /^(HttpServletRequest|(Native)?WebRequest)$/;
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

/** The constraints are only annotations until an implementation is on the class path. */
function hasValidator(scan: Scan, file: string): boolean {
  const modules = BuildModules.of(scan);
  return modules.all.some(
    (module) =>
      /spring-boot-starter-validation|hibernate-validator/.test(module.manifest) &&
      (modules.around(file).includes(module) || modules.runTogether(module.file, file)),
  );
}

const responseEntity: ResultRule = (call) => {
  const calls = [...callChain(call.receiver), call];
  const start = calls[0]?.callee;
  if (start?.kind !== "opaque" || !/^(ResponseEntity|HttpEntity)\b/.test(start.path)) return undefined;
  const args = calls.flatMap((link) => link.args);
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
      const annotations = chain.flatMap((link) => link.declaration.parameters[index]?.annotations ?? []);
      return { name, ref: parameterTypes[index], annotations, method };
    });
    const body = args.find((argument) => this.isBody(argument));
    const file = controller.declaration.file.path;
    const bound = args.filter((argument) => argument !== body).map((argument) => this.parameters(argument, methods));
    return {
      ...(body && this.request(body, args[args.indexOf(body) + 1], file)),
      ...this.response(controller, chain),
      parameters: bound.flatMap(({ parameters = [] }) => parameters),
      listsWholeQuery: bound.every(({ listsWholeQuery }) => listsWholeQuery),
    };
  }

  private request(body: Argument, next: Argument | undefined, file: string): Pick<Signature, "request" | "binding"> {
    const { name, ref, method } = body;
    const declared = requestType(this.scan, ref, method, file);
    const isMap = declared.kind === "map" && isVague(declared);
    const read = isMap ? dictionaryBody(method, (expression) => dottedName(expression) === name) : undefined;
    return {
      request: read?.type ?? declared,
      binding: { ...this.binding(body, next, file), demanded: read?.demanded },
    };
  }

  /** With a `BindingResult` after the body, the handler decides what a failed validation means. */
  private binding(body: Argument, next: Argument | undefined, file: string): BodyBinding {
    const validation = findAnnotation(body, "Valid", "Validated");
    const validates = validation?.args.length === 0 && !/^(BindingResult|Errors)$/.test(nameOf(next?.ref));
    const required = findArgument(findAnnotation(body, "RequestBody"), "required");
    const isList = withoutNull(this.scan.types.read(body.ref, body.method)).kind !== "shape";
    // A string takes the body's text, whatever that is.
    if (nameOf(body.ref) === "String" || nameOf(body.ref) === "byte") return {};
    return {
      parsesKinds: true,
      checks: validates && !isList && hasValidator(this.scan, file) ? ["validator"] : [],
      ignoresCase: mapperOf(this.scan, file).mayHave("ACCEPT_CASE_INSENSITIVE_PROPERTIES"),
      isOptional: required !== undefined || !findAnnotation(body, "RequestBody") || nameOf(body.ref) === "Optional",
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

  private response({ hierarchy }: Controller, chain: OverrideChain): Pick<Signature, "response"> {
    const [{ declaration, returnType, parameterTypes }] = chain;
    const owners = [...chain.map((link) => link.declaration), ...hierarchy];
    const sendsBody =
      firstMerged(this.scan.project, owners, /^(RestController|ResponseBody)$/) ??
      /^(Response|Http)Entity$/.test(nameOf(returnType));
    const declared = this.scan.types.read(returnType, declaration);
    // It names a view, or writes the response itself.
    if (
      !sendsBody ||
      (declared.kind === "empty" && parameterTypes.some((ref) => /Response$|^(OutputStream|Writer)$/.test(nameOf(ref))))
    )
      return { response: UNKNOWN };
    const returned = isVague(declared) ? this.returned.ofMethod(declaration) : undefined;
    return { response: returned && (declared.kind === "unknown" || returned.kind === "shape") ? returned : declared };
  }

  private parameters(
    argument: Argument,
    methods: readonly string[],
  ): Pick<Signature, "parameters" | "listsWholeQuery"> {
    const { project, types, constants } = this.scan;
    const { ref, method, annotations } = argument;
    const listed = (...parameters: DeclaredParameter[]) => ({ parameters, listsWholeQuery: true });
    if (isUpload(ref) || annotations.some(({ name }) => NOT_IN_QUERY.test(simpleName(name)))) return listed();
    // Settings may rename the parameters of paging.
    if (nameOf(ref) === "Pageable" || nameOf(ref) === "Sort")
      return {
        parameters: nameOf(ref) === "Sort" ? PAGING.slice(2) : PAGING,
        listsWholeQuery: !this.renamesPaging(method),
      };
    const type = types.read(ref, method);
    // An enum is converted by its Java name, or by a converter of the project's.
    const isConverted = [ref, ...(ref?.kind === "named" ? ref.args : [])].some(
      (part) => part && project.resolveType(part, method),
    );
    const binding = findAnnotation(argument, "PathVariable", "RequestParam");
    if (binding) {
      const given = findArgument(binding, "name", "value", 0);
      const name = constants.string(given, method);
      const required = findArgument(binding, "required");
      const optional =
        type.kind === "nullable" ||
        (required?.kind === "literal" && !required.value) ||
        !!findArgument(binding, "defaultValue");
      const where = binding.name.endsWith("PathVariable") ? "path" : "query";
      // A map takes every parameter.
      if (withoutNull(type).kind === "map") return { listsWholeQuery: where === "path" };
      const isNamed = !given || name !== undefined;
      // With a body, the parameter may be a field of a form.
      const isRequired =
        !optional &&
        isNamed &&
        (!required || required.kind === "literal") &&
        methods.every((verb) => /^(GET|DELETE)$/.test(verb)) &&
        methods.length > 0;
      return {
        parameters: [{ name: name || argument.name, in: where, type, optional, required: isRequired, isConverted }],
        listsWholeQuery: isNamed,
      };
    }
    if (RAW_REQUEST.test(nameOf(ref))) {
      const members = membersRead(project, method, argument.name);
      return {
        listsWholeQuery:
          members !== undefined && ![...members].some((name) => /^get(Parameter|QueryString)/.test(name)),
      };
    }
    // The project's own annotation, unless it is a constraint, asks for an argument resolver.
    const custom = annotations.flatMap((annotation) => annotationType(project, annotation, method) ?? []);
    if (custom.some((annotation) => !findAnnotation(annotation, "Constraint"))) return {};
    if (SUPPLIED.test(nameOf(ref)) && !(ref && project.resolveType(ref, method))) return listed();
    if (isSimple(type))
      return listed({ name: argument.name, in: "query", type, optional: !isRequired(argument, ref), isConverted });
    const mayBeForm = methods.join() !== "GET";
    return {
      parameters: this.modelAttribute(argument, type).map((field) => ({
        ...field,
        optional: field.optional || mayBeForm,
        isConverted: true,
      })),
    };
  }

  private renamesPaging({ file }: FunctionDeclaration): boolean {
    const keys = ["pageable.page-parameter", "pageable.size-parameter", "pageable.prefix", "sort.sort-parameter"];
    return Applications.of(this.scan)
      .running(file.path)
      .some((application) => keys.some((key) => rawSetting(application, `spring.data.web.${key}`) !== undefined));
  }

  /** Spring binds an object's fields from the query by their Java names, whatever Jackson calls them. */
  private modelAttribute({ ref, method }: Argument, type: WireType): DeclaredParameter[] {
    const { project, types } = this.scan;
    const declaration = ref && project.resolveType(ref, method);
    if (!declaration || type.kind !== "shape") return [];
    return project.ancestors(declaration).flatMap(({ declaration: owner }) =>
      owner.fields.flatMap((field): DeclaredParameter[] => {
        const fieldType = field.modifiers.includes("static") ? UNKNOWN : types.read(field.type, owner);
        return isSimple(fieldType)
          ? [{ name: field.name, in: "auto", type: fieldType, optional: !isRequired(field), holder: type }]
          : [];
      }),
    );
  }
}
