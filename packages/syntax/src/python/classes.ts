// Python's classes as the interpreter sees them, for frameworks that are configured by subclassing.
import type { Evaluator } from "../evaluate/evaluator.js";
import { opaque, type Opaque, type TypeValue, type Value } from "../evaluate/value.js";
import type { Field, FunctionDeclaration, TypeRef } from "../tree.js";

/** A class of the project, or a library's. */
export type PythonClass = TypeValue | Opaque;

/** What a class body binds to a name. */
export type ClassMember = { name: string; owner: TypeValue; line: number } & (
  | { kind: "field"; field: Field }
  | { kind: "method"; declaration: FunctionDeclaration }
);

/** C3 linearization. Of a hierarchy that Python would refuse, the first candidate is taken. */
function merge(lines: PythonClass[][]): PythonClass[] {
  const order: PythonClass[] = [];
  for (let rest = lines; ;) {
    const heads = rest.flatMap((line) => line.slice(0, 1));
    const next = heads.find((head) => rest.every((line) => line.indexOf(head) <= 0)) ?? heads[0];
    if (!next) return order;
    order.push(next);
    rest = rest.map((line) => line.filter((entry) => entry !== next));
  }
}

export class PythonClasses {
  private readonly orders = new Map<TypeValue, PythonClass[]>();

  constructor(readonly evaluator: Evaluator) {}

  /** The value of a name in an annotation or a list of bases, less its type arguments. */
  valueOfType(ref: TypeRef, owner: TypeValue): Value {
    const { evaluator } = this;
    if (ref.kind === "value") return evaluator.evaluateOn(owner, ref.expression);
    if (ref.kind !== "named") return opaque();
    const [name = "", ...members] = ref.name.split(".");
    const head = evaluator.evaluateOn(owner, { kind: "name", name });
    return members.reduce((value, member) => evaluator.member(value, member), head);
  }

  /** The class, then its bases in the order in which Python searches them. */
  resolutionOrder(type: TypeValue): PythonClass[] {
    const known = this.orders.get(type);
    if (known) return known;
    // A class may seem to inherit from itself, when it takes the name of its base.
    this.orders.set(type, [type]);
    const bases = type.declaration.bases.map((ref): PythonClass => {
      const base = this.valueOfType(ref, type);
      if (base.kind === "opaque" || (base.kind === "type" && base !== type)) return base;
      return opaque(ref.kind === "named" ? ref.name : "?");
    });
    const lines = bases.map((base) => (base.kind === "type" ? this.resolutionOrder(base) : [base]));
    const order = [type, ...merge([...lines, bases]).filter((base) => base !== type)];
    this.orders.set(type, order);
    return order;
  }

  projectClasses(type: TypeValue): TypeValue[] {
    return this.resolutionOrder(type).filter((entry) => entry.kind === "type");
  }

  /** The bases whose source is not in the project, less the standard library's, which add nothing to a framework. */
  libraryBases(type: TypeValue): Opaque[] {
    return this.resolutionOrder(type)
      .filter((entry) => entry.kind === "opaque")
      .filter(({ module, name }) => name !== "object" && module !== "typing" && module !== "abc");
  }

  /** What one class body binds, in source order. */
  declaredMembers(owner: TypeValue): ClassMember[] {
    const { fields, methods } = owner.declaration;
    return [
      ...fields.map((field) => ({ kind: "field" as const, field, name: field.name, line: field.line, owner })),
      ...methods.map((declaration) => {
        const { name, line } = declaration;
        return { kind: "method" as const, declaration, name, line, owner };
      }),
    ].sort((a, b) => a.line - b.line);
  }

  /** Each name with the member that wins it, those of the bases first. */
  members(type: TypeValue): Map<string, ClassMember> {
    const inherited = this.projectClasses(type).toReversed();
    return new Map(inherited.flatMap((owner) => this.declaredMembers(owner)).map((member) => [member.name, member]));
  }

  valueOf({ owner, name }: ClassMember): Value {
    return this.evaluator.member(owner, name);
  }

  /** The value that the class, or the nearest base in the project, assigns to a name. */
  attribute(type: TypeValue, name: string): Value | undefined {
    const owner = this.projectClasses(type).find(({ declaration }) =>
      declaration.fields.some((field) => field.name === name && field.value),
    );
    return owner && this.evaluator.member(owner, name);
  }

  /** The class of this name in the body of the class itself, such as its `Meta`. */
  nestedClass({ declaration }: TypeValue, name: string): TypeValue | undefined {
    const nested = declaration.file.types.find((type) => type.owner === declaration && type.name === name);
    return nested && this.evaluator.typeValue(nested);
  }
}
