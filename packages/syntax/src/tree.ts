// The one tree that all five languages are read into. It keeps what extractors ask about and flattens the rest into `other`.
import type { Language } from "./language.js";

export type Primitive = string | number | boolean | null | undefined;

/** The method that the `if` of a Python comprehension is read as. Unlike `filter`, it keeps no item that is in doubt. */
export const COMPREHENSION_FILTER = "#if";

export interface Argument {
  /** Set for `name=value` and `name: value`. It is `**` for Python's `**options`. */
  name?: string;
  value: Expression;
}

export interface Property {
  /** Absent for a spread, and for a positional element of a Go literal. */
  key?: string | Expression;
  value: Expression;
}

export interface CallExpression {
  /** `new` also covers Go's `T{...}` and C#'s `new()`, whose `type` is absent when the source leaves it out. */
  kind: "call" | "new";
  callee: Expression;
  args: Argument[];
  typeArgs: TypeRef[];
  type?: TypeRef;
  /** A C# initializer, or the body of a Go literal. */
  properties?: Property[];
  /** Of the called name, so that each link of a chain has its own. */
  line: number;
  column: number;
}

/**
 * `await`, parentheses and non-null assertions are dropped. `this` and `super` are names. Patterns are written as the
 * object, array, spread and assign (default value) expressions that they mirror. Operators are spelt as in JavaScript.
 */
export type Expression =
  | { kind: "literal"; value: Primitive; line: number }
  | { kind: "template"; parts: (string | Expression)[]; tag?: Expression; line: number }
  | { kind: "regex"; source: string; flags: string }
  | { kind: "name"; name: string }
  /** `optional` is JavaScript's `?.`. */
  | { kind: "member"; object: Expression; name: string; optional?: true; line: number; column: number }
  | { kind: "index"; object: Expression; index: Expression }
  | CallExpression
  | { kind: "object"; properties: Property[] }
  | { kind: "array"; items: Expression[] }
  | { kind: "spread"; value: Expression }
  | { kind: "function"; declaration: FunctionDeclaration }
  | { kind: "class"; declaration: TypeDeclaration }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "conditional"; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: "assign"; target: Expression; value: Expression }
  | { kind: "cast"; value: Expression; type: TypeRef }
  /** `X.class`, `typeof(X)`, or a Go type where a value may stand. */
  | { kind: "type"; type: TypeRef }
  | { kind: "other"; children: Expression[]; element?: Element };

/** A JSX element. The values of its attributes are the first of the expression's `children`. */
export interface Element {
  /** The name of an HTML tag, or the component. */
  tag: string | Expression;
  attributes: Property[];
  line: number;
}

export interface VariableStatement {
  kind: "variable";
  target: Expression;
  type?: TypeRef;
  value?: Expression;
  constant: boolean;
  line: number;
}

export interface SwitchCase {
  /** Absent for `default`. */
  label?: Expression;
  /** Whether the next case's body runs after its own. */
  fallsThrough: boolean;
}

export type Statement =
  | { kind: "expression"; value: Expression }
  | VariableStatement
  | { kind: "function"; declaration: FunctionDeclaration }
  | { kind: "type"; declaration: TypeDeclaration }
  | { kind: "return" | "throw"; value?: Expression; line: number }
  | { kind: "if"; condition: Expression; whenTrue: Statement[]; whenFalse: Statement[] }
  /** `key` takes each index or key, and `item` each element. Other loops have only a body. */
  | { kind: "loop"; key?: Expression; item?: Expression; iterable?: Expression; body: Statement[] }
  /** Any one of the bodies may run: the cases of a switch, or catch clauses. A JavaScript switch also says which. */
  | { kind: "branches"; bodies: Statement[][]; subject?: Expression; cases?: SwitchCase[] }
  | { kind: "block"; body: Statement[] };

export type TypeRef =
  /** `name` is as written, dots included. */
  | { kind: "named"; name: string; args: TypeRef[] }
  | { kind: "array"; element: TypeRef }
  /** `T?`, `*T`, `T | null` and `T | None`. */
  | { kind: "nullable"; type: TypeRef }
  | { kind: "union" | "intersection" | "tuple"; types: TypeRef[] }
  /** `open` when an index signature or a mapped key admits other fields. */
  | { kind: "object"; fields: Field[]; open: boolean }
  | { kind: "map"; key: TypeRef; value: TypeRef }
  | { kind: "literal"; value: Primitive }
  /** `typeof x`, a mixin call after `extends`, or the metadata in Python's `Annotated`. */
  | { kind: "value"; expression: Expression }
  | { kind: "other"; text: string };

/** A decorator, annotation or attribute. */
export interface Annotation {
  /** As written, dots included. */
  name: string;
  args: Argument[];
  typeArgs: TypeRef[];
  expression: Expression;
  line: number;
}

interface Declared {
  name: string;
  annotations: Annotation[];
  /**
   * Keywords as written. Accessors add `get`, `set` or `init`, a TypeScript or Java subclass `extends`, a Go alias `=`,
   * a C# property that starts as `string.Empty` `empty`, and one whose setter has a body `coded`.
   */
  modifiers: string[];
  line: number;
}

export interface Parameter extends Declared {
  /** The name or pattern that it binds. `name` is empty for a pattern. */
  target: Expression;
  type?: TypeRef;
  defaultValue?: Expression;
  optional?: boolean;
  rest?: "positional" | "named";
}

/** Also a C# property, a record component, an enum member and a TypeScript parameter property. */
export interface Field extends Declared {
  type?: TypeRef;
  value?: Expression;
  optional?: boolean;
  /** A Go struct tag, without its quotes. */
  tag?: string;
  /** A Go field with no name of its own; `name` is then the type's. */
  embedded?: boolean;
}

export interface FunctionDeclaration extends Declared {
  kind: "function";
  file: SourceFile;
  /** The type that it is written in. */
  owner?: TypeDeclaration;
  typeParameters: string[];
  parameters: Parameter[];
  /** A tuple where Go returns several values. */
  returnType?: TypeRef;
  throws: TypeRef[];
  /** Absent for a bare signature. */
  body?: Statement[];
  receiver?: Parameter;
  /** Its whole source. */
  text: string;
}

export interface TypeDeclaration extends Declared {
  kind: "class" | "interface" | "record" | "struct" | "enum" | "alias" | "annotation";
  file: SourceFile;
  /** The type that it is nested in. */
  owner?: TypeDeclaration;
  /** Its package or namespace; empty where there is none. */
  namespace: string;
  typeParameters: string[];
  /** Superclass first, then interfaces. Go's embedded types are fields. */
  bases: TypeRef[];
  /** The arguments of a C# primary constructor's base, or Python's class keywords. */
  baseArguments: Argument[];
  fields: Field[];
  /** Go's methods stand apart from their type: ask `Project.methodsOf`. */
  methods: FunctionDeclaration[];
  /** A primary constructor has the modifier `primary`. A call of the base constructor is a call of `super` in the body. */
  constructors: FunctionDeclaration[];
  /** What an alias stands for. */
  aliased?: TypeRef;
}

export interface Import {
  /** The specifier, package or namespace, as written. */
  module: string;
  /** What is taken from it: a member, `default`, or `*` for the module itself. */
  name: string;
  /** The name that it binds. Absent when it brings all members into scope, or none. */
  local?: string;
  /** Java's `import static`, or C#'s `using static`. */
  isStatic?: boolean;
  /** TypeScript's `import type`, which leaves nothing at run time. */
  isTypeOnly?: boolean;
  line: number;
}

/** An ES export of the local `source`, or of `source` in `module`. Both names are `*` in `export * from`. */
export interface Export {
  name: string;
  source: string;
  module?: string;
}

export interface SourceFile {
  kind: "file";
  path: string;
  language: Language;
  text: string;
  /** Its package, or its first namespace. */
  namespace: string;
  imports: Import[];
  exports: Export[];
  body: Statement[];
  /** Every type declared in it, at any depth. */
  types: TypeDeclaration[];
  /** Lines where the grammar gave up. Code there is missing from the tree. */
  errorLines: number[];
}

/** A place from which names are looked up. */
export type Context = SourceFile | TypeDeclaration | FunctionDeclaration;
