// The types of values that handlers return, where C# leaves them to inference.
import {
  Evaluator,
  simpleName,
  substituteType,
  type Call,
  type FunctionDeclaration,
  type ObjectValue,
  type Opaque,
  type Value,
} from "@x/syntax";
import type { Place } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import { UNKNOWN, bodyOf, isKnown, listOf, shape, withoutNull, type WireType } from "../../../dto/wire-type.js";
import type { Naming } from "./naming.js";

/** The response that a MediatR request declares, with `IRequest<T>`. */
function responseOf({ project, types }: Scan, request: Value | undefined): WireType | undefined {
  const type = request && "type" in request ? request.type : undefined;
  const declaration = type && project.resolveType(type.ref, type.context);
  for (const { declaration: owner, typeArguments } of declaration ? project.ancestors(declaration) : []) {
    const base = owner.bases.find(
      (ref) => ref.kind === "named" && /^I(Request|Query|Command)$/.test(simpleName(ref.name)),
    );
    const [response] = base?.kind === "named" ? base.args : [];
    if (response) return types.read(substituteType(response, typeArguments), owner);
  }
  return undefined;
}

const KEEPS_ITEMS =
  /^(To(List|Array|HashSet)(Async)?|Where|(Order|Then)By(Descending)?|Skip|Take|Distinct(By)?|(Then)?Include|As(Enumerable|Queryable|(No)?Tracking|SplitQuery))$/;
const PICKS_ITEM = /^((First|Single|Last)(OrDefault)?|Find)(Async)?$/;
/** Those of LINQ, EF Core, AutoMapper and Mapster that name the type of their items. */
const NAMES_ITEMS = /^(OfType|Cast|Set|ProjectTo(Type)?)$/;

/** The selectors being read. One that walks a tree comes back to itself. */
const selecting = new WeakSet<FunctionDeclaration>();

/** What the function given to `Select` makes of an item. */
function projected({ types, project }: Scan, selector: Value | undefined, place: Place): WireType {
  if (selector?.kind !== "function" || selecting.has(selector.declaration)) return UNKNOWN;
  const { declaration } = selector;
  if (declaration.returnType) return types.read(declaration.returnType, declaration);
  selecting.add(declaration);
  // The methods that it calls yield their declared types, so that their files need no parsing.
  const type = types.ofValue(new Evaluator(project, { lazy: true, enter: () => false }).call(selector), place);
  selecting.delete(declaration);
  return type;
}

export function libraryResult(
  scan: Scan,
  { name, args, typeArgs, receiver, context }: Call,
  place: Place,
): WireType | undefined {
  if (name === "Send") return responseOf(scan, args[0]);
  if (/^(Map|Adapt)$/.test(name) && typeArgs.length > 0) return scan.types.read(typeArgs.at(-1), context);
  if (NAMES_ITEMS.test(name) && typeArgs.length === 1) return listOf(scan.types.read(typeArgs[0], context));
  if (name === "ConfigureAwait" || name === "FromResult")
    return scan.types.ofValue(name === "FromResult" ? args[0] : receiver, place);
  if (name === "Select") return listOf(projected(scan, args[0], place));
  const picks = PICKS_ITEM.test(name);
  const source = picks || KEEPS_ITEMS.test(name) ? withoutNull(scan.types.ofValue(receiver, place)) : undefined;
  return source?.kind === "list" ? (picks ? source.of : source) : undefined;
}

/** A property whose owner is awaited, generic or a library's result, so that only the owner's wire type shows what it is. */
export function propertyType({ types }: Scan, { name, parent, type }: Opaque, place: Place): WireType | undefined {
  if (parent?.kind !== "opaque" || (type && isKnown(types.read(type.ref, type.context)))) return undefined;
  const { fields } = bodyOf(types.ofValue(parent, place));
  return fields.find((field) => field.name.replaceAll(/[_-]/g, "").toLowerCase() === name.toLowerCase())?.type;
}

/** `new { A = 1 }`, whose names the policy spells too. */
export function anonymousObject(
  { types }: Scan,
  { slots }: ObjectValue,
  place: Place,
  naming: Naming | undefined,
): WireType {
  const entries = slots.keys().map((name) => ({ name, value: slots.get(name) }));
  return shape(place, () => ({
    fields: entries.map(({ name, value }) => ({
      name: naming?.(name) ?? name,
      type: types.ofValue(value, place),
      optional: false,
    })),
    open: !naming,
  }));
}
