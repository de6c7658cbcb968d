import { nestSql, tokenizeSql, type SqlToken } from "@x/syntax/sql";
import type { Place } from "@x/core/facts";
import { Cursor, HOLE, flatten, isName, keySet } from "../ddl/cursor.js";
import { applyForeignText, startsLikeSql } from "../ddl/foreign-text.js";
import { renameObject } from "../ddl/rename.js";
import { Source, type Session, type SqlScript } from "../ddl/session.js";
import { applyStatement, attempt, declareRoutine } from "../ddl/statement.js";
import { evaluate } from "./evaluate.js";
import { parseBlocks } from "./parse-blocks.js";
import { parseTsql } from "./parse-tsql.js";
import { argumentFor, readCall, readRoutine, type Call, type Routine } from "./routines.js";
import type { Step } from "./steps.js";
import { committedSteps } from "./transactions.js";
import { asText, pathIn, truthOf, type Bindings, type Scope, type Value } from "./values.js";
import { loopRounds, loopVariables, readAssignments } from "./variables.js";

const CHANGING_VERBS = keySet("CREATE ALTER DROP RENAME EXEC EXECUTE CALL PERFORM");
const MAX_CALL_DEPTH = 16;
/** Calls, loop rounds and dynamic statements in one file. */
const MAX_DETOURS = 100_000;

function mayChangeSchema(step: Step): boolean {
  if (step.kind === "statement") return CHANGING_VERBS.has(step.tokens[0]?.key ?? "");
  if (step.kind === "if") return step.branches.some(({ body }) => body.some(mayChangeSchema));
  return step.kind !== "routine" && step.body.some(mayChangeSchema);
}

/** Runs scripts against a session, following their conditions, loops, calls and dynamic SQL. */
export class Interpreter {
  private readonly routines = new Map<string, Routine>();
  private readonly prepared = new Map<string, Value>();
  private readonly globals: Bindings = new Map();
  /** The variables of the running routine or DO block. */
  private locals: Bindings | undefined;
  private fileText = "";
  private depth = 0;
  private detours = 0;
  private returning = false;
  /** Where a guess was made that the statements now running depend on. */
  private guess: Place | undefined;
  private pendingGuess = false;
  private readonly scope: Scope;

  constructor(private readonly session: Session) {
    this.scope = {
      catalog: session.catalog,
      lookup: (name) => (this.locals?.has(name) ? this.locals : this.globals).get(name),
      assume: () => (this.pendingGuess = true),
    };
  }

  run(script: SqlScript): void {
    this.detours = 0;
    this.fileText = script.text;
    const source = new Source(script);
    this.within(source, undefined, () => this.runText(source, false));
  }

  private within(source: Source, locals: Bindings | undefined, work: () => void): void {
    const { session } = this;
    const outer = { source: session.source, locals: this.locals };
    if (this.detours > MAX_DETOURS) return;
    if (this.depth >= MAX_CALL_DEPTH || ++this.detours > MAX_DETOURS) {
      this.detours = Infinity;
      return this.giveUp("The script makes too many calls to be followed.", outer.source.place(undefined));
    }
    session.source = source;
    this.locals = locals;
    this.depth++;
    work();
    this.depth--;
    this.returning = false;
    session.source = outer.source;
    this.locals = outer.locals;
  }

  private giveUp(message: string, place: Place): void {
    this.session.report("sql-dynamic", message, place);
    this.session.doubtTablesIn(this.fileText, { reason: "a statement is known only at run time", ...place });
  }

  private runText(source: Source, isBody: boolean): void {
    const { session } = this;
    const { dialect } = session.catalog;
    const tokens = nestSql(tokenizeSql(source.script.text, dialect, { withoutRows: true }));
    const cursor = new Cursor(tokens, dialect);
    const steps = dialect === "mssql" ? parseTsql(cursor) : parseBlocks(cursor, isBody);
    // T-SQL needs no `;`, and a routine's body has statements of its own language, so neither can be checked this way.
    if (!isBody && dialect !== "mssql") for (const step of steps) if (step.kind === "statement") step.isTopLevel = true;
    this.runSteps(isBody ? steps : committedSteps(steps, dialect));
    const broken = tokens.filter(({ unterminated }) => unterminated);
    const open = flatten(broken).findLast(({ unterminated }) => unterminated);
    if (!open) return;
    const what = open.kind === "group" ? "parenthesis" : open.kind === "quoted" ? "quoted name" : open.kind;
    const place = source.place(open);
    session.report("sql-unterminated", `This ${what} is never closed, so what follows it cannot be read.`, place);
    const lost = `${session.subject?.name ?? ""} ${source.script.text.slice(broken[0]?.start)}`;
    session.doubtTablesIn(lost, { reason: `a ${what} is never closed`, ...place });
  }

  /** Runs the code inside a string, such as a DO block. */
  private runBody(body: SqlToken, { script }: Source, place: Place, locals: Bindings): void {
    const source = new Source({ text: body.text, file: script.file, line: place.line });
    this.within(source, locals, () => this.runText(source, true));
  }

  private runSteps(steps: readonly Step[]): void {
    const { session } = this;
    for (const step of steps) {
      if (this.returning) return;
      if (step.kind === "statement" && step.isTopLevel && !startsLikeSql(step.tokens))
        applyForeignText(session, step.tokens);
      else if (step.kind === "statement") this.runStatement(step.tokens);
      else if (step.kind === "if") this.runBranches(step);
      else if (step.kind === "loop") this.runLoop(step);
      else if (step.kind === "block") this.runBlock(step);
      else {
        declareRoutine(session, step.header);
        const routine = readRoutine(step, session.source, session.catalog.dialect);
        if (routine) this.routines.set(routine.name, routine);
      }
    }
  }

  private runBlock({ body, handler, continues = false }: Step & { kind: "block" }): void {
    if (!handler) return this.tolerating(continues, () => this.runSteps(body));
    const fails = (step: Step): boolean => {
      const before = this.session.refusals;
      this.tolerating(true, () => this.runSteps([step]));
      // Under a guess, a refusal may only show that the guess was wrong.
      return step.kind === "statement" && this.session.refusals > before;
    };
    if (body.some(fails)) this.runSteps(handler);
  }

  private tolerating(applies: boolean, work: () => void): void {
    this.session.tolerance += Number(applies);
    work();
    this.session.tolerance -= Number(applies);
  }

  private guessing(place: Place, work: () => void): void {
    const outer = this.guess;
    this.guess = place;
    this.tolerating(true, work);
    this.guess = outer;
    this.returning = false;
  }

  private runBranches({ branches, start }: Step & { kind: "if" }): void {
    const possible: Step[][] = [];
    for (const { condition, body } of branches) {
      const truth = condition ? truthOf(evaluate(condition, this.scope)) : true;
      if (truth && possible.length === 0) return this.runSteps(body);
      if (truth !== false) possible.push(body);
      if (truth) break;
    }
    // A guard is there to make a change safe to repeat, so the branch that makes the change is the one to follow.
    const body = possible.find((steps) => steps.some(mayChangeSchema)) ?? possible[0];
    if (body) this.guessing(this.session.source.place(start), () => this.runSteps(body));
  }

  private runLoop({ header, body, start }: Step & { kind: "loop" }): void {
    const { session } = this;
    const rounds = loopRounds(new Cursor(header, session.catalog.dialect), this.scope);
    const variables = this.locals ?? this.globals;
    if (!rounds) {
      for (const name of loopVariables(header)) variables.delete(name);
      return this.guessing(session.source.place(start), () => this.runSteps(body));
    }
    for (const round of rounds)
      this.within(session.source, new Map([...variables, ...round]), () => this.runSteps(body));
  }

  private runStatement(tokens: SqlToken[]): void {
    const { session } = this;
    const cursor = new Cursor(tokens, session.catalog.dialect);
    session.subject = undefined;
    const assignments = readAssignments(cursor, this.scope, this.locals !== undefined);
    if (assignments) {
      for (const [name, value] of assignments)
        (name.startsWith("@") && cursor.dialect === "mysql" ? this.globals : (this.locals ?? this.globals)).set(
          name,
          value,
        );
    } else if (cursor.eat("RETURN")) this.returning = this.depth > 1 && !cursor.sees("NEXT") && !cursor.sees("QUERY");
    else if (cursor.eat("DO")) {
      const body = tokens.findLast(
        ({ kind }, position) => kind === "string" && tokens[position - 1]?.key !== "LANGUAGE",
      );
      if (body) this.runBody(body, session.source, session.source.place(body), new Map());
    } else if (cursor.eat("PREPARE") && cursor.key(1) === "FROM")
      this.prepared.set(cursor.peek()?.key ?? "", evaluate(tokens.slice(3), this.scope));
    else if (cursor.eatAny("EXECUTE", "EXEC")) this.execute(cursor);
    else if (cursor.eatAny("CALL", "PERFORM", "SELECT") && !cursor.holds("INTO")) this.callFunctions(cursor);
    else this.apply(tokens);
  }

  private apply(tokens: SqlToken[]): void {
    const { session, guess } = this;
    if (tokens[0]?.text.startsWith(HOLE) && (tokens.length === 1 || !CHANGING_VERBS.has(tokens[1]?.key ?? "")))
      return this.giveUp("A statement is built at run time and cannot be read.", session.source.place(tokens[0]));
    applyStatement(session, tokens);
    if (guess && session.subject)
      session.report(
        "sql-assumed-condition",
        "A condition that only the database can decide is taken to let its changes run.",
        guess,
        guess.file,
      );
  }

  private execute(cursor: Cursor): void {
    const { dialect } = cursor;
    if (dialect === "mssql" && !cursor.sees("(")) {
      if (cursor.key(1) === "=" && cursor.next()) cursor.next();
      cursor.until(() => cursor.key(1) !== "." && !cursor.sees("."));
      return cursor.done ? undefined : this.call(readCall(cursor.next(), cursor.rest()), cursor);
    }
    if (dialect === "mysql" && !cursor.eat("IMMEDIATE"))
      return this.runDynamic(this.prepared.get(cursor.key()), cursor);
    if (dialect === "postgres" && !this.locals) return;
    this.runDynamic(
      evaluate(
        cursor.until(({ key }) => key === "USING" || key === "INTO"),
        this.scope,
      ),
      cursor,
    );
  }

  private runDynamic(sql: Value, cursor: Cursor): void {
    if (sql === null) return;
    const place = this.session.place(cursor);
    const source = new Source({ text: asText(sql), ...place }, false);
    const run = (): void => this.within(source, undefined, () => this.runText(source, false));
    const isGuess = this.pendingGuess;
    this.pendingGuess = false;
    if (isGuess) this.guessing(place, run);
    else run();
  }

  private callFunctions(cursor: Cursor): void {
    const tokens = cursor.rest();
    tokens.forEach((token, position) => {
      const args = tokens[position + 1]?.children;
      if (isName(token) && (args || cursor.tokens[0]?.key === "CALL")) this.call(readCall(token, args ?? []), cursor);
    });
  }

  private call(call: Call, cursor: Cursor): void {
    const { session, scope } = this;
    const argument = (name: string, position: number): Value => {
      const tokens = argumentFor(call, name, position) ?? [];
      // T-SQL takes a bare word for a string here.
      return cursor.dialect === "mssql" && tokens.length === 1 && isName(tokens[0])
        ? tokens[0]?.text
        : evaluate(tokens, scope);
    };
    if (call.name === "sp_executesql") return this.runDynamic(argument("@stmt", 0), cursor);
    if (call.name === "sp_rename") {
      const path = pathIn(argument("@objname", 0), session.catalog);
      const to = asText(argument("@newname", 1));
      const kind = call.args.length > 2 ? asText(argument("@objtype", 2)).toUpperCase() : "";
      if (!path || to.includes(HOLE))
        return this.giveUp("What sp_rename renames is known only at run time.", session.place(cursor));
      return attempt(session, cursor.tokens, (statement) => renameObject(session, path, to, kind, statement));
    }
    const routine = this.routines.get(call.name);
    if (!routine) return;
    const { parameters, body, source } = routine;
    const locals: Bindings = new Map();
    parameters.forEach(({ name, fallback }, position) => {
      const value = argumentFor(call, name, position) ? argument(name, position) : evaluate(fallback, scope);
      locals.set(name, value).set(`$${position + 1}`, value);
    });
    if (Array.isArray(body)) this.within(source, locals, () => this.runSteps(body));
    else this.runBody(body, source, source.place(body), locals);
  }
}
