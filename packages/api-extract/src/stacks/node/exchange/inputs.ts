// What one run of a handler reads of its request, be that Node's or the Fetch standard's.
import { alternatives, callChain, constant, opaque, stringOf } from "@x/syntax";
import type { Call, Evaluator, Opaque, Value } from "@x/syntax";
import type { TypeReader } from "../../../dto/reader.js";
import { isSchema } from "../../../dto/typescript/schema-builders.js";
import { isKnown, shape, unionOf, type WireType } from "../../../dto/wire-type.js";
import { placeOf, type Place } from "../../../routes/table.js";
import { lineageOf, propertyOf } from "../values.js";
import { PARTS, partsOf, type Exchange, type Part } from "./parts.js";

/** What is known of the request that a handler is run with. */
export interface Probe {
  method?: string;
  path?: string;
  /** The value of some of its keys. With `undefined`, it lacks them. */
  gives?: { part: Part; keys: readonly string[]; value: string | undefined };
  /** What it fails: each schema of a part, or express-validator's checks. */
  fails?: Part | "field checks";
}

const VALIDATES = /^((safeP|p)arse(Async)?|validate(Sync|Async)?)$/;
/** Members that are no fields. The evaluator handles these methods itself, so their calls are not seen. */
const BUILT_IN = /^(\d+|length|then|catch|finally|forEach|map|flatMap|reduce)$/;
const MAX_INPUT_DEPTH = 2;
const MAX_HOLDER_DEPTH = 3;

/** `body ?? {}` is a copy of `body` that shares its members. */
export function isSame(value: Value | undefined, original: Opaque): boolean {
  return value === original || (value?.kind === "opaque" && !!value.members && value.members === original.members);
}

/** The values, and all that they hold near enough to the top. What outlives the request holds nothing of it. */
export function contentsOf(values: readonly Value[], depth = MAX_HOLDER_DEPTH): Value[] {
  const found = new Set<Value>();
  const add = (value: Value | string, left: number): void => {
    if (typeof value === "string" || value.kind === "literal" || found.has(value)) return;
    found.add(value);
    if (value.kind === "choice") for (const option of value.options) add(option, left);
    else if (left === 0) return;
    else if (value.kind === "text") for (const part of value.parts) add(part, 0);
    else if (value.kind === "list") for (const item of value.items) add(item, left - 1);
    else if (value.kind === "object" && !value.instanceOf && !value.slots.isShared)
      for (const member of [...value.slots.known(), ...(value.spreads ?? [])]) add(member, left - 1);
  };
  for (const value of values) add(value, depth);
  return [...found];
}

export class Inputs {
  readonly request: Opaque;
  readonly body: Opaque;
  readonly query: Opaque;
  readonly params: Opaque;
  /** The parsed URL. */
  readonly url: Opaque;
  /** `request.url`. */
  readonly target: Value;
  /** Fields that the handler adds to the body before it validates it. */
  readonly supplied: string[] = [];
  /** Whether the body or the query is replaced, or given keys that cannot be named. */
  isRewritten = false;
  /** Whether a schema of the body also takes a request that has none. */
  isBodyOptional = false;
  /** What validating the parts gave. */
  private readonly results = new Set<Value>();
  private readonly searchParams: Opaque;
  /** Parts of which code that was not followed may read anything. */
  private readonly handedOn = new Set<Part>();
  /** Those of them that it was given directly, so that it may have changed them. */
  private readonly given = new Set<Part>();
  private readonly calledMembers = new Set<Value>();
  private readonly schemas = new Map<Part, WireType[]>();
  /** Parts that may have been changed before they were validated. */
  private readonly altered = new Set<Part>();
  /** A body that is a stream can be read only once, so a library that is given the request cannot read it too. */
  private isBodyConsumed = false;

  constructor(
    private readonly types: TypeReader,
    private readonly evaluator: Evaluator,
    private readonly probe: Probe,
  ) {
    this.request = this.tracked("request");
    this.body = this.tracked("body");
    this.query = this.tracked("query");
    this.params = this.tracked("params");
    this.url = this.tracked("url");
    this.searchParams = this.tracked("searchParams");
    const { request, body, query, params, url, searchParams } = this;
    this.target = probe.path === undefined ? this.tracked("url") : constant(probe.path);
    const method = probe.method === undefined ? opaque("method") : constant(probe.method);
    const pathname = probe.path === undefined ? opaque("pathname") : constant(probe.path);
    this.fill(request, { body, query, params, method, url: this.target, nextUrl: url });
    this.fill(url, { searchParams, query, pathname, search: searchParams });
    const { part = "body", keys = [], value } = probe.gives ?? {};
    for (const key of keys) this.fill(this[part], { [key]: constant(value) });
  }

  /** An unknown object with these members, such as a framework's context. */
  context(name: string, members: Readonly<Record<string, Value>>): Opaque {
    const context = this.tracked(name);
    this.fill(context, members);
    return context;
  }

  fill(target: Opaque, members: Readonly<Record<string, Value>>): void {
    for (const [name, value] of Object.entries(members)) target.members?.define(name, value);
  }

  /** Whether it is the request, one of its parts, or a member of one. */
  includes(value: Value): boolean {
    const { request, url, searchParams, body, query, params } = this;
    return (
      value === this.target ||
      [request, url, searchParams, body, query, params].some((input) => isSame(value, input)) ||
      (value.kind === "opaque" && [body, query, params, url].some((part) => isSame(value.parent, part)))
    );
  }

  /** A part, or with a key one member of it, as in `c.req.query("page")`. */
  read(part: Part, key?: Value): Value {
    if (!key) return this[part];
    const name = stringOf(key);
    if (name === undefined) this.handedOn.add(part);
    return name === undefined ? opaque() : this.evaluator.member(this[part], name);
  }

  /** Notes that a part is checked against a schema by one of its methods. Gives the result, if the probe fails the check. */
  validate(part: Part, schema: Value, method: string, place: Place, type?: WireType): Value | undefined {
    const chain = callChain(schema).map(({ name }) => name);
    if (chain.includes("catch") || this.given.has(part)) this.altered.add(part);
    this.isBodyOptional ||= part === "body" && chain.some((name) => /^(optional|nullish|default)$/.test(name));
    this.schemas.set(part, [...(this.schemas.get(part) ?? []), type ?? this.types.ofValue(schema, place)]);
    if (this.probe.fails !== part) return undefined;
    const error = opaque("error", { isTruthy: true });
    const isJoi = schema.kind === "opaque" && /joi|celebrate/.test(schema.module ?? "");
    if (!method.startsWith("safe") && !(method === "validate" && isJoi)) this.evaluator.raise();
    return this.evaluator.object({ success: constant(false), error, issues: error, value: opaque() });
  }

  /** Reads an assignment, as in `req.body.owner = req.user.id` and `req.body = camelCased(req.body)`. */
  onWrite(target: Value, name: string, value: Value): void {
    const { request, body, query } = this;
    const isPart = (given: Value): boolean => isSame(given, body) || isSame(given, query);
    if (isSame(target, request) && (name === "body" || name === "query")) {
      const isKept = (option: Value): boolean =>
        isPart(option) || lineageOf(option).some((step) => this.results.has(step));
      this.isRewritten ||= !alternatives(value).every(isKept);
    } else if (alternatives(target).some((option) => lineageOf(option).some(isPart))) {
      // What has been validated may be changed freely.
      if (this.schemas.size > 0) return;
      if (name !== "?" && isSame(target, body)) this.supplied.push(name);
      else this.isRewritten = true;
    } else if (target.kind !== "object" || target.slots.isShared || name === "?") this.handOn([value], false);
  }

  /** Reads a call that takes something from the request. Undefined for any other. */
  onCall(call: Call, result: Opaque): Value | undefined {
    const { receiver, name, args } = call;
    const [first] = args;
    this.calledMembers.add(call.callee);
    if (result.module === "express-validator" && this.probe.fails === "field checks") {
      if (name === "throw") this.evaluator.raise();
      if (result.path === "validationResult().isEmpty()") return constant(false);
    }
    if (isSame(receiver, this.request)) {
      if (name === "clone") return this.request;
      if (name !== "json" && name !== "text") return undefined;
      this.isBodyConsumed = true;
      return this.body;
    }
    if (isSame(receiver, this.searchParams)) {
      if (name === "get" || name === "getAll" || name === "has") return this.searchParameter(name, first ?? opaque());
      return name === "entries" ? receiver : undefined;
    }
    const given = first ? alternatives(first) : [];
    const isGiven = (input: Opaque): boolean => given.some((option) => isSame(option, input));
    if (result.path === "JSON.parse()" && isGiven(this.body)) return this.body;
    if (result.path === "Object.fromEntries()" && isGiven(this.searchParams)) return this.query;
    if (call.isNew && name === "URLSearchParams" && isGiven(this.searchParams)) return this.searchParams;
    if ((call.isNew && name === "URL") || (result.module === "url" && name === "parse"))
      return given.some((option) => this.isTarget(option)) ? this.url : result;
    return VALIDATES.test(name) ? this.onValidation(call, result) : undefined;
  }

  /** Code that is not followed is given these values, or with `mayChange` off only gets to read them. */
  handOn(values: readonly Value[], mayChange = true): void {
    for (const value of contentsOf(values)) {
      if (value.kind !== "opaque" || (!value.members && value !== this.target)) continue;
      const isRequest = isSame(value, this.request);
      for (const part of PARTS) if (mayChange && isSame(value, this[part])) this.given.add(part);
      if (isSame(value, this.body) || (isRequest && !this.isBodyConsumed)) this.handedOn.add("body");
      const inQuery = [this.query, this.searchParams, this.url].some((input) => isSame(value, input));
      if (isRequest || inQuery || value === this.target) this.handedOn.add("query");
    }
  }

  /** The schemas that the parts were checked against. `isEnforced` tells whether a request that fails them is refused. */
  validated(isEnforced: (part: Part) => boolean): Exchange[] {
    return [...this.schemas].map(([part, types]) => ({
      [part]: unionOf(types),
      isValidated: !this.altered.has(part) && isEnforced(part),
    }));
  }

  /** A type from a cast or from the parameter that the part is passed to, or else the members that were read. */
  typeOfPart(part: Part, place: Place, isOpen: boolean): WireType {
    return this.typeOf(this[part], place, isOpen);
  }

  /** Undefined when code that was not followed, or that names no key, may read any. */
  keysRead(part: Part): string[] | undefined {
    const sources = part === "query" ? [this.query, this.searchParams] : [this[part]];
    const isTakenWhole = this.handedOn.has(part) || sources.some(({ members }) => members?.isEnumerated);
    return isTakenWhole ? undefined : this.fieldsRead(this[part]).map(([name]) => name);
  }

  /** The members of a part, or of anything in one, that were read by name. */
  fieldsRead(value: Opaque): [string, Value][] {
    return (value.members?.keys() ?? []).flatMap((name): [string, Value][] => {
      const member = value.members?.get(name);
      const isMethod = member !== undefined && (this.calledMembers.has(member) || BUILT_IN.test(name));
      return member && !isMethod ? [[name, member]] : [];
    });
  }

  private tracked(name: string): Opaque {
    return opaque(name, { members: this.evaluator.object({}).slots });
  }

  /** `request.url`, alone or after an origin. */
  private isTarget(value: Value): boolean {
    const end = value.kind === "text" ? value.parts.at(-1) : value.kind === "literal" ? String(value.value) : value;
    if (typeof end === "string") return this.probe.path !== undefined && end.endsWith(this.probe.path);
    return end === this.target || (this.target.kind === "opaque" && isSame(end, this.target));
  }

  /** `schema.parse(body)`, or Valibot's `parse(schema, body)`. Undefined when what it is given is not the request's. */
  private onValidation(call: Call, result: Opaque): Value | undefined {
    const [schema, given] = call.receiver && isSchema(call.receiver) ? [call.receiver, ...call.args] : call.args;
    if (!schema || !given || !isSchema(schema)) return undefined;
    const place = placeOf(call);
    const outcomes = alternatives(given).flatMap((value) => {
      const spreads = value.kind === "object" ? (value.spreads ?? []) : [];
      const part = PARTS.find((name) => [value, ...spreads].some((source) => isSame(source, this[name])));
      if (part && value.kind === "object") {
        // In `{ ...body, ownerId }` the server supplies `ownerId`, and in `{ ...defaults, ...body }` it may supply any.
        if (part === "body" && spreads.length === 1) this.supplied.push(...value.slots.keys());
        else this.altered.add(part);
      }
      if (part) return [this.validate(part, schema, call.name, place)];
      if (!isSame(value, this.request) && !isSame(propertyOf(value, "body"), this.body)) return [];
      const parts = partsOf(this.types.ofValue(schema, place)) ?? {};
      return [
        undefined,
        ...PARTS.map((name) => parts[name] && this.validate(name, schema, call.name, place, parts[name])),
      ];
    });
    this.results.add(result);
    return outcomes.length > 0 ? (outcomes.find(Boolean) ?? result) : undefined;
  }

  /** `get`, `getAll` and `has` each have their own way to say that a parameter is not there. */
  private searchParameter(method: string, key: Value): Value {
    const value = this.read("query", key);
    if (value.kind !== "literal" || value.value !== undefined) return value;
    return method === "getAll" ? opaque() : constant(method === "has" ? false : null);
  }

  /** Only the top of a part is watched closely enough to be closed. */
  private typeOf(value: Value, place: Place, open: boolean, depth = 0): WireType {
    const declared = this.types.ofValue(value, place);
    const isVague = !isKnown(declared) || declared.kind === "map" || declared.kind === "library";
    if (value.kind !== "opaque" || !isVague || depth > MAX_INPUT_DEPTH) return declared;
    const fields = this.fieldsRead(value).map(([name, member]) => ({
      name,
      type: this.typeOf(member, place, true, depth + 1),
      optional: true,
    }));
    return fields.length > 0 ? shape(place, () => ({ fields, open })) : declared;
  }
}
