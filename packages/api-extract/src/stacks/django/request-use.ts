// What the code of a view does with the request.
import { dottedName, findArgument, visit } from "@x/syntax";
import type { CallExpression, Expression, FunctionDeclaration, Statement } from "@x/syntax";
import { STRING, listOf } from "../../dto/wire-type.js";
import type { DeclaredParameter } from "../../routes/signature.js";
import type { Site } from "./site.js";

export interface RequestUse {
  /** The calls that are given the body as `data=`. */
  validations: { node: CallExpression; context: FunctionDeclaration }[];
  /** How often the body is read, those included. */
  bodyReads: number;
  /** Other code is given the request. */
  isHandedOn: boolean;
  /** The methods that it calls on `super()` or on `self`. */
  delegates: string[];
  query: DeclaredParameter[];
}

export function requestUse(site: Site, functions: FunctionDeclaration[]): RequestUse {
  const use: RequestUse = { validations: [], bodyReads: 0, isHandedOn: false, delegates: [], query: [] };
  const isRequest = (name: string | undefined, part: string): boolean =>
    new RegExp(`^(self\\.)?request${part}$`).test(name ?? "");
  for (const context of functions) {
    visit(context.body ?? [], (node) => {
      if (node.kind === "member" && isRequest(dottedName(node), "\\.(data|POST|FILES|body)")) use.bodyReads++;
      if (node.kind !== "call") return;
      const callee = dottedName(node.callee) ?? "";
      const data = findArgument(node, "data");
      if (data && isRequest(dottedName(data), "\\.data")) use.validations.push({ node, context });
      if (/^(super|self)\.\w+$/.test(callee)) use.delegates.push(callee.replace(/^\w+\./, ""));
      // Whatever is handed the request may read its body.
      if (!callee.startsWith("super.") && node.args.some(({ value }) => isRequest(dottedName(value), ""))) {
        use.bodyReads++;
        use.isHandedOn = true;
      }
      const name =
        isRequest(callee, "\\.(query_params|GET)\\.get(list)?") &&
        site.evaluator.string(findArgument(node, 0), context);
      if (name)
        use.query.push({ name, in: "query", type: callee.endsWith("list") ? listOf(STRING) : STRING, optional: true });
    });
  }
  return use;
}

/** `request.data`, or `json.loads(request.body)`. */
export function isJsonBody(expression: Expression): boolean {
  if (expression.kind !== "call") return /^(self\.)?request\.data$/.test(dottedName(expression) ?? "");
  const [text] = expression.args;
  const source = text?.value.kind === "call" ? text.value.callee : text?.value;
  return (
    dottedName(expression.callee) === "json.loads" && /^request\.body\b/.test((source && dottedName(source)) ?? "")
  );
}

/** Whether a view answers with an error when its serializer is not valid. */
export function refusesInvalid({ body = [] }: FunctionDeclaration): boolean {
  const isCheck = (test: Expression): boolean =>
    test.kind === "call" && dottedName(test.callee)?.endsWith(".is_valid") === true;
  const reportsErrors = (statements: Statement[]): boolean => {
    let found = false;
    visit(statements, (node) => {
      found ||=
        node.kind === "throw" ||
        (node.kind === "literal" && node.value === 400) ||
        (node.kind === "member" && /^(errors|HTTP_4\d\d\w+)$/.test(node.name));
    });
    return found;
  };
  let refuses = false;
  visit(body, (node) => {
    if (node.kind === "call" && isCheck(node)) {
      const raises = findArgument(node, "raise_exception");
      refuses ||= raises?.kind === "literal" && raises.value === true;
    } else if (node.kind === "if" && node.condition.kind === "unary")
      refuses ||= isCheck(node.condition.operand) && reportsErrors(node.whenTrue);
    else if (node.kind === "if") refuses ||= isCheck(node.condition) && reportsErrors(body);
  });
  return refuses;
}
