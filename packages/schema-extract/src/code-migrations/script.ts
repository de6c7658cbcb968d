// Runs one migration's code, and hands each call on the tool's own objects to that tool's reader.
import { posix } from "node:path";
import {
  Evaluator,
  alternatives,
  constant,
  opaque,
  summaryOf,
  visit,
  withDefaults,
  type Call,
  type FunctionDeclaration,
  type FunctionValue,
  type Project,
  type SourceFile,
  type Value,
} from "@x/syntax";
import type { QualifiedName } from "../catalog/relation.js";
import type { Place } from "@x/core/facts";
import { HOLE } from "../ddl/cursor.js";
import { isAbsent, itemsOf, placeOf } from "../source/values.js";
import type { Database } from "./database.js";
import { asFunction, isUndoName } from "./program.js";

/** What one of the tool's objects does when a method is called. Returning nothing gives an unknown value. */
export type Handler = (call: Call, place: Place) => Value | undefined | void;

/** A value as text, with a hole for each part that is known only at run time. */
export function holedText(value: Value | undefined): string {
  const settled = value && withDefaults(value);
  if (settled?.kind === "text") return settled.parts.map((part) => (typeof part === "string" ? part : HOLE)).join("");
  return settled?.kind === "literal" && !isAbsent(settled) ? String(settled.value) : HOLE;
}

export function holedTexts(value: Value | undefined): string[] {
  return [...itemsOf(value).map(holedText), ...(value?.kind === "list" && value.open ? [HOLE] : [])];
}

export const optionalText = (value: Value | undefined): string | undefined =>
  isAbsent(value) ? undefined : holedText(value);

/** A default as SQL, or `…` for one that is an expression. Undefined for none. */
export function defaultText(value: Value | undefined): string | undefined {
  if (value === undefined || isAbsent(value)) return undefined;
  if (value.kind !== "literal") return "…";
  return typeof value.value === "string" ? `'${value.value.replaceAll("'", "''")}'` : String(value.value);
}

/** `schema.table`, or a table in the given schema. */
export function tableName(text: string, schema?: string): QualifiedName {
  const parts = text.split(".");
  return { schema: parts.at(-2) ?? schema, name: parts.at(-1) ?? text };
}

/** The name of an SQL file that is not for the down direction. */
const SCRIPT_NAME = /(?:^|\/)([\w.-]+(?<!down|rollback)\.p?sql)$/i;

/** A callback that names one of these may change the schema. */
const DATABASE_MEMBERS = ["schema", "query", "raw", "Sql"];

export class Script {
  readonly evaluator: Evaluator;
  private readonly handlers = new Map<Value, Handler>();
  /** Above zero inside a callback that a library may or may not call. */
  private doubts = 0;
  /** The migration that is running. */
  file: SourceFile | undefined;
  private hasReadScript = false;

  constructor(
    private readonly project: Project,
    readonly database: Database,
    /** Sees each library call first, for a tool whose objects are imported and not handed to the migration. */
    listener?: (call: Call, result: Value) => Value | undefined,
  ) {
    this.evaluator = new Evaluator(project, {
      lazy: true,
      onCall: (call, result) => listener?.(call, result) ?? this.onCall(call),
      enter: (_, call) => this.fileReadBy(call) === undefined,
    });
    database.isUncertain = () => this.doubts > 0 || this.evaluator.isInBranch;
  }

  /** A value whose method calls go to the handler. */
  object(name: string, handler: Handler): Value {
    const value = opaque(name);
    this.handlers.set(value, handler);
    return value;
  }

  /** Has one of the tool's objects answer a call that was made on another value. */
  forward(call: Call, object: Value): Value {
    return this.handlers.get(object)?.(call, placeOf(call.context, call.line)) ?? opaque();
  }

  /** Runs work that, if `isUncertain`, may not happen in the real migration. */
  doubting(isUncertain: boolean, work: () => void): void {
    this.doubts += Number(isUncertain);
    work();
    this.doubts -= Number(isUncertain);
  }

  /** Calls a callback, which may take its subject as `this` instead. */
  callWith(callback: Value | undefined, subject: Value): Value | undefined {
    return callback?.kind === "function"
      ? this.evaluator.call({ ...callback, self: callback.self ?? subject }, [subject])
      : undefined;
  }

  /** Runs SQL that the code passes as its first argument. Of several possible texts, each may run. */
  execute(sql: Value | undefined, { node, context, line }: Call, prepare: (text: string) => string = String): void {
    const written = node?.args[0]?.value;
    const place = placeOf(context, written?.kind === "literal" || written?.kind === "template" ? written.line : line);
    const options = sql ? alternatives(withDefaults(sql)) : [];
    for (const text of options.map(holedText)) {
      if (text.trimStart().startsWith(HOLE)) this.executeUnknown(place);
      else this.doubting(options.length > 1, () => this.database.execute(prepare(text), place));
    }
  }

  /** SQL that the code does not show is taken to be the one script that the migration names, if there is one. */
  private executeUnknown(place: Place): void {
    const { database } = this;
    const { strings = [], names = [] } = this.file ? summaryOf(this.file) : {};
    const scripts = [...strings]
      .flatMap((text) => SCRIPT_NAME.exec(text)?.[1] ?? [])
      .map((name) => this.scriptAt(name));
    const [only] = scripts;
    if (only !== undefined && scripts.length === 1 && !this.hasReadScript) {
      this.hasReadScript = true;
      return database.execute(this.project.workspace.read(only) ?? "", { file: only, line: 1 });
    }
    database.unreadNaming(
      "its SQL is known only at run time",
      place,
      [...strings, ...names, ...scripts.map((path) => path && this.project.workspace.read(path))].join(" "),
    );
  }

  /** Whether a call is written as an argument of another. */
  isArgument({ node, context }: Call): boolean {
    let found = false;
    visit(context.kind === "function" ? (context.body ?? []) : [], (outer) => {
      found ||=
        outer.kind === "call" &&
        outer.args.some(
          ({ value }) =>
            value === node || (value.kind === "object" && value.properties.some((entry) => entry.value === node)),
        );
    });
    return found;
  }

  /** Runs the migration's `up`. */
  run(file: SourceFile, up: FunctionValue | undefined, ...subjects: Value[]): void {
    this.file = file;
    const [errorLine] = file.errorLines;
    const place = placeOf(file, up?.declaration.line ?? 1);
    if (!up?.declaration.body) this.database.unread("its up function could not be found", place);
    else this.evaluator.call(up, subjects);
    if (errorLine !== undefined) this.database.unread("it has a syntax error", placeOf(file, errorLine));
    for (const { context, line } of this.evaluator.abandoned)
      this.database.unread("its calls are too deep to follow", placeOf(context, line));
  }

  /** Runs a program's top-level code, and then each of its functions that calls one of the methods. */
  runProgram(file: SourceFile, methods: readonly string[]): void {
    const { evaluator } = this;
    this.file = file;
    evaluator.call(evaluator.functionValue(asFunction(file, file.body)));
    // Among migrations, a function with several parameters is their helper, which they have run with its real arguments.
    const isHelper = ({ parameters }: FunctionDeclaration): boolean =>
      parameters.length > 1 && /migrat/i.test(file.path);
    evaluator.explore(
      file,
      (code) => !isUndoName(code.name) && !isHelper(code) && methods.some((name) => summaryOf(code).calls.has(name)),
    );
    const [errorLine] = file.errorLines;
    if (errorLine !== undefined) this.database.unread("it has a syntax error", placeOf(file, errorLine));
  }

  /** The text of the one SQL file whose path, or name as an embedded resource, a call that reads files is given. */
  private fileReadBy({ name, args }: Call): string | undefined {
    const given =
      /read|load|resource/i.test(name) && !args.some((arg) => this.handlers.has(arg)) ? holedText(args[0]) : "";
    const path = /\.p?sql$/.test(given) ? this.scriptAt(given) : undefined;
    this.hasReadScript ||= path !== undefined;
    return path && this.project.workspace.read(path);
  }

  private scriptAt(given: string): string | undefined {
    const dotted = (path: string): string => `.${path}`.replace(/[\\/.]+/g, ".");
    const ending = dotted(given.slice(given.lastIndexOf(HOLE) + 1));
    const [only, other] = this.project.workspace.list().filter((file) => dotted(file).endsWith(ending));
    return other === undefined ? only : undefined;
  }

  private onCall(call: Call): Value | undefined {
    const { receiver, name, args, context, line, callee } = call;
    const place = placeOf(context, line);
    const handler = receiver && this.handlers.get(receiver);
    if (handler) return handler(call, place) ?? undefined;
    // Each of TypeORM's specs only holds its options, which the code may read back.
    if (call.isNew && callee.kind === "opaque" && /^(Table(Column|Index|ForeignKey|Unique)?|View)$/.test(name))
      return args[0];
    if (name === "clone" && receiver?.kind === "object") return receiver;
    const text = this.fileReadBy(call);
    if (text !== undefined) return constant(text);
    if (name === "resolve" && callee.kind === "opaque" && callee.module === "path")
      return constant(posix.join(...args.map(holedText)));
    const isForeign =
      callee.kind === "opaque" &&
      callee.module !== undefined &&
      !call.isNew &&
      !/knex|typeorm|objection/.test(callee.module);
    if (isForeign && args.some((arg) => this.handlers.has(arg)))
      this.database.unread(`${name} is not in the project`, place);
    for (const arg of args)
      if (arg.kind === "function" && DATABASE_MEMBERS.some((member) => summaryOf(arg.declaration).names.has(member)))
        this.doubting(true, () => this.evaluator.call(arg));
    return undefined;
  }
}
