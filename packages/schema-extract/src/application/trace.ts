// Follows a program's code to the DDL that it hands to a driver.
import type { Place } from "@x/core/facts";
import {
  Evaluator,
  summaryOf,
  type Call,
  type Context,
  type FunctionDeclaration,
  type FunctionValue,
  type Project,
  type SourceFile,
  type Value,
} from "@x/syntax";
import { asFunction } from "../code-migrations/program.js";
import { placeOf } from "../source/values.js";
import type { Relevance } from "./relevance.js";
import { sqlTextsOf } from "./sql-values.js";
import { ddlIn, type DdlStatement } from "./statements.js";

export interface ExecutedDdl extends DdlStatement {
  /** The call that hands it to the driver. */
  place: Place;
  /** The code that was running, outermost first. */
  stack: readonly Context[];
  /** It lies under a condition or in a callback, so that it may not run. */
  isGuarded: boolean;
}

/** What one function, or one file's top-level code, runs, in order. */
export interface Routine {
  root: FunctionDeclaration;
  statements: ExecutedDdl[];
}

/** What the drivers of the five languages call the methods that take SQL. */
const RUNS_SQL = /exec|query|^(run(Sql|Async|Sync)?|prepare\w*|raw|unsafe|sql|(add)?batch|update|none|\w+Command)$/i;
/** A helper that quotes a name or joins columns has no more statements and expressions than this. */
const HELPER_SIZE = 80;

export const runsSql = (file: SourceFile): boolean => [...summaryOf(file).calls].some((name) => RUNS_SQL.test(name));

export class Tracer {
  private readonly routines: Routine[] = [];
  private readonly evaluator: Evaluator;
  private callbacks = 0;
  /** The routine in which each function ran, by the arguments that it had. */
  private readonly ran = new Map<FunctionDeclaration, Map<string, Routine | undefined>>();

  constructor(
    private readonly project: Project,
    private readonly relevance: Relevance,
    private readonly undoing: ReadonlySet<FunctionDeclaration>,
  ) {
    this.evaluator = new Evaluator(project, {
      lazy: true,
      enter: (callee, call) => this.enters(callee, call),
      onCall: (call) => this.onCall(call),
      onWrite: (_, name, value) => name === "CommandText" && this.record([value], undefined),
    });
  }

  /** Calls that lead to DDL and were too deep to follow. */
  get abandoned(): Call[] {
    return this.evaluator.abandoned.filter(
      ({ callee, callers }) =>
        callee.kind === "function" &&
        this.relevance.functions.has(callee.declaration) &&
        !callers.some(({ context }) => context === callee.declaration) &&
        !this.evaluator.hasRun(callee.declaration),
    );
  }

  /** Runs callers before what they call, so that a helper is never run with unknown arguments if it need not be. */
  async trace(files: readonly SourceFile[]): Promise<Routine[]> {
    const { evaluator, relevance } = this;
    for (const file of files.filter(({ language }) => language !== "go" && language !== "java")) {
      await this.project.workspace.pause();
      const root = asFunction(file, file.body);
      this.routines.push({ root, statements: [] });
      evaluator.afresh(() => evaluator.call(evaluator.functionValue(root)));
    }
    const passes: ((code: FunctionDeclaration) => boolean)[] = [
      (code) => !relevance.named.has(code),
      ({ parameters }) => parameters.length <= 1,
      () => true,
    ];
    for (const isDue of passes) {
      for (const [done, file] of files.entries()) {
        await this.project.workspace.step("reading DDL in code", done, files.length);
        evaluator.explore(file, (root) => {
          if (!relevance.functions.has(root) || this.undoing.has(root) || !isDue(root)) return false;
          this.routines.push({ root, statements: [] });
          return true;
        });
      }
    }
    return this.routines.filter(({ statements }) => statements.length > 0);
  }

  private enters({ declaration }: FunctionValue, { args, named }: Call): boolean {
    if (this.undoing.has(declaration)) return false;
    const given = [...args, ...named.values()];
    if (!this.relevance.functions.has(declaration))
      return summaryOf(declaration).size <= HELPER_SIZE || given.some((value) => this.leadsToDdl(value));
    if (given.some(({ kind }) => kind !== "literal" && kind !== "opaque")) return true;
    // Every query may call `getDb()`, which sets the schema up once.
    const key = given.map((value) => (value.kind === "literal" ? value.value : "")).join("\0");
    const runs = this.ran.get(declaration) ?? new Map<string, Routine | undefined>();
    if (!runs.has(key)) this.ran.set(declaration, runs.set(key, this.routines.at(-1)));
    return runs.get(key) === this.routines.at(-1);
  }

  private leadsToDdl(value: Value): boolean {
    if (value.kind === "function") return this.relevance.functions.has(value.declaration);
    return sqlTextsOf(value).some((text) => ddlIn(text).length > 0);
  }

  private onCall(call: Call): void {
    const given = [...call.args, ...call.named.values()];
    if (RUNS_SQL.test(call.name)) this.record(given, call);
    for (const value of given) {
      if (value.kind !== "function" || !this.leadsToDdl(value) || this.undoing.has(value.declaration)) continue;
      this.callbacks++;
      this.evaluator.call(value);
      this.callbacks--;
    }
  }

  private record(values: readonly Value[], call: Call | undefined): void {
    const routine = this.routines.at(-1);
    if (!routine) return;
    const stack = call ? [...call.callers.map(({ context }) => context), call.context] : [routine.root];
    const place = placeOf(call?.context ?? routine.root, call?.line ?? routine.root.line);
    const isGuarded = this.callbacks > 0 || this.evaluator.isInBranch;
    // In `execute(sql.raw(text))` the inner call has run it already.
    const fresh = values.filter((value) => value.kind !== "opaque" || !RUNS_SQL.test(value.call?.name ?? ""));
    for (const statement of fresh.flatMap((value) => sqlTextsOf(value)).flatMap(ddlIn))
      routine.statements.push({ ...statement, place, stack, isGuarded });
  }
}
