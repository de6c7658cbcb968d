// The parts of each standard library that paths, names and lists are built with.
import { posix } from "node:path";
import { lazy } from "@x/core/collections";
import { fileOf, simpleName } from "../query.js";
import { invoke } from "./calls.js";
import { spreadInto } from "./expressions.js";
import { FILE_PATH_FUNCTIONS } from "./file-paths.js";
import type { Machine } from "./machine.js";
import { memberOf } from "./members.js";
import { definitionValue, requireModule } from "./modules.js";
import { PYTHON_FUNCTIONS, enumMembers } from "./python-collections.js";
import { asSample, escapeHolderOf, perhaps } from "./serving.js";
import { heldBy } from "./shared-state.js";
import { entriesOf } from "./statements.js";
import { stringOf } from "./strings.js";
import {
  UNDEFINED,
  alternatives,
  constant,
  either,
  extend,
  list,
  mapOptions,
  opaque,
  type Call,
  type Opaque,
  type Value,
} from "./value.js";
import { format, joinWith, stringMethod, replaceSlashes } from "./string-methods.js";
import { flatMapped, listMethod } from "./list-methods.js";

type Builtin = (call: Call, machine: Machine) => Value | undefined;

const first: Builtin = ({ args }) => args[0];
const sprintf: Builtin = ({ args: [pattern, ...args] }) => {
  const text = stringOf(pattern);
  return text === undefined ? undefined : format(text, args, /%[sdvq]/.test(text) ? undefined : /(\{\d+\})/);
};
const joinPath: Builtin = ({ args }) =>
  mapOptions(joinWith(constant("/"), list(args)) ?? UNDEFINED, (path) =>
    path.kind === "literal" ? constant(posix.normalize(String(path.value))) : path,
  );
const setting: Builtin = ({ args: [key, fallback], named }) =>
  opaque(stringOf(key), { fallback: fallback ?? named.get("default") });
const load: Builtin = ({ args, context }, machine) => {
  const specifier = stringOf(args[0]);
  if (specifier === undefined || fileOf(context).language !== "typescript") return undefined;
  // `__dirname` is the root-relative folder with a leading slash.
  return requireModule(
    machine,
    specifier.startsWith("/") ? `./${posix.relative(posix.dirname(`/${fileOf(context).path}`), specifier)}` : specifier,
    fileOf(context),
  );
};
const importModule: Builtin = ({ args, context }, machine) => {
  const name = stringOf(args[0]);
  const found = name === undefined ? undefined : machine.project.module(name, context);
  return found && definitionValue(machine, found);
};
const entries = (collection: Value | undefined, pick: (entry: [Value, Value]) => Value): Value | undefined =>
  collection?.kind === "object" || collection?.kind === "list" ? list(entriesOf(collection).map(pick)) : undefined;

/** By the module and path of the function. */
const FUNCTIONS = new Map<string, Builtin>(
  Object.entries({
    require: load,
    import: load,
    "module.createRequire()": load,
    String: first,
    str: first,
    string: first,
    list: first,
    tuple: first,
    "Array.from": ({ args: [items, map] }) => (items?.kind === "list" && !map ? items : undefined),
    encodeURI: first,
    "Object.freeze": first,
    "Promise.resolve": first,
    "Promise.all": first,
    "Object.keys": ({ args }) => entries(args[0], ([key]) => key),
    "Object.values": ({ args }) => entries(args[0], ([, value]) => value),
    "Object.entries": ({ args }) => entries(args[0], (entry) => list(entry)),
    "Object.assign": ({ args: [target, ...sources], context, line }, machine) => {
      const targets = target ? alternatives(target) : [];
      for (const option of targets)
        if (option.kind === "object") for (const source of sources) spreadInto(option, source);
      if (target && machine.journal.serving) {
        escapeHolderOf(target);
        machine.options.onWrite?.(target, "?", list(sources), { context, line });
      }
      return target;
    },
    ...FILE_PATH_FUNCTIONS,
    "path.join": joinPath,
    "path.posix.join": joinPath,
    "path.Join": joinPath,
    "fmt.Sprintf": sprintf,
    "String.format": sprintf,
    "string.Format": sprintf,
    "strings.Join": ({ args }) => joinWith(args[1], args[0]),
    "importlib.import_module": importModule,
    // Without a `fromlist`, it gives the top package.
    __import__: (call, machine) =>
      call.named.has("fromlist") || call.args.length > 3 ? importModule(call, machine) : undefined,
    enumerate: ({ args: [items, start] }) =>
      items?.kind === "list" && !start ? entries(items, (entry) => list(entry)) : undefined,
    getattr: ({ args: [owner, name] }, machine) =>
      owner && name?.kind === "literal" ? memberOf(machine, owner, String(name.value)) : undefined,
    "os.getenv": setting,
    "os.environ.get": setting,
    "List.of": ({ args }) => list(args),
    "Arrays.asList": ({ args }) => list(args),
    append: ({ args: [items, ...added] }) =>
      items?.kind === "list"
        ? extend({ ...items, items: [...items.items] }, added)
        : {
            ...list(added, true),
            type:
              items &&
              alternatives(items)
                .map((option) => ("type" in option ? option.type : undefined))
                .find(Boolean),
          },
    new: ({ args: [type] }) => valueOfType("new", type),
    make: ({ args: [type] }) =>
      type?.kind === "opaque" && type.type?.ref.kind === "array"
        ? { ...list([]), type: type.type }
        : valueOfType("make", type),
  } satisfies Record<string, Builtin>),
);

const LAST_NAMES = lazy(() => new Set([...FUNCTIONS.keys(), ...PYTHON_FUNCTIONS.keys()].map(simpleName)));

/** Spelling a callee's whole path is slow, and most calls are ruled out by its end. */
const mayBeBuiltin = ({ call, name }: Opaque): boolean => call !== undefined || LAST_NAMES().has(name);

function method(receiver: Value, call: Call, machine: Machine): Value | undefined {
  const { name, args } = call;
  const argument = args[0];
  // Awaiting is dropped, so a promise is its value.
  if (name === "then" && argument?.kind === "function") return invoke(machine, argument, [receiver], call);
  const { serving } = machine.journal;
  if (name === "catch" && argument?.kind === "function" && serving) {
    const { hasThrown } = serving;
    serving.hasThrown = false;
    const recover = (): Value => invoke(machine, argument, [opaque("error")], call);
    if (hasThrown) return recover();
    const recovered = perhaps(machine, recover);
    return receiver.kind === "opaque" || !recovered ? receiver : either([receiver, recovered]);
  }
  if ((name === "catch" || name === "finally") && argument?.kind === "function") return receiver;
  switch (receiver.kind) {
    case "literal":
    case "text":
      machine.steps += receiver.kind === "literal" ? String(receiver.value).length >> 6 : receiver.parts.length;
      return stringMethod(receiver, name, args, fileOf(call.context).language === "python");
    case "list":
      machine.steps += /^(push|append|[aA]dd)$/.test(name) ? 0 : receiver.items.length >> 3;
      return listMethod(receiver, call, machine);
    case "function":
      if (name === "bind" && args.length <= 1) return { ...receiver, self: argument };
      return name === "call" ? invoke(machine, { ...receiver, self: argument }, args.slice(1), call) : undefined;
    case "object": {
      if (receiver.instanceOf) return undefined;
      if (name === "update" && fileOf(call.context).language === "python") {
        spreadInto(receiver, argument ?? machine.object(call.named));
        return UNDEFINED;
      }
      if (name === "items" || name === "keys" || name === "values")
        return entries(receiver, (entry) => (name === "items" ? list(entry) : entry[name === "keys" ? 0 : 1]));
      if (name !== "get" || argument?.kind !== "literal" || receiver.open) return undefined;
      const key = String(argument.value);
      const found = receiver.slots.has(key) ? memberOf(machine, receiver, key) : (args[1] ?? UNDEFINED);
      return heldBy(machine, receiver, key, found);
    }
    case "type": {
      const members = name === "map" ? enumMembers(machine, receiver) : undefined;
      return members && listMethod(members, call, machine);
    }
    case "opaque":
      if (receiver.module === "strings" && receiver.path === "" && argument)
        return stringMethod(argument, name, args.slice(1));
      if (name === "reduce") return listMethod(list([], true), call, machine);
      if (name === "bind" && receiver.parent && args.length === 1) return receiver;
      if (name === "replace" && argument?.kind === "regex") return replaceSlashes(receiver, argument.source, args[1]);
      if (serving && argument?.kind === "function" && /^(forEach|map)$/.test(name)) {
        const items = list(entriesOf(receiver).map(([, item]) => item));
        return listMethod(asSample(items), call, machine);
      }
      if (argument?.kind === "function" && /^(forEach|map|flatMap)$/.test(name)) {
        const result = invoke(machine, argument, entriesOf(receiver)[0]?.toReversed() ?? [], call);
        return list(name === "flatMap" ? flatMapped(result) : [result], true);
      }
      return undefined;
    default:
      return undefined;
  }
}

/** The result of a standard-library call, or undefined when it is none that is known. */
export function callBuiltin(machine: Machine, call: Call): Value | undefined {
  const { callee, receiver } = call;
  if (callee.kind === "opaque" && call.isNew && callee.path === "Set") {
    const [items = list([])] = call.args;
    return items.kind === "list" ? list([...items.items], items.open) : undefined;
  }
  // The `append` of a list is not the function of that name.
  if (
    callee.kind === "opaque" &&
    !call.isNew &&
    (callee.parent?.kind ?? "opaque") === "opaque" &&
    mayBeBuiltin(callee)
  ) {
    const module = callee.module?.startsWith("java.") ? undefined : callee.module;
    const name = module === undefined ? callee.path : `${module}.${callee.path}`;
    const isPython = fileOf(call.context).language === "python";
    const known = ((isPython && PYTHON_FUNCTIONS.get(name)) || FUNCTIONS.get(name))?.(call, machine);
    if (known) return known;
  }
  return receiver && (callee.kind === "opaque" || callee.kind === "literal")
    ? method(receiver, call, machine)
    : undefined;
}

/** Any type but a declared one is already an unknown value of that type. */
function valueOfType(name: string, type: Value | undefined): Value | undefined {
  if (type?.kind !== "type") return type;
  const { declaration } = type;
  return opaque(name, { type: { ref: { kind: "named", name: declaration.name, args: [] }, context: declaration } });
}
