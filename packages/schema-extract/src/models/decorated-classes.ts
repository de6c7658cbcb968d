// TypeScript classes as a decorator library sees them: through mixins, aliases and the project's own decorators.
import {
  Evaluator,
  alternatives,
  typeText,
  type Annotation,
  type Call,
  type EvaluatorOptions,
  type Project,
  type TypeDeclaration,
  type TypeRef,
  type TypeValue,
  type Value,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf } from "../source/values.js";

/** One application of a library's decorator. */
export interface Use {
  name: string;
  args: Value[];
}

export interface Member {
  name: string;
  isMethod: boolean;
  uses: Use[];
  place: Place;
  type?: TypeRef;
  owner?: TypeDeclaration;
}

export interface ClassShape {
  /** The class, then its superclasses. */
  lineage: TypeValue[];
  /** Inherited ones first. */
  members: Member[];
  /** Why there may be more members. */
  gaps: { reason: string; place: Place }[];
}

export const findUse = (uses: readonly Use[], ...names: string[]): Use | undefined =>
  uses.find(({ name }) => names.includes(name));

export const typeOf = ({ type }: Member): string | undefined => type && typeText(type);

/** Libraries whose decorators and base classes add no stored member. */
const HARMLESS =
  /^(@nestjs\/|class-(validator|transformer)|type-graphql|@automapper\/|@ptc-org\/|nestjs-|routing-controllers|tsoa|mongoose$|events$)/;

export class DecoratedClasses {
  readonly evaluator: Evaluator;
  private seen: Call[] | undefined;
  private readonly shapes = new Map<TypeValue, ClassShape>();

  constructor(
    private readonly project: Project,
    private readonly library: RegExp,
    { onCall, enter }: Pick<EvaluatorOptions, "onCall" | "enter"> = {},
  ) {
    this.evaluator = new Evaluator(project, {
      lazy: true,
      enter,
      onCall: (call, result) => {
        if (this.isFromLibrary(call)) this.seen?.push(call);
        return onCall?.(call, result);
      },
    });
  }

  isFromLibrary({ callee }: Call): boolean {
    return callee.kind === "opaque" && !callee.call && this.library.test(callee.module ?? "");
  }

  /** The library's decorators that these annotations apply, directly or not. */
  usesOf(annotations: readonly Annotation[], on: TypeValue): Use[] {
    return annotations.flatMap(({ name, expression }): Use[] => {
      const definition = this.project.resolve(name, on.declaration);
      if (definition?.kind === "external" && HARMLESS.test(definition.module) && !this.library.test(definition.module))
        return [];
      const seen: Call[] = (this.seen = []);
      const applied = (value: Value): Call[] =>
        alternatives(value).flatMap((result) => {
          if (result.kind === "function") this.evaluator.call(result);
          if (result.kind !== "opaque" || !result.call) return [];
          return result.call.name === "applyDecorators" ? result.call.args.flatMap(applied) : [result.call];
        });
      const decorator = this.evaluator.evaluateOn(on, expression);
      const calls = applied(decorator);
      this.seen = undefined;
      if (decorator.kind === "opaque" && !decorator.call && this.library.test(decorator.module ?? ""))
        return [{ name: decorator.name, args: [] }];
      // A decorator from elsewhere is taken at its name: a package may re-export the library's.
      return [...new Set([...calls, ...seen])].filter(
        ({ callee }) =>
          callee.kind === "opaque" && (this.library.test(callee.module ?? "") || !HARMLESS.test(callee.module ?? "")),
      );
    });
  }

  /** The class that `() => User`, `() => [User]` or `User` stands for. */
  classOf(value: Value | undefined): TypeValue | undefined {
    const result = value?.kind === "function" ? this.evaluator.call(value) : value;
    const single = result?.kind === "list" ? result.items[0] : result;
    return single?.kind === "type" && single.declaration.kind === "class" ? single : undefined;
  }

  shapeOf(type: TypeValue): ClassShape {
    const shape = this.shapes.get(type) ?? this.readShape(type);
    this.shapes.set(type, shape);
    return shape;
  }

  private readShape(type: TypeValue): ClassShape {
    const lineage = [type];
    const gaps: ClassShape["gaps"] = [];
    for (const ancestor of lineage) {
      const { declaration } = ancestor;
      const place = placeOf(declaration, declaration.line);
      if (declaration.file.errorLines.length > 0)
        gaps.push({ reason: `the file of ${declaration.name} has a syntax error`, place });
      const base = this.evaluator.superclass(ancestor);
      if (base?.kind === "type" && !lineage.includes(base) && lineage.length < MAX_LINEAGE) lineage.push(base);
      else if (base && !this.isEmptyBase(base))
        gaps.push({ reason: `the base class of ${declaration.name} is not in the project`, place });
    }
    const members = new Map<string, Member>();
    for (const member of lineage.toReversed().flatMap((ancestor) => this.declaredMembers(ancestor))) {
      const inherited = members.get(member.name);
      // Redeclaring a member without decorators leaves its mapping as it was.
      if (member.uses.length > 0 || !inherited?.uses.length) members.set(member.name, member);
    }
    return { lineage, members: [...members.values()], gaps };
  }

  private isEmptyBase(base: Value): boolean {
    if (base.kind !== "opaque" || base.call) return false;
    return this.library.test(base.module ?? "") || HARMLESS.test(base.module ?? "");
  }

  private declaredMembers(type: TypeValue): Member[] {
    const { declaration: owner } = type;
    const member = (
      annotated: { name: string; annotations: Annotation[]; line: number },
      isMethod: boolean,
      ref?: TypeRef,
    ): Member => ({
      name: annotated.name,
      isMethod,
      uses: this.usesOf(annotated.annotations, type),
      place: placeOf(owner, annotated.line),
      type: ref,
      owner,
    });
    return [
      ...owner.fields
        .filter(({ modifiers }) => !modifiers.includes("static"))
        .map((field) => member(field, field.value?.kind === "function", field.type)),
      ...owner.methods.map((method) => {
        const isAccessor = method.modifiers.some((modifier) => modifier === "get" || modifier === "set");
        return member(method, !isAccessor, isAccessor ? method.returnType : undefined);
      }),
    ];
  }
}

const MAX_LINEAGE = 50;
