// Cuts a method down to what its return values need. Running the rest would lead into many more files.
import { typeText, visit, type Expression, type Statement, type SyntaxNode } from "@x/syntax";

const UNKNOWN_CONDITION: Expression = { kind: "other", children: [] };

/** `a` in `a = 1` and `a["k"] = 1`. */
function assignedNames(statement: Statement): string[] {
  const effect = statement.kind === "expression" ? statement.value : statement;
  const nameOf = (expression: Expression): string[] => (expression.kind === "name" ? [expression.name] : []);
  if ("target" in effect) return nameOf(effect.target.kind === "index" ? effect.target.object : effect.target);
  return [];
}

/** The maps and lists that a statement names. It may fill them: `a.put("k", 1)`, `fill(a)`, `rows.forEach(r -> a.add(r))`. */
function collectionsNamed(statement: Statement, collections: ReadonlySet<string>): string[] {
  const names: string[] = [];
  visit([statement], (node) => {
    if (node.kind === "name" && collections.has(node.name)) names.push(node.name);
  });
  return names;
}

/** The variables that hold a new map or list. */
function collectionsIn(body: readonly Statement[]): Set<string> {
  const names = new Set<string>();
  visit(body, (node) => {
    if (node.kind !== "variable" || node.target.kind !== "name" || !node.value) return;
    const type = node.value.kind === "new" ? (node.value.type ?? node.type) : node.type;
    if (type && /^[\w.]*(Map|Dictionary|List)\b/.test(typeText(type))) names.add(node.target.name);
  });
  return names;
}

/** The variables that are given an entry. Each may be another name for a map that is returned. */
function filledIn(body: readonly Statement[]): string[] {
  const holders: Expression[] = [];
  visit(body, (node) => {
    if (node.kind === "assign" && node.target.kind === "index") holders.push(node.target.object);
    else if (node.kind === "call" && node.callee.kind === "member") {
      const { name, object } = node.callee;
      if (/^(put|compute|merge)/.test(name) || (/^(Try)?Add$/.test(name) && node.args.length === 2))
        holders.push(object);
    }
  });
  return holders.flatMap((holder) => (holder.kind === "name" ? holder.name : []));
}

/** The `return` and `throw` statements of a body, the assignments that lead to them, and the branches around both. */
export function returnSlice(body: readonly Statement[]): Statement[] {
  const needed = new Set(filledIn(body));
  const collections = new Set([...collectionsIn(body), ...needed]);
  const need = (node: SyntaxNode): void =>
    visit([node], (part) => {
      if (part.kind === "name") needed.add(part.name);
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
        if (
          statement.kind !== "return" &&
          statement.kind !== "function" &&
          ![...assignedNames(statement), ...collectionsNamed(statement, collections)].some((name) => needed.has(name))
        )
          return [];
        need(statement);
        return [statement];
    }
  };
  return slice(body);
}
