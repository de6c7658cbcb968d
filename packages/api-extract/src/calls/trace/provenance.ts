// Tells which response a value comes from, and where in its body it lies.
import type { Call, Opaque, Value } from "@x/syntax";
import type { Request } from "../clients/client.js";
import { ELEMENT } from "../facts.js";

export interface Origin {
  /** The call that sent the request. */
  request: Call;
  /** From the body. Absent for the response itself, and for what else it has, such as its status. */
  path?: string[];
  /** The member of the response that it is, where that is not the body: `ok`, `status`, `text()`. */
  part?: string;
}

const MAX_DEPTH = 6;
const SAME_LIST = /^(filter|sort|toSorted|slice|reverse|toReversed)$/;
const ONE_ELEMENT = /^(find|findLast|at|pop|shift)$/;

function isElement({ name, path }: Opaque): boolean {
  return path === "item" || name === "?" || /^\d+$/.test(name);
}

export class Provenance {
  /** Keyed by call, since a value that gains a default is a copy. */
  private readonly requests = new Map<Call, Request["bodyAt"]>();
  private readonly origins = new Map<Opaque, Origin | undefined>();

  add(request: Call, bodyAt: Request["bodyAt"]): void {
    this.requests.set(request, bodyAt);
  }

  originOf(value: Value | undefined): Origin | undefined {
    if (value?.kind !== "opaque" || this.requests.size === 0) return undefined;
    if (!this.mayStemFromRequest(value)) return undefined;
    if (!this.origins.has(value))
      this.origins.set(value, value.call ? this.resultOf(value.call) : this.memberOf(value));
    return this.origins.get(value);
  }

  /** Most values are a few steps from a global or a parameter, and are not worth remembering. */
  private mayStemFromRequest(value: Opaque): boolean {
    let link: Value | undefined = value;
    for (let step = 0; step < MAX_DEPTH; step++) {
      if (link?.kind !== "opaque") return false;
      const call: Call | undefined = link.call;
      if (call && (call.name === "parse" || this.requests.has(call))) return true;
      link = call ? call.receiver : link.parent;
    }
    return true;
  }

  private memberOf(value: Opaque): Origin | undefined {
    const origin = this.originOf(value.parent);
    if (!origin || origin.part !== undefined) return undefined;
    const { request, path } = origin;
    if (!path) return this.requests.get(request) === value.name ? { request, path: [] } : { request, part: value.name };
    return path.length < MAX_DEPTH ? { request, path: [...path, isElement(value) ? ELEMENT : value.name] } : undefined;
  }

  /** Whether a value is from a response, or has such a value near its top. */
  isCarriedBy(value: Value, depth: number = 2): boolean {
    if (this.requests.size === 0) return false;
    if (value.kind === "choice") return value.options.some((option) => this.isCarriedBy(option, depth));
    if (this.originOf(value)) return true;
    if (depth === 0) return false;
    const parts =
      value.kind === "list"
        ? value.items
        : value.kind === "object"
          ? value.slots.known()
          : value.kind === "opaque"
            ? value.members?.known()
            : [];
    return (parts ?? []).some((part) => this.isCarriedBy(part, depth - 1));
  }

  private resultOf(call: Call): Origin | undefined {
    if (this.requests.has(call)) return { request: call, path: this.requests.get(call) === "itself" ? [] : undefined };
    const { name, callee, receiver, args } = call;
    const isParse = callee.kind === "opaque" && callee.path === "JSON.parse";
    const origin = this.originOf(isParse ? args[0] : receiver);
    if (!origin) return undefined;
    const { request, path, part } = origin;
    if (isParse) return part === "text()" ? { request, path: [] } : undefined;
    if (path)
      return SAME_LIST.test(name) ? origin : ONE_ELEMENT.test(name) ? { request, path: [...path, ELEMENT] } : undefined;
    if (part !== undefined || this.requests.get(request) !== "json()") return undefined;
    return name === "json" ? { request, path: [] } : name === "clone" ? origin : { request, part: `${name}()` };
  }
}
