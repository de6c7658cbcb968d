// The fields that a handler checks for itself: `if req.Name == "" { http.Error(w, "...", 400); return }`.
import { dottedName, visit, type Call, type CallSite, type Statement, type SyntaxNode } from "@x/syntax";
import { absentIn, contains, refusingTests, untrimmed } from "../guards.js";

/** The call, on the way to a decoder, that is given a variable of the calling function. */
function declaringSite(decode: Call): { site: CallSite; variable: string } | undefined {
  for (const site of [decode, ...decode.callers.toReversed()]) {
    const given = (site.node?.args ?? []).map(({ value }) => dottedName(value));
    const declared: (string | undefined)[] = [];
    visit(site.context.kind === "function" ? (site.context.body ?? []) : [], (node) => {
      const isBlank =
        node.kind === "variable" && (!node.value || (node.value.kind === "new" && !node.value.properties?.length));
      if (isBlank && given.includes(dottedName(node.target))) declared.push(dottedName(node.target));
    });
    const [variable, other] = declared;
    if (variable !== undefined) return other === undefined ? { site, variable } : undefined;
  }
  return undefined;
}

/** The Go names of the fields whose zero value makes the handler refuse what `decode` read. */
export function demandedFields(decode: Call): string[] {
  const { site, variable } = declaringSite(decode) ?? {};
  const body = site?.context.kind === "function" ? (site.context.body ?? []) : [];
  const start = body.findIndex((statement) => contains([statement], (node) => node === site?.node));
  if (start === -1) return [];
  const fieldOf = (node: SyntaxNode | undefined): string | undefined =>
    node?.kind === "member" && dottedName(node.object) === variable ? node.name : undefined;
  const defaulted = new Set<string | undefined>();
  const changesBody = (statement: Statement): boolean => {
    let escapes = false;
    visit([statement], (node) => {
      if (node.kind === "assign" && fieldOf(untrimmed(node.value)) !== fieldOf(node.target))
        defaulted.add(fieldOf(node.target));
      escapes ||=
        node.kind === "call" ? fieldOf(node.callee) !== undefined : node.kind === "name" && node.name === variable;
      return node.kind !== "member" || fieldOf(node) === undefined;
    });
    return escapes;
  };
  return refusingTests(body.slice(start + 1), changesBody, true)
    .flatMap((test) => fieldOf(absentIn(test)) ?? [])
    .filter((name) => !defaulted.has(name));
}
