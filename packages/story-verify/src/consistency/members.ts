import {
  dottedName,
  nonNullable,
  simpleName,
  typeText,
  visit,
  type FunctionDeclaration,
  type SourceFile,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import { stem } from "../file-kinds.js";
import type { Member, Method } from "./compare.js";

const ASYNC = /^(Promise|Task|ValueTask|CompletableFuture|CompletionStage)$/;
const ERROR_AS_VALUE = /^(Optional|Result|Either|error)$/;

const squash = (name: string): string => name.toLowerCase().replace(/[-_.]/g, "");

/** The type without qualifiers, and unless `strict`, without generic arguments. */
function comparable(type: TypeRef, strict: boolean): TypeRef {
  const inner = (other: TypeRef): TypeRef => comparable(other, strict);
  const anything: TypeRef = { kind: "other", text: "_" };
  if (type.kind === "named") return { ...type, name: simpleName(type.name), args: strict ? type.args.map(inner) : [] };
  if (type.kind === "nullable") return { ...type, type: inner(type.type) };
  if (type.kind === "array") return { ...type, element: strict ? inner(type.element) : anything };
  if (type.kind === "map") return strict ? type : { ...type, key: anything, value: anything };
  return "types" in type ? { ...type, types: type.types.map(inner) } : type;
}

/** The type in which a method hands back its failure, if it does. */
function errorValue(type: TypeRef | undefined): string | undefined {
  const returned = type?.kind === "tuple" ? type.types.at(-1) : type && nonNullable(type);
  if (returned?.kind !== "named") return undefined;
  const name = simpleName(returned.name);
  if (ASYNC.test(name)) return errorValue(returned.args[0]);
  return ERROR_AS_VALUE.test(name) ? name : undefined;
}

/** The first class that the nodes create. */
function createdBy(nodes: Parameters<typeof visit>[0]): string {
  const created: string[] = [];
  visit(nodes, (node) => {
    if (node.kind === "new") created.push(dottedName(node.callee) ?? "");
  });
  return created[0] || "an exception";
}

function thrownBy({ throws, body = [] }: FunctionDeclaration): string | undefined {
  const thrown = throws.map(typeText);
  visit(body, (node) => {
    if (node.kind === "throw") thrown.push(createdBy([node]));
    else if (node.kind === "call" && dottedName(node.callee) === "panic") thrown.push("panic");
    else if (node.kind === "call" && node.callee.kind === "member" && node.callee.name === "orElseThrow")
      thrown.push(createdBy(node.args.map(({ value }) => value)));
    // What a callback throws is not this method's doing.
    return node.kind !== "function";
  });
  return thrown[0] && simpleName(thrown[0]);
}

function toMethod(method: FunctionDeclaration, strict: boolean): Method {
  const { name, line, returnType } = method;
  const returns = returnType && typeText(comparable(returnType, strict));
  return { name, line, returns, errorValue: errorValue(returnType), throws: thrownBy(method) };
}

function hasModifier({ modifiers }: FunctionDeclaration, ...keywords: string[]): boolean {
  return keywords.some((keyword) => modifiers.includes(keyword));
}

/** Go keeps methods and constructors beside the type. */
function goFunctions({ body }: SourceFile, type: TypeDeclaration): Pick<TypeDeclaration, "methods" | "constructors"> {
  const functions = body.flatMap((statement) => (statement.kind === "function" ? statement.declaration : []));
  const isMethod = ({ receiver }: FunctionDeclaration): boolean => {
    const receiverType = receiver?.type && nonNullable(receiver.type);
    return receiverType?.kind === "named" && receiverType.name === type.name;
  };
  const isConstructor = ({ name, receiver }: FunctionDeclaration): boolean =>
    !receiver && (name === "New" || name.toLowerCase() === `new${type.name.toLowerCase()}`);
  return { methods: [...type.methods, ...functions.filter(isMethod)], constructors: functions.filter(isConstructor) };
}

/** What the checks compare of a file's main type: the one named after the file, or else after its role. */
export function memberOf(source: SourceFile, role: string, strict: boolean): Member | undefined {
  const fileName = squash(stem(source.path));
  const withRole = source.types.filter(({ name, owner }) => !owner && squash(name).endsWith(role));
  const types = withRole.toSorted((a, b) => Number(a.kind === "interface") - Number(b.kind === "interface"));
  const type = types.find(({ name }) => squash(name) === fileName) ?? types[0];
  if (!type) return undefined;

  const { methods, constructors } = source.language === "go" ? goFunctions(source, type) : type;
  // A record's header lists its data, and is no constructor that someone chose.
  const explicit = constructors.filter(
    (each) => !hasModifier(each, "private", "protected", "static", ...(type.kind === "record" ? ["primary"] : [])),
  );
  const [widest] = explicit.toSorted((a, b) => b.parameters.length - a.parameters.length);
  return {
    name: type.name,
    file: source.path,
    widestConstructor: widest && { arity: widest.parameters.length, line: widest.line },
    methods: methods.filter((method) => !hasModifier(method, "private")).map((method) => toMethod(method, strict)),
  };
}
