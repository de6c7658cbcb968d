import type { Diagnostic } from "@x/core";
import { groupBy } from "@x/core/collections";
import { finding } from "../rules.js";

export interface Method {
  name: string;
  line: number;
  /** Absent where the source leaves the type to be inferred. */
  returns?: string;
  /** As in `Optional`. */
  errorValue?: string;
  throws?: string;
}

/** A type that has a role, such as a service. */
export interface Member {
  name: string;
  file: string;
  widestConstructor?: { arity: number; line: number };
  methods: Method[];
}

const COMMON_METHOD = /^((handle|execute|process|apply|create|update|delete)(Async)?$|find)/i;
const EXEMPT = "or put // verify:consistency-ignore on the first line of the file that differs on purpose.";

function constructorArity(a: Member, b: Member): Diagnostic[] {
  const [left, right] = [a.widestConstructor, b.widestConstructor];
  if (!left || !right || left.arity === right.arity) return [];
  const text = `constructor arity mismatch between ${a.name} (${left.arity}) and ${b.name} (${right.arity})`;
  const hint = `Give both the same number of parameters, ${EXEMPT}`;
  return [finding("consistency/constructor-arity", text, { file: b.file, line: right.line, hint })];
}

/** `a` and `b` hold only the overloads of one method. */
function returnType(a: Member, b: Member): Diagnostic[] {
  const [left, right] = [a, b].map(({ methods }) => methods.find(({ returns }) => returns));
  const agree = a.methods.some(
    (method) => method.returns && b.methods.some((other) => other.returns === method.returns),
  );
  if (!left || !right || agree || !COMMON_METHOD.test(left.name)) return [];
  const text = `${left.name} return type diverges between ${a.name} (${left.returns}) and ${b.name} (${right.returns})`;
  const hint = `Return the same type from both, ${EXEMPT}`;
  return [finding("consistency/return-type", text, { file: b.file, line: right.line, hint })];
}

function errorShape(thrower: Member, returner: Member): Diagnostic[] {
  const throwing = thrower.methods.find(({ throws }) => throws);
  const value = returner.methods.find(({ errorValue }) => errorValue)?.errorValue;
  // A method that returns a wrapper and also guards its arguments has the same shape as its sibling.
  if (!throwing || !value || thrower.methods.some(({ errorValue }) => errorValue)) return [];
  const text = `mixed error shape across ${thrower.name} (throws ${throwing.throws}) and ${returner.name} (returns ${value})`;
  const hint = `Make ${throwing.name} report failure in one way in both, ${EXEMPT}`;
  return [finding("consistency/error-shape", text, { file: thrower.file, line: throwing.line, hint })];
}

/** The three checks, on two types of one role. */
export function compareMembers(a: Member, b: Member): Diagnostic[] {
  const others = groupBy(b.methods, ({ name }) => name);
  const shared = [...groupBy(a.methods, ({ name }) => name)].flatMap(([name, methods]) => {
    const counterparts = others.get(name);
    return counterparts ? [{ left: { ...a, methods }, right: { ...b, methods: counterparts } }] : [];
  });
  return [
    ...constructorArity(a, b),
    ...shared.flatMap(({ left, right }) => returnType(left, right)),
    ...shared.flatMap(({ left, right }) => [...errorShape(left, right), ...errorShape(right, left)]),
  ];
}
