// Runs source files abstractly, and hands the calls of a query library to its reader.
import { memoizeWeakly } from "@x/core/collections";
import type { Gap, Place } from "@x/core/facts";
import { paced } from "@x/core/steps";
import {
  Evaluator,
  alternatives,
  fileOf,
  opaque,
  visit,
  withDefaults,
  type Call,
  type Context,
  type FunctionDeclaration,
  type FunctionValue,
  type Project,
  type SourceFile,
  type Value,
} from "@x/syntax";
import { leadingTo } from "./leading-to.js";
import type { Literal } from "../facts/queries.js";

/** How a library's chains of calls, such as `from("a").select("b")`, are read. `State` is what one chain has said so far. */
export interface ChainReader<State> {
  /** The state of a new chain, if the call begins one. */
  start(call: Call, trace: Trace<State>): State | undefined;
  /** The names of all the calls that may begin one. With it, functions that lead to no such call are not run. */
  starts?: RegExp;
  /** Reads a call made on a chain. True when the chain goes on. */
  step?(state: State, call: Call, trace: Trace<State>): boolean;
  /** The chain was handed to a function of the project that is not followed. */
  escape?(state: State, to: FunctionDeclaration): void;
}

/** The keys of an object that is given to a query. */
export interface Row {
  entries: [key: string, value: Value][];
  /** Whether it certainly has no other key. */
  closed: boolean;
}

export interface Traced<State> {
  /** Of every chain. One that runs several times, as in a helper, is there for each time. */
  states: State[];
  gaps: Gap[];
}

/** Helpers such as `toRow(order)` are followed this many calls deep, within one file. */
const HELPER_DEPTH = 3;

export const placeOfCall = ({ context, line }: Call): Place => ({ file: fileOf(context).path, line });

/** The strings that a value may be, with `${}` for each unknown part. Empty when it is no string. */
export function textsOf(value: Value | undefined): string[] {
  return (value ? alternatives(value) : []).flatMap((option) => {
    if (option.kind === "text")
      return [option.parts.map((part) => (typeof part === "string" ? part : "${_}")).join("")];
    return option.kind === "literal" && typeof option.value === "string" ? [option.value] : [];
  });
}

/** The strings that a value may be, if each is known in full. */
export function wholeTextsOf(value: Value | undefined): string[] | undefined {
  const texts = textsOf(value).filter((text) => !text.includes("${"));
  return value && texts.length === alternatives(value).length ? texts : undefined;
}

/** The constants that may be written. Null and the empty string count only alone: in `name || null` they may never occur. */
export function writtenValues(value: Value): Literal[] {
  if (value.kind === "literal") return value.value === undefined ? [] : [value.value];
  return alternatives(withDefaults(value)).flatMap((option) =>
    option.kind === "literal" && typeof option.value === "string" && option.value !== "" ? [option.value] : [],
  );
}

/** The constants that a filter is given. A default is left out, as in `(status = "all") => status !== "all" && …`. */
export function comparedValues(value: Value | undefined): Literal[] {
  const items = value?.kind === "list" ? value.items : [value];
  return items.flatMap((item) => (item?.kind === "literal" && item.value !== undefined ? [item.value] : []));
}

function tooDeep(context: Context): Gap {
  const place = { file: fileOf(context).path, line: "line" in context ? context.line : 1 };
  return {
    kind: "uses-unread",
    scope: { of: "uses" },
    reason: "this code is nested too deeply to follow its queries",
    place,
  };
}

/** The evaluator does not follow `delete row.key`. */
const deletedIn = memoizeWeakly((file: SourceFile): ReadonlySet<string> => {
  const keys = new Set<string>();
  visit(file.body, (node) => {
    if (node.kind === "call" && node.callee.kind === "member" && node.callee.name === "pop") {
      const key = node.args[0]?.value;
      if (key?.kind === "literal") keys.add(String(key.value));
    }
    if (node.kind !== "unary" || node.operator !== "delete") return;
    const { operand } = node;
    if (operand.kind === "member") keys.add(operand.name);
    if (operand.kind === "index" && operand.index.kind === "literal") keys.add(String(operand.index.value));
  });
  return keys;
});

export class Trace<State> {
  private readonly evaluator: Evaluator;
  private readonly states = new Set<State>();
  private readonly gaps = new Map<Context, Gap>();
  /** A chain keeps one value through all its calls, so that `if (a) query = query.eq(…)` does not double it. */
  private readonly chains = new Map<Value, State>();
  /** Objects that code which is not followed may have added to. */
  private readonly handedOn = new WeakSet<Value>();
  private readonly callbacks = new Set<FunctionDeclaration>();

  private constructor(
    project: Project,
    private readonly file: SourceFile,
    private readonly reader: ChainReader<State>,
  ) {
    this.evaluator = new Evaluator(project, {
      forgetExplored: true,
      changingState: true,
      exploreCalled: true,
      enter: ({ declaration }, { context, callers }) =>
        declaration.file === fileOf(context) && callers.length <= HELPER_DEPTH,
      onCall: (call, result) => this.onCall(call, result),
      lazyImports: true,
      onOverflow: (context) => this.gaps.set(context, tooDeep(context)),
    });
  }

  static async chains<State>(project: Project, file: SourceFile, reader: ChainReader<State>): Promise<Traced<State>> {
    const trace = new Trace(project, file, reader);
    const isWanted = reader.starts ? leadingTo(file, reader.starts) : () => true;
    await paced(
      trace.evaluator.exploring(file, (code) => !trace.callbacks.has(code) && isWanted(code)),
      project.workspace,
    );
    return { states: [...trace.states], gaps: [...trace.gaps.values()] };
  }

  /** The chain that a value is. */
  stateOf(value: Value | undefined): State | undefined {
    return value && this.chains.get(value);
  }

  /** Runs a callback that gets a chain as its argument and as `this`, and returns its result. */
  runWith(callback: FunctionValue, state: State): Value {
    const builder = opaque("builder");
    this.chains.set(builder, state);
    this.callbacks.add(callback.declaration);
    return this.evaluator.call({ ...callback, self: builder }, [builder]);
  }

  /** Each object that a value may be or list. */
  rowsOf(value: Value | undefined, call: Call): Row[] {
    const deleted = deletedIn(fileOf(call.context));
    return (value ? alternatives(value) : [])
      .flatMap((option) =>
        (option.kind === "list" ? option.items.flatMap(alternatives) : [option]).map((item) => ({ item, option })),
      )
      .flatMap(({ item, option }) => {
        if (item.kind !== "object" || item.instanceOf) return [];
        const entries = item.slots.keys().flatMap((key): Row["entries"] => {
          const member = item.slots.get(key);
          // Reading `row.a` of an open object leaves a slot, though the object may have no such key.
          const isOnlyRead = member?.kind === "opaque" && member.parent === item;
          const isAbsent = !member || (member.kind === "literal" && member.value === undefined);
          return isAbsent || isOnlyRead || deleted.has(key) ? [] : [[key, member]];
        });
        const isChanged =
          this.handedOn.has(item) || this.handedOn.has(option) || item.slots.keys().some((key) => deleted.has(key));
        return [{ entries, closed: !item.open && !isChanged }];
      });
  }

  private onCall(call: Call, result: Value): Value | undefined {
    const state = this.stateOf(call.receiver);
    // A chain that an imported file begins is that file's, until this one goes on with it.
    const isOwn = fileOf(call.context) === this.file;
    if (state !== undefined && isOwn) this.states.add(state);
    if (state !== undefined && this.reader.step?.(state, call, this)) return call.receiver;
    const started = this.reader.start(call, this);
    if (started !== undefined) {
      if (isOwn) this.states.add(started);
      this.chains.set(result, started);
      return undefined;
    }
    for (const argument of [...call.args, ...call.named.values()]) {
      this.handedOn.add(argument);
      const escaped = this.stateOf(argument);
      if (escaped !== undefined && call.callee.kind === "function")
        this.reader.escape?.(escaped, call.callee.declaration);
    }
    return undefined;
  }
}
