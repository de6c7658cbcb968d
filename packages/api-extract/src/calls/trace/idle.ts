// Most of a frontend draws, formats and handles keys. A function that has shown that it does only that is not run again.
import {
  alternatives,
  fileOf,
  isFunction,
  nonNullable,
  truthOf,
  type Call,
  type FunctionDeclaration,
  type FunctionValue,
  type TypeRef,
  type Value,
} from "@x/syntax";
import { isInjectable } from "./libraries.js";
import type { Provenance } from "./provenance.js";
import { signatureOf } from "./repeats.js";
import { maySend, maySetBase } from "./signs.js";

/** A number, a flag or nothing, none of which spells a part of a request. */
const isWordless = (value: Value): boolean => value.kind === "literal" && typeof value.value !== "string";

/** Whether an unknown value would do as well in its place. */
function saysNothing(result: Value): boolean {
  if (result.kind === "literal") return result.value === undefined;
  const isOutcome = (option: Value): boolean => option.kind === "opaque" && option.operation !== undefined;
  return (
    alternatives(result).every((option) => isWordless(option) || isOutcome(option)) && truthOf(result) === undefined
  );
}

/** Whether a declared type admits only numbers and flags, or lists of them. */
function isWordlessType(type: TypeRef | undefined): boolean {
  const present = type && nonNullable(type);
  if (present?.kind === "tuple") return present.types.every(isWordlessType);
  if (present?.kind === "array") return isWordlessType(present.element);
  return present?.kind === "named" && (present.name === "number" || present.name === "boolean");
}

/** Whether all that a function does for requests is seen when its script is traced. */
function standsAlone({ declaration: { file, owner }, scope, self }: FunctionValue): boolean {
  // A closure, or an object that was made with arguments, may hold a client that only this caller knows.
  const holdsNothing =
    scope.context.kind === "file" && (self?.kind !== "object" || (owner !== undefined && isInjectable(owner)));
  return holdsNothing && !maySend(file) && !maySetBase(file);
}

export class IdleCalls {
  private readonly idle = new Map<FunctionDeclaration, Set<string>>();
  private readonly running = new Map<Call, { key: string; effects: number; sightings: number }>();
  private effects = 0;
  private sightings = 0;
  private assignments = 0;
  /** Tells one state of the program from another. Each explored function starts from state 0. */
  private state = 0;

  constructor(private readonly provenance: Provenance) {}

  /** Notes that the running code has changed what a later request may send, or a later read may see. */
  onEffect(): void {
    this.effects++;
  }

  onSighting(): void {
    this.sightings++;
  }

  onExplored(): void {
    this.state = 0;
  }

  /** `isState` is false for a member of something unknown, such as an element or a ref. That decides no branch, but may hold a response. */
  onAssigned(value: Value, isState: boolean): void {
    if (isState ? !isWordless(value) : this.provenance.isCarriedBy(value)) this.state = ++this.assignments;
    if (!this.isPlain(value, false)) this.effects++;
  }

  /** Whether it holds no response, client or default, and nothing that a callee could change. */
  private isPlain(value: Value, mayBeText: boolean): boolean {
    if (value.kind === "choice") return value.options.every((option) => this.isPlain(option, mayBeText));
    if (value.kind === "literal") return mayBeText || isWordless(value);
    if (value.kind !== "opaque") return mayBeText && value.kind === "text";
    const { fallback, module, call } = value;
    const hasDefault = fallback !== undefined && !isWordless(fallback);
    return !hasDefault && module === undefined && !call?.isNew && !this.provenance.originOf(value);
  }

  /** Whether it makes a number or a flag of something unknown, as `isBlocked(address)` does. The result would be unknown too. */
  private onlyMeasures(callee: FunctionValue, { args }: Call): boolean {
    return (
      isWordlessType(callee.declaration.returnType) &&
      args.some(({ kind }) => kind === "opaque" || kind === "choice" || kind === "text") &&
      !args.some((arg) => isFunction(arg) || this.provenance.isCarriedBy(arg)) &&
      standsAlone(callee)
    );
  }

  /** Whether the same call was made before to no effect. If not, it is watched until `onReturn`. */
  isIdle(callee: FunctionValue, call: Call): boolean {
    const { declaration, self, scope } = callee;
    const { args, isNew } = call;
    if (isNew || declaration.name === "constructor") return false;
    if (this.onlyMeasures(callee, call)) return true;
    if (!args.every((arg) => this.isPlain(arg, true))) return false;
    const key = `${this.state} ${self?.kind === "object" ? self.slots.born : 0} ${scope.slots.born} ${args.map((arg) => signatureOf(arg)).join(";")}`;
    if (call.isDiscarded && declaration.file !== fileOf(call.context) && !key.includes("/") && standsAlone(callee))
      return true;
    if (this.idle.get(declaration)?.has(key)) return true;
    this.running.set(call, { key, effects: this.effects, sightings: this.sightings });
    return false;
  }

  onReturn({ declaration }: FunctionValue, call: Call, result: Value): void {
    const before = this.running.get(call);
    if (!before) return;
    this.running.delete(call);
    // A request that takes nothing from its caller is the same request from any other.
    const isSameAgain = before.sightings === this.sightings || call.args.every(isWordless);
    if (before.effects === this.effects && isSameAgain && saysNothing(result))
      this.idle.set(declaration, (this.idle.get(declaration) ?? new Set<string>()).add(before.key));
  }
}
