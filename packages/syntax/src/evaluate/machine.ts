import { memoize } from "@x/core/collections";
import type { Language } from "../language.js";
import type { Project } from "../project.js";
import { simpleName } from "../query.js";
import type { Context, FunctionDeclaration, SourceFile, TypeDeclaration } from "../tree.js";
import { Journal, Slots, type Scope } from "./scope.js";
import {
  alternatives,
  either,
  opaque,
  truthOf,
  type Call,
  type CallSite,
  type FunctionValue,
  type ObjectValue,
  type Opaque,
  type Typed,
  type TypeValue,
  type Value,
} from "./value.js";

export interface EvaluatorOptions {
  /** The scripts that run in one page, and so share their globals. */
  pageScripts?: readonly SourceFile[];
  /** Sees each call that is about to yield an opaque value, `result`. What it returns takes the place of that. */
  onCall?: (call: Call, result: Opaque) => Value | undefined | void;
  /** Whether to run a project function. One that is not run goes to `onCall`, and yields its declared type. Default: all. */
  enter?: (callee: FunctionValue, call: Call) => boolean;
  /** Sees what each project function that was run returns. */
  onReturn?: (callee: FunctionValue, call: Call, result: Value) => void;
  /** Sees each value that a function assigns to a variable from outside it. */
  onOuterAssign?: (value: Value) => void;
  /** Sees each member that is read or destructured and is opaque. `isAlone` is false when it is only one of the things read. */
  onRead?: (value: Opaque, site: CallSite & { column: number }, isAlone: boolean) => void;
  /** Sees each value whose absence the code allows for: it is a condition, has a default, or comes before `?.`. */
  onTest?: (value: Value) => void;
  /** Sees each assignment to a member. */
  onWrite?: (target: Value, name: string, value: Value, site: CallSite) => void;
  /** Sees each value that a cast, a variable, a parameter or a function declares a type for. */
  onTyped?: (value: Value, type: Typed) => void;
  /** Sees each JSX element. `tag` is lazy, since finding a component may load its module. */
  onElement?: (tag: string | (() => Value), attributes: ObjectValue, site: CallSite) => void;
  /** Sees what each function that `explore` calls returns. */
  onExplored?: (declaration: FunctionDeclaration, result: Value) => void;
  /** Evaluates the variables of a module that is only imported, and the members of its objects, when they are read. Its other statements run. */
  lazyImports?: boolean;
  /** Told of a module or an explored function whose code is nested too deeply to run. Without it, the error is thrown. */
  onOverflow?: (context: Context) => void;
  /** The work allowed for one module or one explored function, with all that it calls. */
  maxSteps?: number;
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

/** An undecided test, and which way it went to reach the code that is running. */
export interface Condition {
  test: Value;
  holds: boolean;
  outer: Condition | undefined;
}

const MAX_STEPS = 300_000;

/** The state of one evaluation, which the functions in this folder pass around. */
export class Machine {
  readonly journal = new Journal();
  readonly modules = new Map<SourceFile, Scope>();
  /** One value for each import, global and JSON file, so that identity holds across files. */
  readonly libraries: (module: string) => Value = memoize((module: string) =>
    opaque(simpleName(module), { module: module.replace(/^node:/, ""), path: "" }),
  );
  readonly globals: (language: Language) => (name: string) => Value = memoize(() =>
    memoize((name: string) => opaque(name)),
  );
  readonly jsonFiles = new Map<string, Value>();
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
  condition: Condition | undefined;
  /** The line of the declaration whose pattern is being bound. */
  line = 1;
  /** The files that are explored, and not only imported. */
  readonly explored: Set<SourceFile> = new Set();
  /** Whether the code now running only makes what a `throw` throws. */
  isThrowing = false;
  /** Whether a running function may have returned already, under a condition that could not be decided. */
  mayHaveReturned = false;
  /** While a request is served, the serial of the last slots that were made before it. */
  requestStart: number | undefined;

  constructor(
    readonly project: Project,
    readonly options: EvaluatorOptions,
  ) {}

  get isExhausted(): boolean {
    return this.steps > (this.options.maxSteps ?? MAX_STEPS);
  }

  /** Whether it is the top level of a module whose values may wait until they are read. */
  isOnlyImported(context: Context): boolean {
    return context.kind === "file" && this.options.lazyImports === true && !this.explored.has(context);
  }

  /** Which way a condition goes, if that is known. */
  decide(test: Value): boolean | undefined {
    const truth = truthOf(test);
    this.options.onTest?.(test);
    if (truth !== undefined && this.journal.serving) this.journal.serving.decided++;
    return truth;
  }

  /** What a value may be where the running code is: in `name ? … : …`, the first branch has no blank name. */
  narrowed(value: Value): Value {
    if (value.kind !== "choice") return value;
    for (let condition = this.condition; condition; condition = condition.outer) {
      const { test, holds } = condition;
      const isNegated = test.kind === "opaque" && test.operation?.operator === "!";
      if ((isNegated ? test.operation?.operands[0] : test) !== value) continue;
      const options = alternatives(value);
      const possible = options.filter((option) => truthOf(option) !== (holds === isNegated));
      return possible.length > 0 && possible.length < options.length ? either(possible) : value;
    }
    return value;
  }

  /** Wraps work that runs only if a test goes one way. */
  given<T>(test: Value, holds: boolean, work: () => T): () => T {
    return () => {
      const outer = this.condition;
      this.condition = { test, holds, outer };
      try {
        return work();
      } finally {
        this.condition = outer;
      }
    };
  }

  /** Runs work with a fresh allowance of steps and no callers. */
  isolated<T>(work: () => T): T {
    const { stack, steps, condition, isThrowing } = this;
    this.isThrowing = false;
    this.condition = undefined;
    this.stack = [];
    this.steps = 0;
    try {
      return this.journal.unconditionally(work);
    } finally {
      this.stack = stack;
      this.steps = steps;
      this.condition = condition;
      this.isThrowing = isThrowing;
    }
  }

  object(entries?: Iterable<readonly [string, Value]>, open: boolean = false): ObjectValue {
    const slots = new Slots(this.journal);
    if (entries) for (const [key, value] of entries) slots.define(key, value);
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
