// @x/syntax

export interface Ancestor {
  declaration: TypeDeclaration;
  typeArguments: ReadonlyMap<string, TypeRef>;
}

export interface Annotation {
  name: string;
  args: Argument[];
  typeArgs: TypeRef[];
  expression: Expression;
  line: number;
}

export interface Argument {
  name?: string;
  value: Expression;
}

export const COMPREHENSION_FILTER = "#if";

export interface Call extends CallSite {
  callee: Value;
  receiver?: Value;
  name: string;
  args: Value[];
  named: ReadonlyMap<string, Value>;
  typeArgs: TypeRef[];
  isNew: boolean;
  callers: readonly CallSite[];
}

export interface CallExpression {
  kind: "call" | "new";
  callee: Expression;
  args: Argument[];
  typeArgs: TypeRef[];
  type?: TypeRef;
  properties?: Property[];
  line: number;
  column: number;
}

export interface CallSite {
  node?: CallExpression;
  context: Context;
  line: number;
}

export type ClassMember = {
  name: string;
  owner: TypeValue;
  line: number;
} & ({
  kind: "field";
  field: Field;
} | {
  kind: "method";
  declaration: FunctionDeclaration;
});

export type Context = SourceFile | TypeDeclaration | FunctionDeclaration;

export type Definition = {
  kind: "type";
  declaration: TypeDeclaration;
} | {
  kind: "function";
  declaration: FunctionDeclaration;
} | {
  kind: "variable";
  statement: VariableStatement;
  name: string;
  file: SourceFile;
} | {
  kind: "field";
  field: Field;
  owner: TypeDeclaration;
} | {
  kind: "module";
  path: string;
  from: SourceFile;
} | {
  kind: "external";
  module: string;
  path: string;
};

export class Evaluator {
  readonly project: Project;
  private readonly machine;
  constructor(project: Project, options?: EvaluatorOptions);
  get abandoned(): readonly Call[];
  evaluate(expression: Expression, context: Context): Value;
  string(expression: Expression | undefined, context: Context): string | undefined;
  member(value: Value, name: string): Value;
  assign(target: Value, name: string, value: Value): void;
  object(members: Readonly<Record<string, Value>>): ObjectValue;
  get isInBranch(): boolean;
  call(callee: FunctionValue, args?: Value[]): Value;
  afresh<T>(work: () => T): T;
  run(file: SourceFile): void;
  exportsOf(file: SourceFile): Value;
  instance(declaration: TypeDeclaration): ObjectValue;
  typeValue(declaration: TypeDeclaration): TypeValue;
  evaluateOn(type: TypeValue, expression: Expression): Value;
  superclass(type: TypeValue): Value | undefined;
  functionValue(declaration: FunctionDeclaration): FunctionValue;
  hasRun(declaration: FunctionDeclaration): boolean;
  explore(file: SourceFile, wanted?: (declaration: FunctionDeclaration) => boolean): void;
}

export interface EvaluatorOptions {
  onCall?: (call: Call, result: Opaque) => Value | undefined | void;
  enter?: (callee: FunctionValue, call: Call) => boolean;
  onRead?: (value: Opaque, site: CallSite & {
    column: number;
  }) => void;
  lazy?: boolean;
  forgetExplored?: boolean;
  changingState?: boolean;
  isInjected?: (declaration: TypeDeclaration) => boolean;
}

export interface Export {
  name: string;
  source: string;
  module?: string;
}

export type Expression = {
  kind: "literal";
  value: Primitive;
  line: number;
} | {
  kind: "template";
  parts: (string | Expression)[];
  tag?: Expression;
  line: number;
} | {
  kind: "regex";
  source: string;
  flags: string;
} | {
  kind: "name";
  name: string;
} | {
  kind: "member";
  object: Expression;
  name: string;
  line: number;
  column: number;
} | {
  kind: "index";
  object: Expression;
  index: Expression;
} | CallExpression | {
  kind: "object";
  properties: Property[];
} | {
  kind: "array";
  items: Expression[];
} | {
  kind: "spread";
  value: Expression;
} | {
  kind: "function";
  declaration: FunctionDeclaration;
} | {
  kind: "class";
  declaration: TypeDeclaration;
} | {
  kind: "binary";
  operator: string;
  left: Expression;
  right: Expression;
} | {
  kind: "unary";
  operator: string;
  operand: Expression;
} | {
  kind: "conditional";
  condition: Expression;
  whenTrue: Expression;
  whenFalse: Expression;
} | {
  kind: "assign";
  target: Expression;
  value: Expression;
} | {
  kind: "cast";
  value: Expression;
  type: TypeRef;
} | {
  kind: "type";
  type: TypeRef;
} | {
  kind: "other";
  children: Expression[];
};

export interface Field extends Declared {
  type?: TypeRef;
  value?: Expression;
  optional?: boolean;
  tag?: string;
  embedded?: boolean;
}

export interface FunctionDeclaration extends Declared {
  kind: "function";
  file: SourceFile;
  owner?: TypeDeclaration;
  typeParameters: string[];
  parameters: Parameter[];
  returnType?: TypeRef;
  throws: TypeRef[];
  body?: Statement[];
  receiver?: Parameter;
  text: string;
}

export interface FunctionValue {
  kind: "function";
  declaration: FunctionDeclaration;
  scope: Scope;
  self?: Value;
  type?: Typed;
  members?: Slots;
}

export interface Import {
  module: string;
  name: string;
  local?: string;
  isStatic?: boolean;
  line: number;
}

export type Language = "typescript" | "java" | "csharp" | "go" | "python";

export interface ListValue {
  kind: "list";
  items: Value[];
  open: boolean;
  type?: Typed;
}

export interface ObjectValue {
  kind: "object";
  slots: Slots;
  open: boolean;
  spreads?: Opaque[];
  isZeroed?: boolean;
  instanceOf?: TypeValue;
  base?: Value;
  holder?: Holder;
  type?: Typed;
}

export interface Opaque {
  kind: "opaque";
  path: string;
  name: string;
  module?: string;
  parent?: Value;
  call?: Call;
  type?: Typed;
  fallback?: Value;
  holder?: Holder;
  members?: Slots;
}

export interface Parameter extends Declared {
  target: Expression;
  type?: TypeRef;
  defaultValue?: Expression;
  optional?: boolean;
  rest?: "positional" | "named";
}

export type Primitive = string | number | boolean | null | undefined;

export class Project {
  readonly tree: SourceTree;
  readonly diagnostics: Diagnostic[];
  readonly findModule: (specifier: string, from: string) => string | undefined;
  private readonly resolvers;
  private readonly origins;
  private readonly resolvingBases;
  private constructor();
  static open(tree: SourceTree): Promise<Project>;
  readonly file: (path: string) => SourceFile | undefined;
  resolve(name: string, context: Context, meaning?: Meaning): Definition | undefined;
  module(name: string, context: Context): Definition | undefined;
  member(parent: Definition, name: string, meaning?: Meaning): Definition | undefined;
  resolveType(reference: TypeRef, context: Context): TypeDeclaration | undefined;
  originOf(type: TypeRef, context: Context): Context;
  bindTypeArguments(parameters: readonly string[], args: readonly TypeRef[], context: Context): Map<string, TypeRef>;
  ancestors(declaration: TypeDeclaration, typeArguments?: ReadonlyMap<string, TypeRef>): Ancestor[];
  readonly methodsOf: (declaration: TypeDeclaration) => FunctionDeclaration[];
  memberOf(declaration: TypeDeclaration, name: string): Definition | undefined;
  extensionMethods(name: string, context: Context): FunctionDeclaration[];
  private readonly knownBases;
}

export interface Property {
  key?: string | Expression;
  value: Expression;
}

export type PythonClass = TypeValue | Opaque;

export class PythonClasses {
  readonly evaluator: Evaluator;
  private readonly orders;
  constructor(evaluator: Evaluator);
  valueOfType(ref: TypeRef, owner: TypeValue): Value;
  resolutionOrder(type: TypeValue): PythonClass[];
  projectClasses(type: TypeValue): TypeValue[];
  libraryBases(type: TypeValue): Opaque[];
  declaredMembers(owner: TypeValue): ClassMember[];
  members(type: TypeValue): Map<string, ClassMember>;
  valueOf({ owner, name }: ClassMember): Value;
  attribute(type: TypeValue, name: string): Value | undefined;
  nestedClass({ declaration }: TypeValue, name: string): TypeValue | undefined;
}

export interface SourceFile {
  kind: "file";
  path: string;
  language: Language;
  text: string;
  namespace: string;
  imports: Import[];
  exports: Export[];
  body: Statement[];
  types: TypeDeclaration[];
  errorLines: number[];
}

export type Statement = {
  kind: "expression";
  value: Expression;
} | VariableStatement | {
  kind: "function";
  declaration: FunctionDeclaration;
} | {
  kind: "type";
  declaration: TypeDeclaration;
} | {
  kind: "return" | "throw";
  value?: Expression;
  line: number;
} | {
  kind: "if";
  condition: Expression;
  whenTrue: Statement[];
  whenFalse: Statement[];
} | {
  kind: "loop";
  key?: Expression;
  item?: Expression;
  iterable?: Expression;
  body: Statement[];
} | {
  kind: "branches";
  bodies: Statement[][];
} | {
  kind: "block";
  body: Statement[];
};

export type SyntaxNode = Statement | Expression;

export interface TypeDeclaration extends Declared {
  kind: "class" | "interface" | "record" | "struct" | "enum" | "alias" | "annotation";
  file: SourceFile;
  owner?: TypeDeclaration;
  namespace: string;
  typeParameters: string[];
  bases: TypeRef[];
  baseArguments: Argument[];
  fields: Field[];
  methods: FunctionDeclaration[];
  constructors: FunctionDeclaration[];
  aliased?: TypeRef;
}

export type TypeRef = {
  kind: "named";
  name: string;
  args: TypeRef[];
} | {
  kind: "array";
  element: TypeRef;
} | {
  kind: "nullable";
  type: TypeRef;
} | {
  kind: "union" | "intersection" | "tuple";
  types: TypeRef[];
} | {
  kind: "object";
  fields: Field[];
  open: boolean;
} | {
  kind: "map";
  key: TypeRef;
  value: TypeRef;
} | {
  kind: "literal";
  value: Primitive;
} | {
  kind: "value";
  expression: Expression;
} | {
  kind: "other";
  text: string;
};

export interface TypeValue {
  kind: "type";
  declaration: TypeDeclaration;
  scope: Scope;
  members?: Slots;
}

export interface Typed {
  ref: TypeRef;
  context: Context;
}

export type Value = {
  kind: "literal";
  value: Primitive;
} | {
  kind: "text";
  parts: (string | Value)[];
} | {
  kind: "regex";
  source: string;
  flags: string;
} | ListValue | ObjectValue | FunctionValue | TypeValue | {
  kind: "module";
  definition: Extract<Definition, {
    kind: "module";
  }>;
} | {
  kind: "choice";
  options: Value[];
  test?: Value;
} | Opaque;

export interface VariableStatement {
  kind: "variable";
  target: Expression;
  type?: TypeRef;
  value?: Expression;
  constant: boolean;
  line: number;
}

export function alternatives(value: Value): Value[];

export function argumentOf({ args, named }: Call, keyword: string, position?: number): Value | undefined;

export function callChain(value: Value | undefined): Call[];

export function concat(values: readonly (string | Value)[]): Value;

export function constant(value: Primitive): Value;

export function constructionOf(value: Value | undefined): Call | undefined;

export function dottedName(expression: Expression): string | undefined;

export function fileOf(context: Context): SourceFile;

export function findAnnotation(owner: {
  annotations: Annotation[];
}, ...names: string[]): Annotation | undefined;

export function findArgument(call: {
  args: Argument[];
} | undefined, ...keys: (string | number)[]): Expression | undefined;

export function isBundle(tree: SourceTree, path: string): boolean;

export function languageOf(file: string): Language | undefined;

export function libraryOf(value: Value | undefined): string | undefined;

export function nonNullable(type: TypeRef): TypeRef;

export function opaque(name?: string, details?: Partial<Opaque>): Opaque;

export function qualifiedName({ name, namespace, owner }: TypeDeclaration): string;

export function simpleName(name: string): string;

export function stringOf(value: Value | undefined): string | undefined;

export function substituteType(type: TypeRef, bindings: ReadonlyMap<string, TypeRef>): TypeRef;

export function typeText(type: TypeRef): string;

export function visit(nodes: readonly SyntaxNode[], visitor: (node: SyntaxNode) => boolean | void): void;

export function withDefaults(value: Value): Value;

// @x/syntax/sql

export type SqlDialect = "postgres" | "mysql" | "sqlite" | "mssql";

export interface SqlToken {
  kind: "word" | "quoted" | "string" | "number" | "parameter" | "symbol" | "batch" | "comment" | "group";
  text: string;
  key: string;
  start: number;
  end: number;
  children?: SqlToken[];
  unterminated?: true;
}

export function nestSql(tokens: readonly SqlToken[]): SqlToken[];

export function tokenizeSql(source: string, dialect?: SqlDialect): SqlToken[];

// Not exported, but part of the signatures above

interface Declared {
  name: string;
  annotations: Annotation[];
  modifiers: string[];
  line: number;
}

interface Holder {
  name: string;
  context: Context;
  line: number;
}

class Journal {
  serial: number;
  get isInBranch(): boolean;
  record(slots: Slots, name: string, previous: Value | undefined): void;
  unconditionally<T>(work: () => T): T;
  tentatively(work: () => void): void;
  fork<T>(branches: (() => T)[], test?: Value): T[];
}

type Meaning = "type" | "value";

class Scope {
  readonly journal: Journal;
  readonly context: Context;
  readonly parent?: Scope | undefined;
  readonly slots: Slots;
  reassignable: Set<string> | undefined;
  typeArguments: ReadonlyMap<string, TypeRef> | undefined;
  constructor(journal: Journal, context: Context, parent?: Scope | undefined);
  typed(ref: TypeRef): Typed;
  child(context?: Context): Scope;
  owner(name: string): Scope | undefined;
}

class Slots {
  private readonly journal;
  readonly born: number;
  private readonly values;
  constructor(journal: Journal);
  has(name: string): boolean;
  keys(): string[];
  known(): Value[];
  get(name: string): Value | undefined;
  set(name: string, value: Value): void;
  define(name: string, value: Value | (() => Value)): void;
  restore(name: string, previous: Value | undefined): Value | undefined;
}

// @x/syntax/grammars/*
// @x/syntax/package.json
