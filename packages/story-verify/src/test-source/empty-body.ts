import { dottedName, visit, type Statement } from "@x/syntax";

/** What a body can say without touching the product: `expect(true).toBe(true)`, `assert True`, `t.Log("later")`. */
const IDLE_NAME =
  /^(expect|undefined|print|assert(\.\w+)?|require\.\w+|((self|Assert(ions)?)\.)?assert(True|False|Equals?|That|NotNull)|Assert\.\w+|t(\.(Log|Logf|Parallel|Helper))?|console\.\w+|fmt\.Print\w*|System\.out\.\w+)$/;

/** Whether a test names nothing but assertions and logging, so that no code of the product can run. */
export function isEmptyBody(body: readonly Statement[]): boolean {
  let isEmpty = true;
  visit(body, (node) => {
    const name = node.kind === "name" || node.kind === "member" ? dottedName(node) : undefined;
    if (name === undefined ? node.kind === "new" || node.kind === "type" : !IDLE_NAME.test(name)) isEmpty = false;
    return isEmpty && name === undefined;
  });
  return isEmpty;
}
