// Which classes are mapped, to which table, and which attributes each adds to those of its mapped parent.
import { memoize } from "@x/core/collections";
import { argumentOf, callChain, findAnnotation, findArgument, libraryOf, stringOf } from "@x/syntax";
import type { Opaque, PythonClasses, TypeValue, Value } from "@x/syntax";
import { flagOf, isAbsent } from "../../source/values.js";
import { MemberReader, type Member } from "./members.js";

export interface MappedClass {
  type: TypeValue;
  parent?: MappedClass;
  /** The value of `__table__`. */
  table?: Value;
  /** Absent when it shares the table of its parent, or is given a whole table. */
  tableName?: { text: string; isGuess: boolean };
  tableArguments?: Value;
  /** Those that it does not inherit from `parent`. */
  members: Member[];
  /** The bases that may add members which are not seen. */
  unknownBases: Opaque[];
  /** Whether its constructor takes its attributes as keywords, and nothing else. */
  hasKeywordConstructor: boolean;
}

const SQLALCHEMY = new Set(["sqlalchemy", "sqlmodel", "flask_sqlalchemy"]);
const DECLARATIVE_BASES = new Set([
  "DeclarativeBase",
  "DeclarativeBaseNoMeta",
  "declarative_base",
  "generate_base",
  "Model",
]);
/** Libraries whose mixins add methods and properties, but no column. */
const BEHAVIOUR_ONLY = new Set(["flask_login", "sqlalchemy_serializer", "pydantic"]);

/** Flask-SQLAlchemy's rule: `HTTPLog2Entry` is `http_log2_entry`. */
function snakeCase(name: string): string {
  return name
    .replace(/(?<=[a-z\d])[A-Z]|(?!^)[A-Z](?=[a-z])/g, "_$&")
    .toLowerCase()
    .replace(/^_+/, "");
}

export function isDeclarativeBase(classes: PythonClasses, type: TypeValue): boolean {
  return (
    findAnnotation(type.declaration, "as_declarative") !== undefined ||
    type.declaration.bases.some((ref) => {
      const base = classes.valueOfType(ref, type);
      return base.kind === "opaque" && base.name.startsWith("DeclarativeBase");
    })
  );
}

export class MappedClasses {
  private readonly reader: MemberReader;

  constructor(readonly classes: PythonClasses) {
    this.reader = new MemberReader(classes);
  }

  /** The classes of the project that it inherits from, with the `model_class` of Flask-SQLAlchemy or the `cls` of a base. */
  private hierarchyOf(type: TypeValue): TypeValue[] {
    const { classes } = this;
    const given = classes
      .libraryBases(type)
      .flatMap(callChain)
      .flatMap((call) => argumentOf(call, "model_class") ?? argumentOf(call, "cls") ?? []);
    return [
      ...new Set([type, ...given].flatMap((value) => (value.kind === "type" ? classes.projectClasses(value) : []))),
    ];
  }

  private isAbstract(type: TypeValue): boolean {
    const { classes } = this;
    const flag = classes.declaredMembers(type).find(({ name }) => name === "__abstract__");
    return isDeclarativeBase(classes, type) || (flag !== undefined && flagOf(classes.valueOf(flag)) !== false);
  }

  /** Undefined for a mixin, a base or any other class. */
  readonly of: (type: TypeValue) => MappedClass | undefined = memoize((type: TypeValue) => {
    const { classes, reader } = this;
    const { declaration } = type;
    const bases = classes.libraryBases(type);
    const hierarchy = this.hierarchyOf(type);
    const isSqlModel = bases.some(({ name }) => name === "SQLModel");
    const isTable = findArgument({ args: declaration.baseArguments }, "table");
    if (this.isAbstract(type) || (isSqlModel && !(isTable?.kind === "literal" && isTable.value === true)))
      return undefined;
    const unknownBases = bases.filter(
      (base) => !SQLALCHEMY.has(libraryOf(base) ?? "") && !BEHAVIOUR_ONLY.has(libraryOf(base) ?? ""),
    );
    const isDeclarative =
      isSqlModel ||
      bases.some((base) => DECLARATIVE_BASES.has(base.name) && SQLALCHEMY.has(libraryOf(base) ?? "")) ||
      hierarchy.some((owner) => findAnnotation(owner.declaration, "as_declarative", "mapped", "mapped_as_dataclass"));
    const namesTable = declaration.fields.some(({ name }) => name === "__tablename__");
    if (!isDeclarative && !(namesTable && unknownBases.length > 0)) return undefined;

    const parent = isSqlModel ? undefined : classes.projectClasses(type).slice(1).map(this.of).find(Boolean);
    const inherited = new Set(parent ? this.hierarchyOf(parent.type) : []);
    const visible = new Map(
      hierarchy
        .toReversed()
        .flatMap((owner) => classes.declaredMembers(owner))
        .map((member) => [member.name, member]),
    );
    // What a mapped parent assigns is that parent's, but a `@declared_attr` answers for every class.
    const directive = (name: string): Value | undefined => {
      const member = visible.get(name);
      return member && (member.kind === "method" || !inherited.has(member.owner))
        ? reader.valueOf(member, type)
        : undefined;
    };
    const members = [...visible.values()]
      .filter(({ owner, name }) => !inherited.has(owner) && !name.startsWith("__"))
      .map((member) => reader.read(member, type, isSqlModel));
    const table = directive("__table__");
    const hasKey = members.some((member) => member.kind === "column" && member.column.primaryKey);
    const isFlask = bases.some((base) => libraryOf(base) === "flask_sqlalchemy");
    // Flask-SQLAlchemy keeps a subclass with no key in the table of its parent, whatever name it is given.
    const given = isFlask && parent && !hasKey && !directive("__table_args__") ? undefined : directive("__tablename__");
    const usual = isSqlModel
      ? declaration.name.toLowerCase()
      : isFlask && (hasKey || !parent)
        ? snakeCase(declaration.name)
        : undefined;
    const text = table ? undefined : given ? stringOf(given) : usual;
    const isGuess = !table && text === undefined && (!isAbsent(given) || !parent);
    if (!isDeclarative && !members.some(({ kind }) => kind === "column")) return undefined;
    if (isGuess && !given && unknownBases.length === 0) return undefined;
    return {
      type,
      parent,
      table,
      tableName: isGuess
        ? { text: snakeCase(declaration.name), isGuess }
        : text === undefined
          ? undefined
          : { text, isGuess },
      tableArguments: directive("__table_args__"),
      members,
      unknownBases,
      hasKeywordConstructor:
        unknownBases.length === 0 && hierarchy.every((owner) => owner.declaration.constructors.length === 0),
    };
  });
}
