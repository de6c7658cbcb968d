// Cuts a method down to what its return values need. Running the rest would lead into many more files.
import { visit, type Expression, type Statement, type SyntaxNode } from "@x/syntax";

const UNKNOWN_CONDITION: Expression = { kind: "other", children: [] };

function assignedName(statement: Statement): string | undefined {
  const assignment = statement.kind === "expression" ? statement.value : statement;
  return "target" in assignment && assignment.target.kind === "name" ? assignment.target.name : undefined;
}

/** The `return` and `throw` statements of a body, the assignments that lead to them, and the branches around both. */
export function returnSlice(body: readonly Statement[]): Statement[] {
  const needed = new Set<string>();
  const need = (node: SyntaxNode): void =>
    visit([node], (own) => {
      if (own.kind === "name") needed.add(own.name);
    });

  // Backwards, so that each use is met before what it uses.
  const slice = (statements: readonly Statement[]): Statement[] => statements.toReversed().flatMap(keep).toReversed();
  const keep = (statement: Statement): Statement[] => {
    switch (statement.kind) {
      case "throw":
        return [{ ...statement, value: undefined }];
      case "if":
        return [
          {
            kind: "if",
            condition: UNKNOWN_CONDITION,
            whenFalse: slice(statement.whenFalse),
            whenTrue: slice(statement.whenTrue),
          },
        ];
      case "branches":
        return [{ kind: "branches", bodies: statement.bodies.map(slice) }];
      case "block":
        return [{ kind: "block", body: slice(statement.body) }];
      case "loop": {
        const inner = slice(statement.body);
        const { item, iterable } = statement;
        if (!iterable || item?.kind !== "name" || !needed.has(item.name)) return [{ kind: "loop", body: inner }];
        need(iterable);
        return [{ ...statement, body: inner }];
      }
      default:
        if (statement.kind !== "return" && statement.kind !== "function" && !needed.has(assignedName(statement) ?? ""))
          return [];
        need(statement);
        return [statement];
    }
  };
  return slice(body);
}
