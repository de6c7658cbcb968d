import { substituteType } from "../query.js";
import type { Context, TypeRef } from "../tree.js";
import { either, opaque, type Typed, type Value } from "./value.js";

type Writes = Map<Slots, Map<string, Value | undefined>>;

/** The request that is being served. */
export interface Serving {
  /** Whether a `throw` ends the callers too, as far as the next `try`. */
  followsThrows: boolean;
  hasThrown: boolean;
  /** Counts the tests that were decided. */
  decided: number;
}

/** Lets branches whose condition is unknown run one after the other from the same state, and merges what they assign. */
export class Journal {
  /** Counts the slots made, to tell those older than a branch from its own. */
  serial = 0;
  serving: Serving | undefined;
  private branch: { since: number; before: Writes } | undefined;

  get isInBranch(): boolean {
    return this.branch !== undefined;
  }

  record(slots: Slots, name: string, previous: Value | undefined): void {
    if (!this.branch || slots.born > this.branch.since) return;
    const before = this.branch.before.get(slots) ?? new Map<string, Value | undefined>();
    if (!before.has(name)) this.branch.before.set(slots, before.set(name, previous));
  }

  /** Runs work whose effects hold whichever branch is taken, such as loading a module. */
  unconditionally<T>(work: () => T): T {
    const { branch, serving } = this;
    this.branch = this.serving = undefined;
    try {
      return work();
    } finally {
      this.branch = branch;
      this.serving = serving;
    }
  }

  /** Runs work, then undoes what it assigned to slots that were there before. */
  tentatively(work: () => void): void {
    const { branch } = this;
    const before: Writes = new Map();
    this.branch = { since: this.serial, before };
    try {
      work();
    } finally {
      this.branch = branch;
      for (const [slots, names] of before) for (const [name, previous] of names) slots.restore(name, previous);
    }
  }

  fork<T>(branches: (() => T)[], test?: Value): T[] {
    const outer = this.branch;
    const outcomes: Writes[] = [];
    const { serving } = this;
    const hadThrown = serving?.hasThrown === true;
    let haveAllThrown = branches.length > 0;
    const results = branches.map((run) => {
      if (serving) serving.hasThrown = hadThrown;
      const before: Writes = new Map();
      this.branch = { since: this.serial, before };
      try {
        return run();
      } finally {
        this.branch = outer;
        haveAllThrown &&= serving?.hasThrown === true;
        outcomes.push(
          new Map(
            [...before].map(([slots, names]) => [
              slots,
              new Map([...names].map(([name, previous]) => [name, slots.restore(name, previous)])),
            ]),
          ),
        );
      }
    });
    if (serving) serving.hasThrown = hadThrown || haveAllThrown;
    const merged = new Map<Slots, Set<string>>();
    for (const [slots, names] of outcomes.flatMap((writes) => [...writes]))
      merged.set(slots, new Set([...(merged.get(slots) ?? []), ...names.keys()]));
    for (const [slots, names] of merged) {
      for (const name of names) {
        const values = outcomes.flatMap((writes) => writes.get(slots)?.get(name) ?? slots.get(name) ?? []);
        slots.set(name, either(values, values.length === 2 ? test : undefined));
      }
    }
    return results;
  }
}

/** Named values: the variables of a scope, or the members of an object. */
export class Slots {
  readonly born: number;
  /** Whether they outlive the request that is being served, if any is. */
  readonly isShared: boolean;
  /** Whether code has taken some of them without naming them, so that `keys` is not all that was read. */
  isEnumerated = false;
  private readonly values = new Map<string, Value | (() => Value)>();

  constructor(private readonly journal: Journal) {
    this.born = ++journal.serial;
    this.isShared = journal.serving === undefined;
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  /** The values that are there already. Nothing is evaluated. */
  known(): Value[] {
    return [...this.values.values()].filter((value) => typeof value !== "function");
  }

  get(name: string): Value | undefined {
    const stored = this.values.get(name);
    if (typeof stored !== "function") return stored;
    // A definition that needs itself finds this placeholder.
    this.values.set(name, opaque(name));
    const value = this.journal.unconditionally(stored);
    this.values.set(name, value);
    return value;
  }

  set(name: string, value: Value): void {
    const previous = this.values.get(name);
    this.journal.record(this, name, typeof previous === "function" ? this.get(name) : previous);
    this.values.set(name, value);
  }

  /** Gives a name its first value, which holds in every branch. A function is called when the value is first read. */
  define(name: string, value: Value | (() => Value)): void {
    this.values.set(name, value);
  }

  /** Puts back an earlier value, and returns the one that it replaces. */
  restore(name: string, previous: Value | undefined): Value | undefined {
    const current = this.get(name);
    if (previous) this.values.set(name, previous);
    else this.values.delete(name);
    return current;
  }
}

export class Scope {
  readonly slots: Slots;
  /** Variables that other code may assign later. */
  reassignable: Set<string> | undefined;
  /** What the type parameters of the Go functions around it stand for. */
  typeArguments: ReadonlyMap<string, TypeRef> | undefined;

  constructor(
    readonly journal: Journal,
    readonly context: Context,
    readonly parent?: Scope,
  ) {
    this.slots = new Slots(journal);
    this.typeArguments = parent?.typeArguments;
  }

  /** A type that is written here, with its type parameters filled in. */
  typed(ref: TypeRef): Typed {
    return { ref: this.typeArguments ? substituteType(ref, this.typeArguments) : ref, context: this.context };
  }

  child(context: Context = this.context): Scope {
    return new Scope(this.journal, context, this);
  }

  /** The innermost scope that has the name. */
  owner(name: string): Scope | undefined {
    return this.slots.has(name) ? this : this.parent?.owner(name);
  }
}
