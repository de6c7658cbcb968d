// Classes that map their own endpoints and are found at run time, through the container or by reflection.
import { nonNullable, simpleName, stringOf, visit } from "@x/syntax";
import type { Call, FunctionDeclaration, TypeDeclaration, TypeRef, Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";

export function builderType(ref: TypeRef | undefined): string | undefined {
  const type = ref && nonNullable(ref);
  const name = type?.kind === "named" ? simpleName(type.name) : "";
  return /^(WebApplication|IApplicationBuilder|IEndpointRouteBuilder|RouteGroupBuilder)$/.test(name) ? name : undefined;
}

function takesBuilder({ body, parameters, modifiers }: FunctionDeclaration): boolean {
  const [first] = parameters;
  return !!body && !modifiers.includes("private") && !!builderType(first?.type) && !first?.modifiers.includes("this");
}

/** A `System.Type`, or one of its members. */
interface Reflected {
  type: TypeDeclaration;
  member?: string;
}

export class EndpointModules {
  private readonly reflected = new Map<Value, Reflected>();

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
  ) {}

  /** The result of a library call that finds or runs modules. */
  onCall(call: Call): Value | undefined {
    const { name, receiver, args } = call;
    const { evaluator } = this.tracer;
    const subject = receiver && this.reflected.get(receiver);
    if (subject) return this.reflect(subject, call);
    if (/^Get(Exported)?Types$/.test(name))
      return { kind: "list", items: this.implementing(call).map((type) => this.handle({ type }, call)), open: false };
    if (
      receiver?.kind === "list" &&
      /^(Where|ToList|ToArray|OrderBy)$/.test(name) &&
      receiver.items.some((item) => this.reflected.has(item))
    )
      return receiver;
    if (name === "GetType" && receiver?.kind === "object" && receiver.instanceOf)
      return this.handle({ type: receiver.instanceOf.declaration }, call);
    const created = name === "CreateInstance" ? args.map((arg) => this.reflected.get(arg)).find(Boolean) : undefined;
    if (created) return evaluator.instance(created.type);

    // A call through an interface, on an instance that is not known, may reach any implementation.
    if (receiver?.kind === "opaque" && this.tracer.routersOf(args[0]).length > 0) {
      const given = this.typeArgument(receiver.name, call);
      const methods = (given ? [given] : this.modules()).flatMap((type) =>
        type.methods.filter((method) => method.name === name && takesBuilder(method)),
      );
      for (const method of methods) this.tracer.call(evaluator.functionValue(method), args);
    }
    return undefined;
  }

  /** The class that `T` stands for in `T.Map(app)`, as the caller of the generic method wrote it. */
  private typeArgument(name: string, { context, callers }: Call): TypeDeclaration | undefined {
    const caller = callers.at(-1);
    const ref = context.kind === "function" ? caller?.node?.typeArgs[context.typeParameters.indexOf(name)] : undefined;
    return ref && caller && this.scan.project.resolveType(ref, caller.context);
  }

  private modules(): TypeDeclaration[] {
    return [...this.scan.routeFiles]
      .flatMap(({ types, language }) => (language === "csharp" ? types : []))
      .filter(
        (type) =>
          type.bases.length > 0 &&
          type.kind !== "interface" &&
          !type.modifiers.includes("abstract") &&
          type.methods.some(takesBuilder),
      );
  }

  /** The modules that derive from a type which the searching function names with `typeof`. */
  private implementing({ context }: Call): TypeDeclaration[] {
    const wanted: string[] = [];
    visit((context.kind === "function" || context.kind === "file" ? context.body : undefined) ?? [], (node) => {
      if (node.kind === "type" && "type" in node && node.type.kind === "named") wanted.push(simpleName(node.type.name));
    });
    return this.modules().filter((type) =>
      this.scan.project
        .ancestors(type)
        .slice(1)
        .some(({ declaration }) => wanted.includes(declaration.name)),
    );
  }

  private handle(target: Reflected, { context, line }: Call): Value {
    const name = { key: "Name", value: { kind: "literal", value: target.member ?? target.type.name, line } } as const;
    const value = this.tracer.evaluator.evaluate({ kind: "object", properties: [name] }, context);
    if (value.kind === "object") value.open = true;
    this.reflected.set(value, target);
    return value;
  }

  private reflect({ type, member }: Reflected, call: Call): Value | undefined {
    const { evaluator } = this.tracer;
    const { name, args } = call;
    if (/^Get(Method|Property)$/.test(name)) return this.handle({ type, member: stringOf(args[0]) }, call);
    const value = member === undefined ? undefined : evaluator.member(evaluator.instance(type), member);
    if (name === "GetValue") return value;
    return name === "Invoke" && value?.kind === "function" && args[1]?.kind === "list"
      ? this.tracer.call(value, args[1].items)
      : undefined;
  }
}
