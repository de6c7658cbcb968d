// Remembers what the code does with the body of each response.
import { memoize } from "@x/core/collections";
import { alternatives, type Call, type CallSite, type Condition, type Opaque, type Typed, type Value } from "@x/syntax";
import { needsFinder } from "./conditions.js";
import { Provenance } from "./provenance.js";

export interface TracedRead {
  path: string[];
  site: CallSite & { column: number };
  isAlone: boolean;
  under: string[][];
}

export interface ResponseUse {
  reads: TracedRead[];
  /** Paths, joined by dots, whose absence the code allows for. */
  tested: Set<string>;
  written: string[][];
  typed: { path: string[]; type: Typed }[];
}

export class Responses {
  readonly provenance: Provenance = new Provenance();
  private readonly uses = new Map<Call, ResponseUse>();
  private readonly needsFor = memoize((request: Call) => needsFinder(this.provenance, request));

  useOf(request: Call): ResponseUse {
    const use = this.uses.get(request) ?? { reads: [], tested: new Set<string>(), written: [], typed: [] };
    this.uses.set(request, use);
    return use;
  }

  isUsed(request: Call | undefined): boolean {
    return request !== undefined && this.uses.has(request);
  }

  onRead(value: Opaque, site: TracedRead["site"], isAlone: boolean, condition: Condition | undefined): void {
    const origin = this.provenance.originOf(value);
    if (!origin?.path?.length) return;
    const outer = this.aroundFallbacks(condition);
    const under = this.needsFor(origin.request)(outer);
    const read = { path: origin.path, site, isAlone: isAlone && outer === condition };
    if (under !== "failure") this.useOf(origin.request).reads.push({ ...read, under });
  }

  /** In `body.pet_name ?? body.petName`, the absence of the first is no sign of a failure. The second may be absent too. */
  private aroundFallbacks(condition: Condition | undefined): Condition | undefined {
    const isField = (value: Value): boolean => this.provenance.originOf(value)?.path?.length === 1;
    const isFallback = condition?.holds === false && alternatives(condition.test).some(isField);
    return isFallback ? this.aroundFallbacks(condition.outer) : condition;
  }

  onTest(value: Value): void {
    if (!this.provenance.isCarriedBy(value, 0)) return;
    this.inBody(value, (use, path) => use.tested.add(path.join(".")));
  }

  onWrite(target: Value, name: string): void {
    this.inBody(target, (use, path) => use.written.push([...path, name]));
  }

  onTyped(value: Value, type: Typed, condition: Condition | undefined): void {
    if (!this.provenance.isCarriedBy(value, 0)) return;
    // A mapper hands back the body itself only when it is empty. The type is that of what it makes of it.
    if (alternatives(value).some((option) => option.kind === "object" && this.provenance.isCarriedBy(option))) return;
    // A value that may be one of several responses has a type for all of them.
    const options = alternatives(value).filter(({ kind }) => kind === "opaque");
    const origin = options.length === 1 ? this.provenance.originOf(options[0]) : undefined;
    const path = origin?.path;
    if (!origin || !path || this.needsFor(origin.request)(condition) === "failure") return;
    const { typed } = this.useOf(origin.request);
    if (!typed.some((known) => known.type.ref === type.ref && String(known.path) === String(path)))
      typed.push({ path, type });
  }

  private inBody(value: Value, note: (use: ResponseUse, path: string[]) => unknown): void {
    for (const option of alternatives(value)) {
      const origin = this.provenance.originOf(option);
      if (origin?.path) note(this.useOf(origin.request), origin.path);
    }
  }
}
