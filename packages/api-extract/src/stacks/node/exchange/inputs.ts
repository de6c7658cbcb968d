// What one run of a handler reads of its request, be that Node's or the Fetch standard's.
import { alternatives, constant, opaque, stringOf } from "@x/syntax";
import type { Call, Evaluator, Opaque, Value } from "@x/syntax";
import type { TypeReader } from "../../../dto/reader.js";
import { isSchema } from "../../../dto/typescript/schema-builders.js";
import { bodyOf, isKnown, shape, unionOf, type WireType } from "../../../dto/wire-type.js";
import { placeOf, type Place } from "../../../routes/table.js";
import { propertyOf } from "../values.js";
import { PARTS, partsOf, type Exchange, type Part } from "./parts.js";

/** What is known of the request that a handler is run with. */
export interface Probe {
  method?: string;
  path?: string;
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

/** A value, and all that it holds, near enough to the top. */
export function contentsOf(value: Value, depth = MAX_HOLDER_DEPTH): Value[] {
  return alternatives(value).flatMap((option) => {
    if (depth === 0) return [option];
    if (option.kind === "text") return option.parts.filter((part) => typeof part !== "string");
    const held =
      option.kind === "list"
        ? option.items
        : option.kind === "object" && !option.instanceOf
          ? [...option.slots.known(), ...(option.spreads ?? [])]
          : [];
    return [option, ...held.flatMap((inner) => contentsOf(inner, depth - 1))];
  });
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
  private readonly searchParams: Opaque;
  /** Parts of which code that was not followed may read anything. */
  private readonly handedOn = new Set<Part>();
  private readonly calledMembers = new Set<Value>();
  private readonly schemas = new Map<Part, WireType[]>();
  /** Parts that were looked into before they were validated, as when an `action` chooses the schema. */
  private readonly inspected = new Set<Part>();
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

  /** Notes that a part must fit a schema. `isAsSent` is false when the handler has changed it first. */
  validate(part: Part, type: WireType, isAsSent = true): void {
    if (!isAsSent || (this.fieldsRead(this[part]).length > 0 && !this.schemas.has(part))) this.inspected.add(part);
    this.schemas.set(part, [...(this.schemas.get(part) ?? []), type]);
  }

  /** Reads a call that takes something from the request. Undefined for any other. */
  onCall(call: Call, result: Opaque): Value | undefined {
    const { receiver, name, args } = call;
    const [first] = args;
    this.calledMembers.add(call.callee);
    if (isSame(receiver, this.request)) {
      if (name === "clone") return this.request;
      if (name !== "json" && name !== "text") return undefined;
      this.isBodyConsumed = true;
      return this.body;
    }
    if (isSame(receiver, this.searchParams)) {
      if (name === "get" || name === "getAll" || name === "has") return this.read("query", first ?? opaque());
      return name === "entries" ? receiver : undefined;
    }
    const given = first ? alternatives(first) : [];
    const isGiven = (input: Opaque): boolean => given.some((option) => isSame(option, input));
    if (result.path === "JSON.parse()" && isGiven(this.body)) return this.body;
    if (result.path === "Object.fromEntries()" && isGiven(this.searchParams)) return this.query;
    if (call.isNew && name === "URLSearchParams" && isGiven(this.searchParams)) return this.searchParams;
    if ((call.isNew && name === "URL") || (result.module === "url" && name === "parse"))
      return given.some((option) => this.isTarget(option)) ? this.url : result;
    return VALIDATES.test(name) && this.onValidation(call) ? result : undefined;
  }

  /** Code that is not followed is given these values. */
  handOn(values: readonly Value[]): void {
    for (const value of values.flatMap((held) => contentsOf(held))) {
      if (value.kind !== "opaque") continue;
      const isRequest = isSame(value, this.request);
      if (isSame(value, this.body) || (isRequest && !this.isBodyConsumed)) this.handedOn.add("body");
      const inQuery = [this.query, this.searchParams, this.url].some((input) => isSame(value, input));
      if (isRequest || inQuery || value === this.target) this.handedOn.add("query");
    }
  }

  /** The schemas that the parts were checked against. */
  validated(): Exchange[] {
    return [...this.schemas].map(([part, types]) => {
      const type = unionOf(types);
      const known = new Set(bodyOf(type).fields.map(({ name }) => name));
      // A handler that reads more than its schema has, or looks before it validates, may not validate every request.
      const isAlways = !this.inspected.has(part) && this.fieldsRead(this[part]).every(([name]) => known.has(name));
      return { [part]: type, isValidated: isAlways };
    });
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

  private tracked(name: string): Opaque {
    return opaque(name, { members: this.evaluator.object({}).slots });
  }

  /** `request.url`, alone or after an origin. */
  private isTarget(value: Value): boolean {
    const end = value.kind === "text" ? value.parts.at(-1) : value.kind === "literal" ? String(value.value) : value;
    if (typeof end === "string") return this.probe.path !== undefined && end.endsWith(this.probe.path);
    return end === this.target || (this.target.kind === "opaque" && isSame(end, this.target));
  }

  /** `schema.parse(body)`, or Valibot's `parse(schema, body)`. */
  private onValidation(call: Call): boolean {
    const [schema, given] = call.receiver && isSchema(call.receiver) ? [call.receiver, ...call.args] : call.args;
    if (!schema || !given || !isSchema(schema)) return false;
    const place = placeOf(call);
    const type = this.types.ofValue(schema, place);
    let isOurs = false;
    for (const value of alternatives(given)) {
      const spreads = value.kind === "object" ? (value.spreads ?? []) : [];
      const part = PARTS.find((name) => [value, ...spreads].some((source) => isSame(source, this[name])));
      const isWhole = isSame(value, this.request) || isSame(propertyOf(value, "body"), this.body);
      // In `{ ...body, ownerId }` the server supplies `ownerId`.
      if (part === "body" && value.kind === "object") this.supplied.push(...value.slots.keys());
      if (part) this.validate(part, type, part === "body" || value.kind !== "object");
      else if (isWhole) {
        const parts = partsOf(type) ?? {};
        for (const name of PARTS) if (parts[name]) this.validate(name, parts[name]);
      }
      isOurs ||= part !== undefined || isWhole;
    }
    return isOurs;
  }

  private fieldsRead(value: Opaque): [string, Value][] {
    return (value.members?.keys() ?? []).flatMap((name): [string, Value][] => {
      const member = value.members?.get(name);
      const isMethod = member !== undefined && (this.calledMembers.has(member) || BUILT_IN.test(name));
      return member && !isMethod ? [[name, member]] : [];
    });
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
