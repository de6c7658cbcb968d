import type { SourceFile, Statement, TypeDeclaration } from "@x/syntax";

/** The statements that run when a Python module is imported. */
export function topLevel(body: readonly Statement[]): Statement[] {
  return body.flatMap((step) =>
    step.kind === "if"
      ? topLevel([...step.whenTrue, ...step.whenFalse])
      : step.kind === "branches"
        ? topLevel(step.bodies.flat())
        : step,
  );
}

export function topLevelClasses({ body }: SourceFile): TypeDeclaration[] {
  return topLevel(body).flatMap((step) => (step.kind === "type" ? step.declaration : []));
}
