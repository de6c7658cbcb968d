// What a handler's parameters take from the request.
import { fileOf, stringOf, summaryOf, type Annotation, type TypeRef, type Value } from "@x/syntax";
import {
  bodyOf,
  isKnown,
  mergeBodies,
  shape,
  type ShapeBody,
  type WireField,
  type WireType,
} from "../../dto/wire-type.js";
import type { DeclaredParameter, Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { mentions } from "../code.js";
import type { Part } from "../node/exchange/parts.js";
import { isLiteral, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import type { Action } from "./controllers.js";
import { decoratorsOf, findDecorator } from "./decorators.js";
import type { Enhancers } from "./enhancers.js";
import { refusesAbsence, validationOf, type Validation } from "./pipes.js";
import { documentedType } from "./swagger.js";

/** Reads a type that is written on the handler. */
export type Read = (ref: TypeRef | undefined) => WireType;

const PARTS = new Map<string, Part>([
  ["Body", "body"],
  ["Query", "query"],
  ["Param", "params"],
]);
/** The decorators that give something other than the body or the query. */
const READS_OTHER_PARTS = /^(Res(ponse)?|Headers|Ip|Session|HostParam|Next|UploadedFiles?)$/;

function allowsAbsence(pipe: Value): boolean {
  return (
    pipe.kind === "opaque" &&
    (pipe.name === "DefaultValuePipe" || isLiteral(propertyOf(pipe.call?.args[0], "optional"), true))
  );
}

/** Whether a decorator of the project's, such as `@CurrentUser()`, may read the body or the query. */
function readsParts({ project }: Scan, { declaration }: Action, { name }: Annotation): boolean {
  const found = project.resolve(name, declaration);
  const file =
    found?.kind === "variable" ? found.file : found?.kind === "function" ? fileOf(found.declaration) : undefined;
  return !file || mentions(summaryOf(file).names, /^(body|query)$/);
}

export function requestOf(scan: Scan, tracer: Tracer, action: Action, read: Read, enhancers: Enhancers): Signature {
  const { owner, declaration, decorators, place } = action;
  const parameters: DeclaredParameter[] = [];
  const parameterObjects: NonNullable<Signature["parameterObjects"]> = [];
  const bodyFields: WireField[] = [];
  const bodies: (Validation & { type: WireType })[] = [];
  let { rewritesRequests } = enhancers;
  let listsWholeQuery = true;
  // `@Req()` and the project's decorators can read any part of the request.
  let readsRequest = false;

  for (const parameter of declaration.parameters) {
    const marks = decoratorsOf(scan.constants, owner, parameter);
    if (marks.length === 0) readsRequest ||= parameter.annotations.some((mark) => readsParts(scan, action, mark));
    for (const { name, args } of marks) {
      const part = PARTS.get(name);
      readsRequest ||= !part && !READS_OTHER_PARTS.test(name);
      if (!part) continue;
      const field = stringOf(args()[0]);
      const pipes = args().slice(field === undefined ? 0 : 1);
      const type = read(parameter.type);
      const where = part === "query" ? "query" : "path";
      if (field !== undefined) {
        const optional =
          parameter.optional === true ||
          parameter.defaultValue !== undefined ||
          pipes.some(allowsAbsence) ||
          type.kind === "nullable";
        const required = refusesAbsence(pipes) && enhancers.pipes.every(({ kind }) => kind === "opaque");
        if (part === "body") bodyFields.push({ name: field, type, optional });
        else parameters.push({ name: field, in: where, type, optional, required });
        continue;
      }
      const validation = validationOf(scan, tracer, action, {
        part,
        ref: parameter.type,
        type,
        pipes: [...enhancers.pipes, ...pipes],
      });
      const checked = { ...validation, type: validation.type ?? type };
      rewritesRequests ||= validation.isRewritten === true;
      if (part === "query") listsWholeQuery &&= validation.dropsOtherKeys === true && !bodyOf(checked.type).open;
      if (part === "body") bodies.push(checked);
      else
        parameterObjects.push({ in: where, type: checked.type, checks: validation.isValidated ? ["validator"] : [] });
    }
  }
  const common = {
    parameters,
    parameterObjects,
    rewritesRequest: rewritesRequests,
    listsWholeQuery: listsWholeQuery && !readsRequest,
  };
  const [only] = bodies.length === 1 && bodyFields.length === 0 ? bodies : [];
  if (only && isKnown(only.type)) {
    const { isValidated, dropsOtherKeys, refusesOtherKeys } = only;
    const isPartial = !refusesOtherKeys && (!dropsOtherKeys || readsRequest);
    return {
      ...common,
      request: only.type,
      binding: { checks: isValidated ? ["validator"] : [], isPartial, refusesOtherKeys },
    };
  }
  // Each `@Body()` parameter takes its fields from the one body.
  const joined = (): ShapeBody =>
    mergeBodies([...bodies.map(({ type }) => bodyOf(type)), { fields: bodyFields, open: false }]);
  if (!only && bodies.length + bodyFields.length > 0)
    return { ...common, request: shape(place, joined), binding: { isPartial: true } };
  const documented = documentedType(scan, findDecorator(decorators, "ApiBody")?.args()[0]);
  return { ...common, request: isKnown(documented) ? documented : only?.type, binding: { isPartial: true } };
}
