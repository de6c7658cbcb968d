import { uniqueBy } from "@x/core/collections";
import type {
  AndOr,
  Command,
  CompoundList,
  If,
  Pipeline,
  PipelineNode,
  Script,
  Statement,
  TestExpression,
} from "unbash";
import { invocationOf, type Invocation } from "./invocation.js";
import { isGrep } from "./programs.js";

/** One way in which the shell may stand after some commands. */
export interface ShellState {
  ok: boolean;
  exited: boolean;
  errexit: boolean;
  pipefail: boolean;
  /** An exit trap turns every ending into success. */
  exitTrapped: boolean;
  /** The working directory, from the root; null once it cannot be known. */
  folder: string | null;
  /** Whether the forced command has run. */
  reached: boolean;
}

export interface Simulation {
  /** The results that a program can have: true for success. */
  resultsOf(call: Invocation, state: ShellState, isPiped: boolean): boolean[];
  /** Gives one command a fixed result, to see whether it matters. */
  forced?: { command: Command; ok: boolean };
}

const EITHER = [true, false];

export function invocationIn({ name, args }: Command): Invocation {
  return invocationOf(name ? [name.value, ...args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))] : []);
}

/** A single comparison in `[[ ]]`, as a call of `test`. */
function testWords(expression: TestExpression): string[] | undefined {
  if (expression.type === "TestUnary") return ["test", expression.operator, expression.operand.value];
  // Under `-eq` and its like, a bare word is a variable.
  if (expression.type !== "TestBinary" || expression.operator.startsWith("-")) return undefined;
  return ["test", expression.left.value, expression.operator, expression.right.value];
}

function afterSet(state: ShellState, args: string[]): ShellState {
  const next = { ...state, ok: true };
  args.forEach((arg, index) => {
    if (/^[-+][a-z]*e/.test(arg)) next.errexit = arg.startsWith("-");
    if (arg === "errexit" || arg === "pipefail") next[arg] = args[index - 1]?.startsWith("-") ?? false;
  });
  return next;
}

/** Follows every path through a script, without running it, and returns how it can end. */
export function endings(script: Script, start: Partial<ShellState>, simulation: Simulation): ShellState[] {
  const withResults = (state: ShellState, results: boolean[]): ShellState[] => results.map((ok) => ({ ...state, ok }));

  function simple(node: Command, state: ShellState, isPiped: boolean): ShellState[] {
    const exited = node.name?.value === "exec" && node.args.length > 0;
    if (node === simulation.forced?.command) return [{ ...state, exited, ok: simulation.forced.ok, reached: true }];
    const texts = [...node.prefix, ...node.suffix].map((part) => ("text" in part ? part.text : ""));
    const needsInput =
      node.redirects.some(({ operator }) => operator === "<") || texts.some((text) => /\$\{\w+:?\?/.test(text));
    if (needsInput) return withResults(state, EITHER);
    if (!node.name) return withResults(state, texts.some((text) => /\$\(|`/.test(text)) ? EITHER : [true]);
    const call = invocationIn(node);
    const [first = "", ...rest] = call.args;
    if (call.program === "set") return [afterSet(state, call.args)];
    if (call.program === "exit" || call.program === "return") {
      const results =
        first === "" || first === "$?" ? [state.ok] : /^\d+$/.test(first) ? [Number(first) % 256 === 0] : EITHER;
      return withResults({ ...state, exited: true }, results);
    }
    if (call.program === "trap" && rest.some((name) => /^(EXIT|0)$/i.test(name))) {
      return [{ ...state, ok: true, exitTrapped: /(^|;)\s*exit 0\s*;?\s*$/.test(first) }];
    }
    if (call.program === "cd") {
      const isKnown = state.folder !== null && /^[^$`~/-][^$`]*$/.test(first);
      return [{ ...state, ok: true, folder: isKnown ? `${state.folder}/${first}` : null }];
    }
    return withResults({ ...state, exited }, simulation.resultsOf(call, state, isPiped));
  }

  /** As in `echo ok | grep ok`, where the project has no say. */
  function isConstantPipe([first, ...rest]: Pipeline["commands"]): boolean {
    if (first?.type !== "Command" || !/^(echo|printf)$/.test(invocationIn(first).program)) return false;
    const printed = invocationIn(first).args.join(" ");
    const findsIt = (call: Invocation): boolean =>
      isGrep(call) && call.args.every((arg) => /^-[qiEF]+$/.test(arg) || printed.includes(arg));
    return !/[$`*]/.test(printed) && rest.every((node) => node.type === "Command" && findsIt(invocationIn(node)));
  }

  function pipeline({ commands, prefixes }: Pipeline, state: ShellState, isTested: boolean): ShellState[] {
    const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
    const piped = (): ShellState[] =>
      commands.reduce<ShellState[]>(
        (states, node, index) =>
          uniqueBy(
            states.flatMap((before) =>
              command(node, before, true, index > 0).map(({ ok, reached }) => ({
                ...state,
                reached,
                ok: state.pipefail ? before.ok && ok : ok,
              })),
            ),
          ),
        [{ ...state, ok: true }],
      );
    const [only] = commands;
    const states =
      only && commands.length === 1
        ? command(only, state, isTested || isNegated)
        : isConstantPipe(commands)
          ? withResults(state, [true])
          : piped();
    return isNegated ? states.map((each) => (each.exited ? each : { ...each, ok: !each.ok })) : states;
  }

  function conditional(node: If, state: ShellState, isTested: boolean): ShellState[] {
    const ended: ShellState[] = [];
    let undecided = [state];
    for (const branch of [node, ...node.elif]) {
      const tested = list(branch.clause, undecided, true);
      ended.push(
        ...list(
          branch.then,
          tested.filter(({ ok, exited }) => ok || exited),
          isTested,
        ),
      );
      undecided = tested.filter(({ ok, exited }) => !ok && !exited);
    }
    return [
      ...ended,
      ...(node.else ? list(node.else, undecided, isTested) : undecided.map((each) => ({ ...each, ok: true }))),
    ];
  }

  function command(node: PipelineNode, state: ShellState, isTested: boolean, isPiped: boolean = false): ShellState[] {
    switch (node.type) {
      case "Command":
        return simple(node, state, isPiped);
      case "Pipeline":
        return pipeline(node, state, isTested);
      case "Redirected":
        return command(node.command, state, isTested, isPiped);
      case "BraceGroup":
      case "For":
        return list(node.body, [state], isTested);
      case "Subshell":
        return list(node.body, [state], isTested).map(({ ok, reached }) => ({ ...state, ok, reached }));
      case "If":
        return conditional(node, state, isTested);
      case "Function":
        return withResults(state, [true]);
      case "TestCommand": {
        const words = testWords(node.expression);
        return withResults(state, words ? simulation.resultsOf(invocationOf(words), state, false) : EITHER);
      }
      case "ArithmeticCommand":
        return withResults(state, EITHER);
      default:
        // A loop or a `case` may do anything, leaving the shell included.
        return [...withResults(state, EITHER), { ...state, ok: false, exited: true }];
    }
  }

  /** Under `set -e` a failure ends the shell, unless something tests it. */
  function untested(node: PipelineNode, state: ShellState, isTested: boolean): ShellState[] {
    const isExempt = isTested || (node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation"));
    return command(node, state, isTested).map((each) =>
      !each.ok && each.errexit && !isExempt ? { ...each, exited: true } : each,
    );
  }

  function andOr({ commands, operators }: AndOr, state: ShellState, isTested: boolean): ShellState[] {
    return commands.reduce(
      (states, node, index) =>
        uniqueBy(
          states.flatMap((before) => {
            const runs = !before.exited && (index === 0 || before.ok === (operators[index - 1] === "&&"));
            return runs ? untested(node, before, isTested || index < commands.length - 1) : before;
          }),
        ),
      [state],
    );
  }

  function statement({ command: node, background }: Statement, state: ShellState, isTested: boolean): ShellState[] {
    if (state.exited) return [state];
    const states = node.type === "AndOr" ? andOr(node, state, isTested) : untested(node, state, isTested);
    return background ? states.map(({ reached }) => ({ ...state, ok: true, reached })) : states;
  }

  function list({ commands }: CompoundList | Script, states: ShellState[], isTested: boolean): ShellState[] {
    return commands.reduce(
      (before, node) => uniqueBy(before.flatMap((state) => statement(node, state, isTested))),
      states,
    );
  }

  const initial = {
    ok: true,
    exited: false,
    errexit: false,
    pipefail: false,
    exitTrapped: false,
    folder: ".",
    reached: false,
  };
  return list(script, [{ ...initial, ...start }], false).map((state) => ({
    ...state,
    ok: state.ok || state.exitTrapped,
  }));
}
