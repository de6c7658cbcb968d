import type { Node } from "@babel/types";
import type { AuditedFile, Hit } from "./model.js";

/** As in `z.coerce.boolean`, less a leading `window` or `globalThis`. */
function dottedName(node: Node): string {
  if (node.type === "Identifier" || node.type === "JSXIdentifier") return node.name;
  if (node.type === "TSNonNullExpression") return dottedName(node.expression);
  if (node.type !== "MemberExpression" && node.type !== "OptionalMemberExpression") return "?";
  const key =
    node.property.type === "StringLiteral" ? node.property.value : node.computed ? "?" : dottedName(node.property);
  return `${dottedName(node.object)}.${key}`.replace(/^(window|globalThis|global|self)\./, "");
}

function dangerIn(node: Node, parent: Node | undefined): string | undefined {
  if (node.type === "CallExpression" || node.type === "OptionalCallExpression" || node.type === "NewExpression") {
    const callee = dottedName(node.callee);
    if (callee === "eval" || callee === "Function") return `${callee}() runs text as code`;
    if (callee === "z.coerce.boolean") return 'z.coerce.boolean() turns "false" into true';
  }
  if (node.type === "AssignmentExpression" && dottedName(node.left).endsWith(".innerHTML"))
    return "assigning innerHTML can inject markup";
  const key =
    node.type === "JSXAttribute"
      ? node.name
      : node.type === "ObjectProperty" && parent?.type === "ObjectExpression"
        ? node.key
        : undefined;
  return key && dottedName(key) === "dangerouslySetInnerHTML" ? "dangerouslySetInnerHTML can inject markup" : undefined;
}

/** Dangerous calls, `any` annotations and stray logging. */
export function antiPatterns({ text, nodes, isTest, prints }: AuditedFile): Hit[] {
  const lineAround = (offset: number): string =>
    text.slice(
      text.lastIndexOf("\n", offset) + 1,
      text.includes("\n", offset) ? text.indexOf("\n", offset) : undefined,
    );
  return nodes.flatMap(({ node, parent }): Hit[] => {
    const offset = node.start ?? 0;
    const danger = dangerIn(node, parent);
    if (danger) return [{ severity: "HIGH", message: danger, offset }];
    if (node.type === "TSTypeAnnotation") {
      const type = node.typeAnnotation.type === "TSArrayType" ? node.typeAnnotation.elementType : node.typeAnnotation;
      const isAny = type.type === "TSAnyKeyword" && !lineAround(offset).includes("any-ok");
      return isAny ? [{ severity: "MED", message: "the type any turns off checking", offset }] : [];
    }
    const callee =
      node.type === "CallExpression" || node.type === "OptionalCallExpression" ? dottedName(node.callee) : "";
    const isLogging = /^console\.(log|debug|trace)$/.test(callee) && !isTest && !prints;
    return isLogging ? [{ severity: "MED", message: `${callee}() is left in`, offset }] : [];
  });
}
