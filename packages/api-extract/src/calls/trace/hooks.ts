import type { Call, Evaluator, FunctionDeclaration, FunctionValue, Value } from "@x/syntax";

/** Runs each hook or composable that takes no arguments once. Hundreds of components may call it, and get the same. */
export class Hooks {
  private readonly results = new Map<FunctionDeclaration, Value | undefined>();

  /** Whether the call's result is known now, so that it need not be followed. */
  run(callee: FunctionValue, { args }: Call, evaluator: Evaluator): boolean {
    const { declaration, scope } = callee;
    if (args.length > 0 || declaration.parameters.length > 0 || scope.context.kind !== "file") return false;
    if (!/^use[A-Z]/.test(declaration.name)) return false;
    if (!this.results.has(declaration)) {
      this.results.set(declaration, undefined);
      this.results.set(
        declaration,
        evaluator.afresh(() => evaluator.call(callee)),
      );
    }
    return true;
  }

  resultOf({ callee }: Call): Value | undefined {
    return callee.kind === "function" ? this.results.get(callee.declaration) : undefined;
  }
}
