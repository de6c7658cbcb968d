import type { Language } from "../language.js";
import { fileOf, substituteType } from "../query.js";
import type { Context, TypeRef } from "../tree.js";
import { either, opaque, type Typed, type Value } from "./value.js";

/** By name, what the slots held before a branch wrote to them; once it has ended, what it left there. */
type Writes = Map<Slots, Map<string, Value | undefined>>;

interface Branch {
  /** The serial of the last slots that were made before it. */
  since: number;
  /** Most branches assign nothing outside themselves. */
  writes: Writes | undefined;
}

function undo({ writes }: Branch): void {
  writes?.forEach((names, slots) => names.forEach((previous, name) => names.set(name, slots.restore(name, previous))));
}

/** Gives each slot that a branch assigned all the values that the branches leave in it. */
function merge(branches: readonly Branch[], test: Value | undefined): void {
  const written = new Map<Slots, Set<string>>();
  for (const { writes } of branches) {
    writes?.forEach((names, slots) => {
      const all = written.get(slots) ?? new Set<string>();
      written.set(slots, all);
      names.forEach((_, name) => all.add(name));
    });
  }
  written.forEach((names, slots) => {
    for (const name of names) {
      const values: Value[] = [];
      for (const { writes } of branches) {
        const value = writes?.get(slots)?.get(name) ?? slots.get(name);
        if (value) values.push(value);
      }
      slots.set(name, either(values, values.length === 2 ? test : undefined));
    }
  });
}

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
  private branch: Branch | undefined;

  get isInBranch(): boolean {
    return this.branch !== undefined;
  }

  record(slots: Slots, name: string, previous: Value | undefined): void {
    const { branch } = this;
    if (!branch || slots.born > branch.since) return;
    const writes: Writes = (branch.writes ??= new Map());
    const before = writes.get(slots) ?? new Map<string, Value | undefined>();
    if (!before.has(name)) writes.set(slots, before.set(name, previous));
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
    this.inBranch({ since: this.serial, writes: undefined }, work);
  }

  private inBranch<T>(branch: Branch, work: () => T): T {
    const outer = this.branch;
    this.branch = branch;
    try {
      return work();
    } finally {
      this.branch = outer;
      if (branch.writes) undo(branch);
    }
  }

  fork<T>(works: (() => T)[], test?: Value): T[] {
    const { serving } = this;
    const hadThrown = serving?.hasThrown === true;
    let haveAllThrown = works.length > 0;
    let hasWritten = false;
    const branches: Branch[] = [];
    const results: T[] = [];
    for (let index = 0; index < works.length; index++) {
      if (serving) serving.hasThrown = hadThrown;
      const branch: Branch = { since: this.serial, writes: undefined };
      branches.push(branch);
      results.push(this.inBranch(branch, works[index] as () => T));
      haveAllThrown &&= serving?.hasThrown === true;
      hasWritten ||= branch.writes !== undefined;
    }
    if (serving) serving.hasThrown = hadThrown || haveAllThrown;
    if (hasWritten) merge(branches, test);
    return results;
  }
}

type Stored = Value | (() => Value);

/** Most scopes declare nothing, and share this until they do. */
const NOTHING_STORED = new Map<string, Stored>();

/** Named values: the variables of a scope, or the members of an object. */
export class Slots {
  readonly born: number;
  /** Whether they outlive the request that is being served, if any is. */
  readonly isShared: boolean;
  /** Whether code has taken some of them without naming them, so that `keys` is not all that was read. */
  isEnumerated = false;
  private values = NOTHING_STORED;

  constructor(private readonly journal: Journal) {
    this.born = ++journal.serial;
    this.isShared = journal.serving === undefined;
  }

  get size(): number {
    return this.values.size;
  }

  has(name: string): boolean {
    return this.values !== NOTHING_STORED && this.values.has(name);
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  /** The values that are there already. Nothing is evaluated. */
  known(): Value[] {
    const known: Value[] = [];
    this.values.forEach((value) => typeof value !== "function" && known.push(value));
    return known;
  }

  get(name: string): Value | undefined {
    const stored = this.values === NOTHING_STORED ? undefined : this.values.get(name);
    if (typeof stored !== "function") return stored;
    // A definition that needs itself finds this placeholder.
    this.values.set(name, opaque(name));
    const value = this.journal.unconditionally(stored);
    this.values.set(name, value);
    return value;
  }

  set(name: string, value: Value): void {
    const previous = this.values === NOTHING_STORED ? undefined : this.values.get(name);
    this.journal.record(this, name, typeof previous === "function" ? this.get(name) : previous);
    this.define(name, value);
  }

  /** Gives a name its first value, which holds in every branch. A function is called when the value is first read. */
  define(name: string, value: Stored): void {
    if (this.values === NOTHING_STORED) this.values = new Map();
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
  readonly language: Language;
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
    this.language = parent?.context === context ? parent.language : fileOf(context).language;
    this.reassignable = undefined;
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
