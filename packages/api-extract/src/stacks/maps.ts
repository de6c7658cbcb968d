// Java's and C#'s maps as objects, so that a handler which fills one and returns it has a shape.
import {
  alternatives,
  fileOf,
  opaque,
  simpleName,
  summaryOf,
  typeText,
  type Call,
  type Evaluator,
  type ObjectValue,
  type Value,
} from "@x/syntax";
import { openMaps } from "./escapes.js";

const MAP_CLASS = /^((Linked)?Hash|Tree|ConcurrentHash)Map$|^Dictionary$/;
const PUTS = /^(put(IfAbsent)?|(Try)?Add)$/;
const ONLY_READS = /^(get(OrDefault)?|containsKey|size|isEmpty|remove|keySet|ContainsKey|TryGetValue|Remove)$/;

const made = new WeakSet<Value>();

/** Whether a value is a map that was seen to be made, whose keys no naming policy spells. */
export const isMapValue = (value: Value): value is ObjectValue => made.has(value);

function put(evaluator: Evaluator, map: ObjectValue, key: Value | undefined, value: Value = opaque()): void {
  if (key?.kind === "literal") evaluator.assign(map, String(key.value), value);
  else map.open = true;
}

/** The result of a call that makes or fills a map. A map that goes to code which is not run may gain any key. */
export function onMapCall(evaluator: Evaluator, call: Call): Value | undefined {
  const { callee, name, args, receiver, isNew, node } = call;
  const isFactory =
    callee.kind === "opaque" && /(^|\.)((Immutable)?Map\.of|Collections\.singletonMap)$/.test(callee.path);
  const className = node?.type?.kind === "named" ? simpleName(node.type.name) : "";
  if (isFactory || (isNew && MAP_CLASS.test(className) && args.length === 0)) {
    const map = evaluator.object({});
    made.add(map);
    // `new HashMap<>() {{ put("a", 1); }}` fills it in the body of a class.
    map.open = fileOf(call.context).types.some((type) => type.name === "" && type.line === call.line);
    for (let at = 0; at < args.length; at += 2) put(evaluator, map, args[at], args[at + 1]);
    return map;
  }
  for (const map of (receiver ? alternatives(receiver) : []).filter(isMapValue)) {
    if (PUTS.test(name)) put(evaluator, map, args[0], args[1]);
    else if (!ONLY_READS.test(name)) map.open = true;
    // A map that is taken out of it may be filled in turn.
    if (!PUTS.test(name) && !name.endsWith("Key")) openMaps(map.slots.known());
  }
  // A callback, as in `rows.forEach(row -> map.put(row.key(), 1))`, is not run either.
  for (const arg of args.flatMap(alternatives)) {
    const captured =
      arg.kind === "function"
        ? [...summaryOf(arg.declaration).names].flatMap((used) => arg.scope.owner(used)?.slots.get(used) ?? [])
        : [];
    const changed = callee.kind === "function" && !takesAnything(callee) ? [arg, ...captured] : captured;
    openMaps(changed.filter((value) => isMapValue(value) || value.kind === "list"));
  }
  return undefined;
}

/** A function that takes `T` or `Object`, such as the maker of an envelope, does not fill it. */
function takesAnything({ declaration }: Extract<Value, { kind: "function" }>): boolean {
  return !declaration.parameters.some(({ type }) => type && /Map|Dictionary/.test(typeText(type)));
}
