import { summaryOf, visit, type Evaluator, type FunctionValue, type SourceFile, type Value } from "@x/syntax";

export function namesUp(file: SourceFile): boolean {
  return summaryOf(file).names.has("up") || file.exports.some(({ name }) => name === "up");
}

/** What a JavaScript migration may export under a name, however it does that. */
export function exportedAs(evaluator: Evaluator, file: SourceFile, member: string): Value[] {
  const named = (name: string): Value => evaluator.evaluate({ kind: "name", name }, file);
  const exported = (wanted: string): Value[] =>
    file.exports.filter(({ name }) => name === wanted).map(({ source }) => named(source));
  const holders = [...exported("default"), evaluator.member(named("module"), "exports")];
  return [...exported(member), ...holders.map((holder) => evaluator.member(holder, member))];
}

export function exportedUp(evaluator: Evaluator, file: SourceFile): FunctionValue | undefined {
  return exportedAs(evaluator, file, "up").find((value) => value.kind === "function");
}

/** The exported `up`, or else the `up` of each object in a file that lists several migrations. `[undefined]` when there is none. */
export function upFunctions(evaluator: Evaluator, file: SourceFile): (FunctionValue | undefined)[] {
  const exported = exportedUp(evaluator, file);
  if (exported) return [exported];
  const listed: FunctionValue[] = [];
  visit(file.body, (node) => {
    for (const { key, value } of node.kind === "object" ? node.properties : []) {
      const up = key === "up" ? evaluator.evaluate(value, file) : undefined;
      if (up?.kind === "function") listed.push(up);
    }
  });
  return listed.length > 0 ? listed : [undefined];
}
