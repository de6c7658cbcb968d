// The types of what TypeORM's repositories return.
import type { Call } from "@x/syntax";
import { placeOf } from "../../place.js";
import type { Scan } from "../../scan.js";
import { isKnown, listOf, type WireType } from "../wire-type.js";

const FINDS_MANY = /^find(By)?$/;
const FINDS_ONE = /^findOne(By)?(OrFail)?$/;

export function repositoryResult({ project, types }: Scan, call: Call): WireType | undefined {
  const { name, receiver, args } = call;
  if (name !== "save" && !FINDS_MANY.test(name) && !FINDS_ONE.test(name)) return undefined;
  const type = receiver?.kind === "opaque" ? receiver.type : undefined;
  if (type?.ref.kind !== "named") return undefined;
  const origin = project.resolve(type.ref.name, type.context, "type");
  if (origin?.kind !== "external" || origin.module !== "typeorm") return undefined;
  const entity = types.read(type.ref.args[0], type.context);
  if (!isKnown(entity)) return undefined;
  const isMany = name === "save" ? types.ofValue(args[0], placeOf(call)).kind === "list" : FINDS_MANY.test(name);
  return isMany ? listOf(entity) : entity;
}
