// What a request sends in its body and its query.
import type { Place } from "@x/core/facts";
import {
  alternatives,
  constant,
  either,
  fileOf,
  opaque,
  type Call,
  type CallSite,
  type Context,
  type Project,
  type Value,
} from "@x/syntax";
import type { DeclaredType, Payload, PayloadField } from "../facts.js";
import { declaredType } from "./declared.js";

const MAX_DEPTH = 4;
const UNKNOWN: Payload = { kind: "unknown" };

const isSearchParams = (value: Value | undefined): value is Value & { kind: "opaque" } =>
  value?.kind === "opaque" && (value.call?.isNew ? value.name === "URLSearchParams" : value.name === "searchParams");

const isUndefined = (value: Value): boolean => value.kind === "literal" && value.value === undefined;

/** The keys and values that a query is known to have. */
interface Query {
  entries: [string, Value][];
  isOpen: boolean;
}

export interface PayloadContext {
  project: Project;
  /** Where a key is named on the way to the request. */
  placesOf: (key: string) => Place[];
}

function ofType({ fields }: DeclaredType, context: PayloadContext): Payload {
  const described = fields.map(({ name, type }) => ({
    name,
    value: type ? ofType(type, context) : UNKNOWN,
    places: context.placesOf(name),
  }));
  return { kind: "object", fields: described, isOpen: true, isDeclared: true };
}

function ofEntries(
  entries: readonly [string, Value][],
  isOpen: boolean,
  context: PayloadContext,
  depth: number,
): Payload {
  const fields = [...new Set(entries.map(([name]) => name))].map((name): PayloadField => {
    const value = payloadOf(
      either(entries.flatMap(([key, given]) => (key === name ? [given] : []))),
      context,
      depth + 1,
    );
    return { name, value, places: context.placesOf(name) };
  });
  return { kind: "object", fields, isOpen };
}

/** A value as JSON carries it. A key that any of several possible objects has counts as there. */
export function payloadOf(value: Value | undefined, context: PayloadContext, depth: number = 0): Payload {
  if (!value || depth > MAX_DEPTH) return UNKNOWN;
  const options = alternatives(value).filter((option) => !isUndefined(option));
  const [first] = options;
  if (!first) return { kind: "absent" };
  if (options.length === 1 && first.kind === "opaque") {
    // Inside a body it is a string, which holds JSON of its own.
    if (first.path === "JSON.stringify()")
      return depth === 0 && first.call?.args.length === 1 ? payloadOf(first.call.args[0], context, depth) : UNKNOWN;
    const type = first.type && declaredType(context.project, first.type);
    return type ? ofType(type, context) : UNKNOWN;
  }
  if (options.every((option) => option.kind === "object" && !option.instanceOf)) {
    const objects = options.filter((option) => option.kind === "object");
    // A form's object is filled by its template, so only the keys that it starts with are known.
    const isForm = objects.some(
      ({ isState, holder }) => isState || (holder !== undefined && /\.(svelte|vue)$/.test(fileOf(holder.context).path)),
    );
    const entries = objects.flatMap(({ slots }) =>
      slots.keys().map((key): [string, Value] => [key, (!isForm && slots.get(key)) || opaque()]),
    );
    return ofEntries(entries, isForm || objects.some(({ open }) => open), context, depth);
  }
  if (options.length === 1 && first.kind === "list")
    return { kind: "list", items: first.items.slice(0, 5).map((item) => payloadOf(item, context, depth + 1)) };
  const values = options.flatMap((option) =>
    option.kind === "literal" && option.value !== null && option.value !== undefined ? [option.value] : [],
  );
  return depth > 0 && values.length === options.length ? { kind: "literal", values } : UNKNOWN;
}

/** Follows what is put in each `URLSearchParams`. */
export class Queries {
  private readonly added = new Map<Call | Value, Query>();
  /** The code that made a `URL`, or called what did. A `URL` is followed as text, so a later change to its query can go unseen. */
  private readonly urlHolders = new Set<Context>();

  /** Whether the call adds to a query. */
  onCall({ name, receiver, args, isNew, context, callers }: Call): boolean {
    if (isNew && name === "URL") for (const site of [{ context }, ...callers]) this.urlHolders.add(site.context);
    if ((name !== "set" && name !== "append") || !isSearchParams(receiver)) return false;
    const [key, value] = args;
    if (!key) return false;
    const owner = receiver.call ?? receiver.parent ?? receiver;
    const query = this.added.get(owner) ?? { entries: [], isOpen: false };
    this.added.set(owner, query);
    if (key.kind === "literal") query.entries.push([String(key.value), value ?? opaque()]);
    else query.isOpen = true;
    return true;
  }

  /** The query of a request: what its URLs spell after `?`, and its `params`. */
  of(urls: readonly Value[], params: Value | undefined, frames: readonly CallSite[], context: PayloadContext): Payload {
    const parts = [
      ...urls.map((url) => this.inUrl(url)),
      ...(params ? alternatives(params).map((given) => this.inValue(given)) : []),
    ];
    return ofEntries(
      parts.flatMap(({ entries }) => entries),
      parts.some(({ isOpen }) => isOpen) || frames.some((frame) => this.urlHolders.has(frame.context)),
      context,
      0,
    );
  }

  private inValue(value: Value): Query {
    if (value.kind === "literal") return { entries: [], isOpen: typeof value.value === "string" };
    if (value.kind === "object")
      return {
        entries: value.slots.keys().map((key) => [key, value.slots.get(key) ?? opaque()]),
        isOpen: value.open || !!value.instanceOf || !!value.isState,
      };
    if (value.kind === "opaque" && value.name === "toString" && value.call?.receiver)
      return this.inValue(value.call.receiver);
    if (!isSearchParams(value) || !value.call) return { entries: [], isOpen: true };
    const parts = [
      ...alternatives(value.call.args[0] ?? constant(undefined)).map((given) => this.inValue(given)),
      this.added.get(value.call),
    ];
    return { entries: parts.flatMap((part) => part?.entries ?? []), isOpen: parts.some((part) => part?.isOpen) };
  }

  private inUrl(url: Value): Query {
    const parts = url.kind === "text" ? url.parts : [url.kind === "literal" ? String(url.value) : url];
    const holes = parts.filter((part) => typeof part !== "string");
    let hole = 0;
    const text = parts.map((part) => (typeof part === "string" ? part : `\0${hole++}\0`)).join("");
    const { entries = [], isOpen = false } = this.added.get(url) ?? {};
    // A part at the end that follows no slash, as in `/users${query}`, may be a query.
    const query: Query = { entries: [...entries], isOpen: isOpen || /[^/]\0\d+\0$/.test(text.replace(/\?.*/s, "")) };
    for (const pair of /\?([^#]*)/.exec(text)?.[1]?.split("&") ?? []) {
      const [, key, value = ""] = /^([\w.[\]-]+)(?:=(.*))?$/s.exec(pair) ?? [];
      if (key !== undefined) {
        query.entries.push([key, value.includes("\0") ? opaque() : constant(value)]);
        query.isOpen ||= /[^\0]\0\d+\0$|\0\0/.test(value);
      } else if (pair !== "") {
        const inner = this.inValue(holes[Number(/^\0(\d+)\0$/.exec(pair)?.[1])] ?? opaque());
        query.entries.push(...inner.entries);
        query.isOpen ||= inner.isOpen;
      }
    }
    return query;
  }
}
