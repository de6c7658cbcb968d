// Turns served routes and their signatures into operations and shapes.
import { memoize } from "@x/core/collections";
import { DtoCollector, pascalCase } from "./dto/collect.js";
import { Views, refusesOtherKeys, type Side } from "./dto/views.js";
import { bodyOf, unionOf, withoutNull, type WireType } from "./dto/wire-type.js";
import type { ApiFacts, Binding, DataType, Operation, ParameterFact } from "./facts.js";
import { distinctOperations, isFallback, type ServedOperation } from "./routes/distinct.js";
import type { ServedRoute } from "./routes/resolve.js";
import type { DeclaredParameter, Signature } from "./routes/signature.js";
import type { Route, Router } from "./routes/table.js";
import { pathParameters } from "./routes/template.js";

/** An operation whose types the collector has. */
interface Collected extends ServedOperation {
  signature: Signature;
  /** What the middleware on its way reads and does. */
  shared: Signature[];
  request: WireType | undefined;
  response: WireType | undefined;
  parameters: DeclaredParameter[];
}

function declaredParameters({ parameters = [], parameterObjects = [] }: Signature): DeclaredParameter[] {
  const spread = parameterObjects.flatMap(({ type, checks = [], in: where }) => {
    const { fields, open } = bodyOf(type);
    return fields.map(({ requiredBy, ...field }): DeclaredParameter => {
      const required = !open && requiredBy !== undefined && checks.includes(requiredBy);
      return {
        ...field,
        in: where,
        required,
        checks: open || field.stopsValidation || field.isConverted ? [] : checks,
      };
    });
  });
  return [...parameters, ...spread];
}

/** Hands the types of an operation to the collector. Those with no name are named after its method and path. */
function collect(operation: ServedOperation, signature: Signature, shared: Signature[], dtos: DtoCollector): Collected {
  const words = operation.path.replace(/\{\?[^}]*\}/g, "").replaceAll("{", " by ");
  const name = pascalCase(`${operation.method.toLowerCase()} ${words}`);
  const request = signature.request && dtos.add(signature.request, `${name}Request`);
  const response = signature.response && dtos.add(signature.response, `${name}Response`);
  const parameters = [signature, ...shared].flatMap(declaredParameters);
  for (const { holder } of parameters) if (holder) dtos.add(holder, name);
  for (const { type } of signature.parameterObjects ?? []) {
    const object = withoutNull(type);
    if (object.kind === "shape" && object.name !== undefined) dtos.add(object, name);
  }
  for (const parameter of parameters) {
    const { type } = parameter;
    if (type && withoutNull(type).kind !== "library") dtos.add(type, name + pascalCase(parameter.name));
  }
  return { ...operation, signature, shared, request, response, parameters };
}

/** Whether code that was not read may change a request, or another handler may take it. */
function isUnsettled({ traits, hasRival, signature, shared }: Collected): boolean {
  return hasRival || traits.rewritesRequests === true || [signature, ...shared].some((step) => step.rewritesRequest);
}

function requestSide(operation: Collected): Extract<Side, { of: "request" }> {
  const {
    checks = [],
    parsesKinds = false,
    isPartial = false,
    supplied = [],
    demanded,
  } = operation.signature.binding ?? {};
  if (isUnsettled(operation)) return { of: "request", checks: [], parsesKinds: false, isPartial: true, supplied: [] };
  const isShared = operation.shared.some(({ request, binding }) => request !== undefined || binding?.isPartial);
  return { of: "request", checks, parsesKinds, isPartial: isPartial || isShared, supplied, demanded };
}

function responseOf({ signature, shared, traits, hasRival, response }: Collected, views: Views): DataType {
  const others = signature.otherResponses ?? [];
  const isRewritten = traits.rewritesResponses === true || shared.some((middleware) => middleware.isResponseUncertain);
  const sent = response && unionOf([response, ...others]);
  const isUncertain =
    isRewritten ||
    hasRival ||
    signature.isResponseUncertain === true ||
    (others.length > 0 && !hasFieldsOf(response, sent));
  const view = views.of(response, { of: "response", isUncertain, isFiltered: signature.isResponseFiltered });
  // An envelope makes an object of a list, too.
  return isUncertain && view.kind !== "object" && view.kind !== "unknown"
    ? { kind: "union", types: [view, { kind: "unknown" }] }
    : view;
}

/** Whether all that may be sent is covered by the usual response, which is so when the others add no field. */
function hasFieldsOf(usual: WireType | undefined, sent: WireType | undefined): boolean {
  if (!usual || !sent) return false;
  const [first, second] = [withoutNull(usual), withoutNull(sent)];
  if (first.kind === "list" && second.kind === "list") return hasFieldsOf(first.of, second.of);
  if (first === second) return true;
  const names = new Set(bodyOf(first).fields.map(({ name }) => name));
  const { fields, open } = bodyOf(second);
  return !open && fields.every(({ name }) => names.has(name));
}

function parametersOf(operation: Collected, dtos: DtoCollector, views: Views): ParameterFact[] {
  const { template, longest, parameters } = operation;
  const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
  const isInPath = ({ name, in: where }: DeclaredParameter): boolean =>
    where === "path" || (where === "auto" && pathParameters(longest).some((inPath) => isSame(inPath.name, name)));
  const typesOf = (parameter: DeclaredParameter | undefined): Pick<ParameterFact, "type" | "declared"> => {
    const checks = isUnsettled(operation) ? [] : (parameter?.checks ?? []);
    const side: Side = {
      of: "request",
      checks,
      parsesKinds: checks.includes("parser"),
      isPartial: false,
      supplied: [],
    };
    return {
      type: views.of(parameter?.isConverted ? undefined : parameter?.type, side),
      declared: dtos.declared(parameter?.type),
    };
  };
  const path = pathParameters(template).map(({ name, rest }): ParameterFact => {
    const parameter = parameters.find((declared) => isInPath(declared) && isSame(declared.name, name));
    return { name, in: "path", ...typesOf(parameter), optional: false, ...(rest && { rest }) };
  });
  const query = parameters
    .filter((parameter) => !isInPath(parameter))
    .filter((parameter, index, all) => all.findIndex(({ name }) => name === parameter.name) === index)
    .map((parameter): ParameterFact => {
      const { name, optional = false, aliases = [] } = parameter;
      // Under a prefix that is not known, it may be a parameter of the path.
      const isRequired =
        parameter.required === true && !isUnsettled(operation) && !(operation.incomplete && parameter.in === "auto");
      return {
        name,
        in: "query",
        ...typesOf(parameter),
        optional,
        ...(aliases.length > 0 && { aliases }),
        ...(isRequired && { required: true }),
      };
    });
  return [...path, ...query];
}

function bindingOf(operation: Collected): Binding {
  const { signature, shared, request } = operation;
  const { binding = {} } = signature;
  const { checks, parsesKinds, isPartial } = requestSide(operation);
  const isChecked = parsesKinds || checks.length > 0;
  const refusesUnknown = binding.refusesOtherKeys === true || (request !== undefined && refusesOtherKeys(request));
  const checksQuery = !request && operation.parameters.some((parameter) => (parameter.checks?.length ?? 0) > 0);
  const isQueryClosed = [signature, ...shared].every(({ listsWholeQuery }) => listsWholeQuery === true);
  return {
    ...(binding.ignoresCase && { ignoresCase: true }),
    ...(refusesUnknown && isChecked && !isPartial && { refusesUnknown: true }),
    ...((isChecked || (checksQuery && !isUnsettled(operation))) && { validates: true }),
    ...(binding.isOptional && { optionalBody: true }),
    ...(isQueryClosed && !isUnsettled(operation) && { closedQuery: true }),
  };
}

const formOf = (template: string, endsInSlash: boolean | undefined): string =>
  `${template.replace(/\{[^}]*\}/g, "{}")} ${endsInSlash}`;

/** `forms` has every path, with whether it is written with a slash at the end. */
function trailingSlashOf(
  { traits, endsInSlash: declared, template }: Collected,
  forms: ReadonlySet<string>,
): Operation["trailingSlash"] {
  const { trailingSlash: rule = "ignored" } = traits;
  if (rule === "ignored" || declared === undefined || template === "/" || /\{\*[^/]*$/.test(template)) return undefined;
  // A path that another method has is answered with 405, and not redirected.
  if (rule === "redirected")
    return { declared, otherForm: forms.has(formOf(template, !declared)) ? "refused" : "redirected" };
  if (rule === "counts" || !declared) return { declared, otherForm: "refused" };
  return rule === "added-for-get" ? { declared, otherForm: "redirected-get" } : undefined;
}

interface Context {
  /** Types to list although no endpoint names them. */
  extraTypes: readonly WireType[];
  appOf(router: Router): string;
  step(done: number, total: number): Promise<void>;
}

/** Describes each served route, and gathers the DTOs that they reach. */
export async function describeOperations(
  routes: readonly ServedRoute[],
  context: Context,
): Promise<Pick<ApiFacts, "operations" | "shapes" | "dtos">> {
  const dtos = new DtoCollector();
  const signatureOf = memoize((route: Route): Signature => route.signature?.() ?? {});
  const readMiddleware = memoize((read: () => Signature) => read());
  const served = distinctOperations(routes);
  const collected: Collected[] = [];
  for (const operation of served) {
    await context.step(collected.length + 1, served.length);
    const shared = (operation.traits.middleware ?? []).map((read) => readMiddleware(read));
    collected.push(collect(operation, signatureOf(operation.route), shared, dtos));
  }
  dtos.addUnreached(context.extraTypes);

  const views = new Views(dtos);
  const forms = new Set(
    collected.flatMap(({ traits, template, endsInSlash }) =>
      traits.trailingSlash === "redirected" ? formOf(template, endsInSlash) : [],
    ),
  );
  const operations = collected.map((operation): Operation => {
    const { route, method, path, framework, incomplete, request, response } = operation;
    const trailingSlash = trailingSlashOf(operation, forms);
    return {
      method,
      path,
      place: route.place,
      ...(route.handler && { handler: route.handler }),
      ...(route.name && { name: route.name }),
      framework,
      app: context.appOf(operation.outermost),
      response: responseOf(operation, views),
      request: views.of(request, requestSide(operation)),
      parameters: parametersOf(operation, dtos, views),
      declared: { request: dtos.declared(request), response: dtos.declared(response) },
      binding: bindingOf(operation),
      ...(operation.traits.pathsIgnoreCase && { ignoresCase: true }),
      ...(trailingSlash && { trailingSlash }),
      ...(incomplete && { incomplete }),
      ...(isFallback(operation) && { fallback: true }),
      ...(route.isAlias && { isAlias: true }),
      ...(route.droppedPrefix && { droppedPrefix: route.droppedPrefix }),
    };
  });
  const declared = dtos.shapes();
  // One that no request or response has is listed as it is declared.
  return { operations, shapes: new Map([...declared, ...views.shapes]), dtos: declared };
}
