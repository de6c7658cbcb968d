import { finished, type Steps } from "@x/core/steps";
import type { Project } from "../project.js";
import type { Context, Expression, FunctionDeclaration, SourceFile, TypeDeclaration } from "../tree.js";
import { evaluate } from "./expressions.js";
import { callFunction, unknownArguments } from "./functions.js";
import { defaultInstance } from "./instances.js";
import { Machine, type Condition, type EvaluatorOptions } from "./machine.js";
import { memberOf, setMember } from "./members.js";
import { definitionValue, evaluateIn, moduleScope, typeValue } from "./modules.js";
import { escape, perhaps } from "./serving.js";
import { stringOf } from "./strings.js";
import { opaque, type Call, type FunctionValue, type ObjectValue, type TypeValue, type Value } from "./value.js";

/**
 * Works out values from source without running it: constants across files, and which object each call is made on.
 * Where a condition is unknown both branches are taken. What it cannot know is an opaque value, never a guess.
 */
export class Evaluator {
  private readonly machine: Machine;

  constructor(
    readonly project: Project,
    options: EvaluatorOptions = {},
  ) {
    this.machine = new Machine(project, options);
  }

  /** Calls that were not followed because of the limits on recursion, depth or work. */
  get abandoned(): readonly Call[] {
    return this.machine.abandoned;
  }

  /** The innermost undecided test that the code now running depends on. */
  get condition(): Condition | undefined {
    return this.machine.condition;
  }

  /** Whether the code now running only makes what a `throw` throws. */
  get isThrowing(): boolean {
    return this.machine.isThrowing;
  }

  /** The value of an expression outside any function body, such as an annotation's argument. */
  evaluate(expression: Expression, context: Context): Value {
    return evaluateIn(this.machine, expression, context);
  }

  /** The string that such an expression certainly is, once settings take their defaults. */
  string(expression: Expression | undefined, context: Context): string | undefined {
    return expression && stringOf(this.evaluate(expression, context));
  }

  member(value: Value, name: string): Value {
    return memberOf(this.machine, value, name);
  }

  /** Gives a member of a value that the caller made, such as a library's context, a known value. */
  assign(target: Value, name: string, value: Value): void {
    setMember(this.machine, target, name, value);
  }

  /** An object with just these members. */
  object(members: Readonly<Record<string, Value>>): ObjectValue {
    return this.machine.object(Object.entries(members));
  }

  /** Whether the code now running depends on a condition that could not be decided. */
  get isInBranch(): boolean {
    return this.machine.journal.isInBranch || this.machine.mayHaveReturned;
  }

  /** Runs a function. Parameters beyond `args` are opaque values of their declared types. */
  call(callee: FunctionValue, args: Value[] = []): Value {
    return callFunction(this.machine, callee, [...args, ...unknownArguments(callee.declaration).slice(args.length)]);
  }

  /** Does some work with a new allowance of steps and no callers. */
  afresh<T>(work: () => T): T {
    return this.machine.isolated(work);
  }

  /** Does work as one request of many, so that state which outlives it is known only by its default. */
  serving<T>(work: () => T): T {
    const { machine } = this;
    const { requestStart } = machine;
    machine.requestStart = machine.journal.serial;
    try {
      return work();
    } finally {
      machine.requestStart = requestStart;
    }
  }

  /**
   * Runs a JavaScript request: besides shared state, lists that are filled from unknown data rule out no branch, and
   * what the work assigns outside itself is undone. With `followsThrows`, a `throw` ends the callers too, as far as the next `try`.
   */
  runRequest(work: () => void, followsThrows: boolean = false): void {
    const { journal } = this.machine;
    this.machine.isolated(() => {
      journal.serving = { followsThrows, hasThrown: false, decided: 0 };
      journal.tentatively(work);
    });
  }

  /** Whether an exception is in flight, so that the code now running would not be reached. */
  get hasThrown(): boolean {
    return this.machine.journal.serving?.hasThrown === true;
  }

  /** Has the call that a listener was shown throw, if `runRequest` follows throws. */
  raise(): void {
    const { serving } = this.machine.journal;
    if (serving?.followsThrows) serving.hasThrown = true;
  }

  /** Does work that may not happen at all, such as running a callback. */
  perhaps(work: () => void): void {
    perhaps(this.machine, work);
  }

  /** Notes that code which is not followed has a value that `runRequest` made, and may add to each object in it. */
  escape(value: Value): void {
    escape(value);
  }

  /** Runs a file's top-level code, unless that has happened already. */
  run(file: SourceFile): void {
    moduleScope(this.machine, file);
  }

  /** What importing a JavaScript or TypeScript file gives. */
  exportsOf(file: SourceFile): Value {
    return definitionValue(this.machine, { kind: "module", path: file.path, from: file });
  }

  /** An instance as a framework would make it: its constructor is given opaque arguments. */
  instance(declaration: TypeDeclaration): ObjectValue {
    return defaultInstance(this.machine, typeValue(this.machine, declaration));
  }

  /** The class as a value. */
  typeValue(declaration: TypeDeclaration): TypeValue {
    return typeValue(this.machine, declaration);
  }

  /** The value of an expression written on a class, which sees the arguments of the mixin that made the class. */
  evaluateOn(type: TypeValue, expression: Expression): Value {
    return this.machine.isolated(() => evaluate(this.machine, expression, type.scope.child(type.declaration)));
  }

  /** What a TypeScript class extends. Mixins are run to find out. */
  superclass(type: TypeValue): Value | undefined {
    const [base] = type.declaration.modifiers.includes("extends") ? type.declaration.bases : [];
    if (base?.kind === "value") return this.evaluateOn(type, base.expression);
    if (base?.kind !== "named") return undefined;
    const [name = "", ...members] = base.name.split(".");
    return members.reduce((value, member) => this.member(value, member), this.evaluateOn(type, { kind: "name", name }));
  }

  /** A top-level function, or a method bound to such an instance. */
  functionValue(declaration: FunctionDeclaration): FunctionValue {
    const { owner, receiver, file, modifiers } = declaration;
    const scope = moduleScope(this.machine, file);
    if (owner)
      return {
        kind: "function",
        declaration,
        scope,
        self: modifiers.includes("static") ? typeValue(this.machine, owner) : this.instance(owner),
      };
    return {
      kind: "function",
      declaration,
      scope,
      self: receiver?.type && opaque(receiver.name, { type: { ref: receiver.type, context: declaration } }),
    };
  }

  hasRun(declaration: FunctionDeclaration): boolean {
    return this.machine.entered.has(declaration);
  }

  /** Has a file's variables evaluated in full although `lazyImports` is set, even if an import reaches it before `explore` does. */
  keepForExploring(file: SourceFile): void {
    this.machine.explored.add(file);
  }

  /** Runs functions that were explored once more, where what has happened since may change what they see. */
  *exploringAgain(declarations: Iterable<FunctionDeclaration>): Steps {
    for (const declaration of declarations) {
      const closure = this.machine.closures.get(declaration.file)?.get(declaration);
      yield this.runExplored(declaration, () => closure ?? this.functionValue(declaration));
    }
  }

  private runExplored(declaration: FunctionDeclaration, callee: () => FunctionValue): void {
    const { options, journal } = this.machine;
    const run = (): void => {
      const result = this.call(callee());
      options.onExplored?.(declaration, result);
    };
    this.bounded(declaration, () => (options.forgetExplored ? journal.tentatively(run) : run()));
  }

  /**
   * Runs the file, then each `wanted` function, method and callback in it that nothing has called, with opaque arguments.
   * `asImported` leaves its variables and fields to be evaluated when they are read.
   */
  explore(...what: Parameters<Evaluator["exploring"]>): void {
    finished(this.exploring(...what));
  }

  /** The same, pausing after each function, so that a caller can let other tasks run. */
  *exploring(
    file: SourceFile,
    wanted: (declaration: FunctionDeclaration) => boolean = () => true,
    asImported: boolean = false,
  ): Steps {
    const { machine } = this;
    if (!asImported) this.keepForExploring(file);
    const explored = new Set<FunctionDeclaration>();
    const isDue = (declaration: FunctionDeclaration): boolean => {
      const isDone = machine.options.exploreCalled ? explored.has(declaration) : this.hasRun(declaration);
      if (!declaration.body || isDone || !wanted(declaration)) return false;
      explored.add(declaration);
      return true;
    };
    yield this.bounded(file, () => this.run(file));
    yield* this.exploringClosures(file, isDue);
    const detached = file.body.flatMap((statement) => (statement.kind === "function" ? [statement.declaration] : []));
    for (const declaration of [...detached, ...file.types.flatMap(({ methods }) => methods)])
      if (isDue(declaration)) yield this.runExplored(declaration, () => this.functionValue(declaration));
    for (const type of file.types.filter(({ kind }) => kind === "class")) {
      if (type.constructors.some((constructor) => !this.hasRun(constructor) && wanted(constructor)))
        yield this.bounded(type, () => this.instance(type));
      for (const { name, value } of type.fields) {
        if (
          value &&
          (value.kind === "function" ? wanted(value.declaration) : file.language === "typescript" && !asImported)
        )
          yield this.bounded(type, () => this.member(this.instance(type), name));
      }
    }
    yield* this.exploringClosures(file, isDue);
  }

  private *exploringClosures(file: SourceFile, isDue: (declaration: FunctionDeclaration) => boolean): Steps {
    // The map grows while it is read, as each function that runs makes closures of its own.
    for (const [declaration, callee] of this.machine.closures.get(file) ?? [])
      if (isDue(declaration)) yield this.runExplored(declaration, () => callee);
  }

  /** Runs work afresh. With `onOverflow`, a stack overflow ends that work alone. */
  bounded(context: Context, work: () => unknown): void {
    try {
      this.machine.isolated(work);
    } catch (error) {
      const { onOverflow } = this.machine.options;
      if (!(error instanceof RangeError) || !onOverflow) throw error;
      onOverflow(context);
    }
  }
}
