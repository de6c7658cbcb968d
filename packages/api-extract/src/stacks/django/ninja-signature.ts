// What a django-ninja operation takes and sends. Its schemas are Pydantic models.
import { dottedName, findAnnotation, findArgument, simpleName } from "@x/syntax";
import type { Call, Expression, FunctionDeclaration, Parameter, Value } from "@x/syntax";
import { typeOfExpression } from "../../dto/python/annotations.js";
import { asInput } from "../../dto/python/input.js";
import { EMPTY, shape, unionOf, withoutNull, type Check, type WireField, type WireType } from "../../dto/wire-type.js";
import type { Signature } from "../../routes/signature.js";
import { placeOf } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { membersRead } from "../members-read.js";
import { bypassesModel } from "../python/bypass.js";
import { returnedType } from "../python/returned.js";
import { isResultWrapped } from "../python/wrappers.js";
import type { Site } from "./site.js";

const MARKERS = new Set(["Query", "Path", "Body", "Form", "File", "Header", "Cookie"]);
/** Pydantic validates every input before the handler runs. */
const CHECKS: Check[] = ["validator"];

interface Input extends WireField {
  /** One of the markers, or `auto` for the path or else the query. */
  source: string;
}

/** A marker is written as `filters: Query[Filters]` or as `filters: Filters = Query(...)`. */
function inputOf(scan: Scan, { name, type: ref, defaultValue }: Parameter, owner: FunctionDeclaration): Input {
  const wrapper = ref?.kind === "named" && MARKERS.has(simpleName(ref.name)) ? ref : undefined;
  const called = defaultValue?.kind === "call" ? simpleName(dottedName(defaultValue.callee) ?? "") : "";
  const marker = defaultValue?.kind === "call" && MARKERS.has(called) ? defaultValue : undefined;
  const type = scan.types.read(wrapper ? wrapper.args[0] : ref, owner);
  const inner = withoutNull(type);
  const implied = inner.kind === "shape" || inner.kind === "list" ? "Body" : inner.kind === "library" ? "File" : "auto";
  const fallback = marker ? findArgument(marker, "default", 0) : defaultValue;
  return {
    name: scan.constants.string(findArgument(marker, "alias"), owner) ?? name,
    type,
    // `...` is the default that means required.
    optional: fallback !== undefined && fallback.kind !== "other",
    source: marker ? called : wrapper ? simpleName(wrapper.name) : implied,
  };
}

/** `response=Pet`, or the successes of `response={200: Pet, 404: Error}`. */
function responseOf({ types }: Scan, { node, context }: Call): WireType | undefined {
  const read = (written: Expression): WireType =>
    written.kind === "literal" && written.value === null ? EMPTY : types.read(typeOfExpression(written), context);
  const response = findArgument(node, "response");
  if (response?.kind !== "object") return response && read(response);
  const isFailure = (key: string | Expression | undefined): boolean =>
    typeof key === "object" &&
    (key.kind === "literal" ? Number(key.value) >= 300 : /[345]xx$/.test(dottedName(key) ?? ""));
  return unionOf(response.properties.filter(({ key }) => !isFailure(key)).map(({ value }) => read(value)));
}

export function ninjaSignature(
  { scan, evaluator }: Site,
  route: Call,
  view: Value | undefined,
  isPaginated: boolean,
): Signature {
  if (view?.kind !== "function") return {};
  const handler = view.declaration;
  const run = (): Value => evaluator.serving(() => evaluator.afresh(() => evaluator.call(view)));
  const declared = responseOf(scan, route);
  const inputs = handler.parameters
    .slice(1)
    .filter(({ rest }) => !rest)
    .map((parameter) => inputOf(scan, parameter, handler));
  const bodies = inputs.filter(({ source }) => source === "Body");
  const isMultipart = inputs.some(({ source }) => source === "File" || source === "Form");
  const [only, second] = isMultipart ? [] : bodies;
  const request = second ? shape(placeOf(route), () => ({ fields: bodies, open: false })) : only?.type;
  const named = inputs.flatMap(({ source, ...input }) =>
    source === "auto"
      ? { ...input, in: "auto" as const }
      : source === "Query"
        ? { ...input, in: "query" as const }
        : source === "Path"
          ? { ...input, in: "path" as const }
          : [],
  );
  const isSchema = ({ type }: WireField): boolean => withoutNull(type).kind === "shape";
  const members = membersRead(scan.project, handler, handler.parameters[0]?.name ?? "");
  const isWrapped = isPaginated || findAnnotation(handler, "paginate") !== undefined;
  return {
    request: request && asInput(scan, withoutNull(request)),
    binding: { checks: CHECKS, isOptional: only?.optional },
    // A paginator wraps the list in an object that its class decides.
    response: isWrapped ? undefined : (declared ?? returnedType(scan, run(), view)),
    isResponseUncertain: declared ? bypassesModel(scan, handler) : isResultWrapped(scan, handler),
    listsWholeQuery: !isWrapped && handler.annotations.length === 1 && members !== undefined && !members.has("GET"),
    parameters: named
      .filter((input) => !isSchema(input))
      .map((input) => ({ ...input, required: !input.optional, checks: CHECKS })),
    parameterObjects: named
      .filter(isSchema)
      .map((input) => ({ in: input.in, type: asInput(scan, input.type), checks: CHECKS })),
  };
}
