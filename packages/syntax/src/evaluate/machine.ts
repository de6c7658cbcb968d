import type { Project } from "../project.js";
import type { FunctionDeclaration, SourceFile, TypeDeclaration } from "../tree.js";
import { Journal, Slots, type Scope } from "./scope.js";
import type { Call, CallSite, FunctionValue, ObjectValue, Opaque, TypeValue, Value } from "./value.js";

export interface EvaluatorOptions {
  /** Sees each call that is about to yield an opaque value, `result`. What it returns takes the place of that. */
  onCall?: (call: Call, result: Opaque) => Value | undefined | void;
  /** Whether to run a project function. One that is not run goes to `onCall`, and yields its declared type. Default: all. */
  enter?: (callee: FunctionValue, call: Call) => boolean;
  /** Sees each read of a member of an opaque value, with the line and column of its name. */
  onRead?: (value: Opaque, site: CallSite & { column: number }) => void;
  /** Sees each assignment to a member of an opaque value. */
  onWrite?: (target: Opaque, name: string, value: Value) => void;
  /** Evaluates a module's variables only when they are read, and skips its other top-level code. For looking up constants. */
  lazy?: boolean;
  /** Undoes what each function that `explore` calls assigns outside itself, so that a setter does not spoil the value it sets. */
  forgetExplored?: boolean;
  /** Has `explore` also run the functions that a caller has run, whose arguments may have ruled out a branch. */
  exploreCalled?: boolean;
  /** Takes a flag, a blank or an empty list in `this.x` for no more than a default, since any event may have changed it. */
  changingState?: boolean;
  /** Whether a framework injects a class, so that any value of that type is the instance that its constructor makes. */
  isInjected?: (declaration: TypeDeclaration) => boolean;
}

/** The state of one evaluation, which the functions in this folder pass around. */
export class Machine {
  readonly journal = new Journal();
  readonly modules = new Map<SourceFile, Scope>();
  /** One value for each import, global and JSON file, so that identity holds across files. */
  readonly shared = new Map<string, Value>();
  readonly types = new Map<TypeDeclaration, TypeValue>();
  readonly instances = new Map<TypeDeclaration, ObjectValue>();
  /** The first closure made of each function, by file. */
  readonly closures = new Map<SourceFile, Map<FunctionDeclaration, FunctionValue>>();
  readonly entered = new Set<FunctionDeclaration>();
  /** Calls that were not followed because a limit was reached. */
  readonly abandoned: Call[] = [];
  /** Unknown values that an enclosing `if x != nil` has shown to be there. */
  readonly notNil: Value[] = [];
  stack: readonly (CallSite & { callee: FunctionDeclaration })[] = [];
  steps = 0;
  /** Whether a running function may have returned already, under a condition that could not be decided. */
  mayHaveReturned = false;

  constructor(
    readonly project: Project,
    readonly options: EvaluatorOptions,
  ) {}

  /** Runs work with a fresh allowance of steps and no callers. */
  isolated<T>(work: () => T): T {
    const { stack, steps } = this;
    this.stack = [];
    this.steps = 0;
    try {
      return this.journal.unconditionally(work);
    } finally {
      this.stack = stack;
      this.steps = steps;
    }
  }

  once(key: string, make: () => Value): Value {
    const value = this.shared.get(key) ?? make();
    this.shared.set(key, value);
    return value;
  }

  object(entries: Iterable<readonly [string, Value]> = [], open: boolean = false): ObjectValue {
    const slots = new Slots(this.journal);
    for (const [key, value] of entries) slots.define(key, value);
    return { kind: "object", slots, open };
  }

  closure(declaration: FunctionDeclaration, scope: Scope, self?: Value): FunctionValue {
    const value: FunctionValue = { kind: "function", declaration, scope, self };
    const known = this.closures.get(declaration.file) ?? new Map<FunctionDeclaration, FunctionValue>();
    if (!known.has(declaration)) this.closures.set(declaration.file, known.set(declaration, value));
    return value;
  }

  membersOf(value: Opaque | FunctionValue | TypeValue): Slots {
    return (value.members ??= new Slots(this.journal));
  }
}
