// The types that swag's comments give a handler. The code comes first, since nothing keeps a comment true.
import type { FunctionDeclaration } from "@x/syntax";
import { UNKNOWN, bodyOf, isKnown, listOf, type WireType } from "../../dto/wire-type.js";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";

const REQUEST = /@Param\s+\S+\s+body\s+(?<list>\[\])?(?<name>[\w.]+)(\s|$)/;
const RESPONSE = /@Success\s+2\d\d\s+\{(?:object|(?<list>array))\}\s+(?<slice>\[\])?(?<name>[\w.]+)(\s|$)/;

function commentOf({ file, line }: FunctionDeclaration): string {
  if (!file.text.includes("@Router")) return "";
  const before = file.text.split("\n", line - 1);
  return before.slice(before.findLastIndex((text) => !text.startsWith("//")) + 1).join("\n");
}

function documented(scan: Scan, handler: FunctionDeclaration, match: RegExpExecArray | null): WireType {
  const { list, slice, name } = match?.groups ?? {};
  // A comment may qualify a type of the handler's own package.
  const declaration = [name, name?.replace(`${handler.file.namespace}.`, "")]
    .map((spelling) => spelling && scan.project.resolveType({ kind: "named", name: spelling, args: [] }, handler))
    .find(Boolean);
  if (!declaration) return UNKNOWN;
  const type = scan.types.declared(declaration);
  return (list ?? slice) ? listOf(type) : type;
}

const fieldNames = (type: WireType): string =>
  bodyOf(type)
    .fields.map(({ name }) => name)
    .toSorted()
    .join();

/** The comment fills in what the code does not show, and names a literal that has just the same fields. */
function choose(seen: WireType | undefined, written: WireType): WireType | undefined {
  if (!isKnown(written)) return seen;
  if (!isKnown(seen)) return written;
  const isLiteral = seen.kind === "shape" && seen.name === undefined;
  return isLiteral && fieldNames(seen) === fieldNames(written) ? written : seen;
}

export function withSwagTypes(scan: Scan, handler: FunctionDeclaration, signature: Signature): Signature {
  const comment = commentOf(handler);
  const request = choose(signature.request, documented(scan, handler, REQUEST.exec(comment)));
  const response = choose(signature.response, documented(scan, handler, RESPONSE.exec(comment)));
  // A comment can name a type, but cannot show that a field is missing.
  return {
    ...signature,
    request,
    response,
    ...(request !== signature.request && { binding: { ignoresCase: true, isPartial: true } }),
    ...(response !== signature.response && { isResponseUncertain: true }),
  };
}
