import { summaryOf } from "../summary.js";
import { COMPREHENSION_FILTER } from "../tree.js";
import { invoke } from "./calls.js";
import type { Machine } from "./machine.js";
import { asSample, perhaps } from "./serving.js";
import { entriesOf } from "./statements.js";
import {
  UNDEFINED,
  constant,
  either,
  extend,
  list,
  noteEnumerated,
  opaque,
  truthOf,
  type Call,
  type ListValue,
  type Value,
} from "./value.js";
import { joinWith } from "./string-methods.js";

export function listMethod(receiver: ListValue, call: Call, machine: Machine): Value | undefined {
  const { name, args } = call;
  const [argument = UNDEFINED] = args;
  const { serving } = machine.journal;
  const results = (): Value[] =>
    entriesOf(receiver).map(([index, item]) => {
      const run = (): Value => invoke(machine, argument, [item, index], call);
      return serving && index.kind === "opaque" ? (perhaps(machine, run) ?? UNDEFINED) : run();
    });
  const flatten = (values: Value[]): ListValue =>
    list(
      values.flatMap((value) => (value.kind === "list" ? value.items : [value])),
      receiver.open,
    );
  switch (name) {
    case "forEach":
    case "ForEach":
    case "map":
      return serving && receiver.open ? asSample(list(results())) : list(results());
    case "flatMap":
      return receiver.open ? list(results().flatMap(flatMapped), true) : flatten(results());
    case "flat":
      return receiver.items.some(({ kind }) => kind === "opaque")
        ? list(receiver.items.flatMap(flatMapped), true)
        : flatten(receiver.items);
    case "concat":
      return flatten([receiver, ...args]);
    case "filter":
      if (serving && receiver.open) {
        if (argument.kind === "function") results();
        return asSample({ ...receiver, items: [...receiver.items] });
      }
      // An item that may or may not pass is kept.
      return list(
        receiver.items.filter(
          (item) => truthOf(argument.kind === "function" ? invoke(machine, argument, [item], call) : item) !== false,
        ),
        receiver.open,
      );
    case COMPREHENSION_FILTER: {
      const truths = results().map(truthOf);
      return truths.includes(undefined) || receiver.open
        ? undefined
        : list(receiver.items.filter((_, index) => truths[index]));
    }
    case "insert":
      if (argument.kind === "literal" && args[1]) receiver.items.splice(Number(argument.value), 0, args[1]);
      else receiver.open = true;
      return UNDEFINED;
    case "reduce": {
      const [start, ...rest] = [...args.slice(1), ...receiver.items];
      if (!start) return undefined;
      // One unknown replacement does to a template what any number would.
      const replaces =
        argument.kind === "function" &&
        ["replace", "replaceAll"].some((method) => summaryOf(argument.declaration).calls.has(method));
      if (receiver.open)
        return replaces && args[1] ? invoke(machine, argument, [start, opaque("item")], call) : undefined;
      return rest.reduce((sum, item) => invoke(machine, argument, [sum, item], call), start);
    }
    case "find": {
      if (receiver.open) return undefined;
      const truths = results().map(truthOf);
      const last = truths.includes(true) ? truths.indexOf(true) : truths.length;
      return either([...receiver.items, UNDEFINED].filter((_, index) => index <= last && truths[index] !== false));
    }
    case "some": {
      const truths = results().map(truthOf);
      if (receiver.isSample) return undefined;
      return truths.includes(true) || !truths.includes(undefined) ? constant(truths.includes(true)) : undefined;
    }
    case "includes":
    case "indexOf": {
      const known = [argument, ...receiver.items].flatMap((item) => (item.kind === "literal" ? [item.value] : []));
      if (receiver.open || known.length <= receiver.items.length) return undefined;
      const index = known.slice(1).indexOf(known[0]);
      return constant(name === "includes" ? index !== -1 : index);
    }
    case "push":
    case "append":
    case "add":
    case "Add":
    case "extend":
      if (serving) asSample(receiver);
      // Whoever takes it from the list may read any of its members.
      if (serving) args.forEach(noteEnumerated);
      extend(receiver, name === "extend" ? entriesOf(argument).map(([, item]) => item) : args);
      return opaque();
    case "unshift":
    case "splice":
      if (serving) extend(asSample(receiver), args.slice(name === "splice" ? 2 : 0));
      return undefined;
    case "reverse":
      return receiver.isSample ? receiver : undefined;
    case "slice": {
      if (receiver.isSample) return { ...receiver, items: [...receiver.items] };
      const bounds = args.flatMap((arg) =>
        arg.kind === "literal" && typeof arg.value === "number" ? [arg.value] : [],
      );
      return bounds.length === args.length && !receiver.open ? list(receiver.items.slice(...bounds)) : undefined;
    }
    case "sort":
    case "toSorted":
      return receiver;
    case "join":
      return joinWith(args[0] ?? constant(","), receiver);
    default:
      return undefined;
  }
}

/** What `flatMap` keeps of its callback's result. An unknown one is taken for a list. */
export function flatMapped(result: Value): Value[] {
  if (result.kind === "choice") return result.options.flatMap(flatMapped);
  if (result.kind === "opaque") return entriesOf(result).map(([, item]) => item);
  return result.kind === "list" ? result.items : [result];
}
