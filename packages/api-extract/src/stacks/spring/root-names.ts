import { findAnnotation, findArgument, type Context, type TypeRef } from "@x/syntax";
import { shape, type WireType } from "../../dto/wire-type.js";
import type { Scan } from "../../scan.js";
import { Applications } from "./applications.js";
import { rawSetting } from "./settings.js";

/** A request's type. Where Jackson unwraps root values, the body holds it under its `@JsonRootName` or its class's name. */
export function requestType(scan: Scan, ref: TypeRef | undefined, context: Context, file: string): WireType {
  const type = scan.types.read(ref, context);
  const unwraps = Applications.of(scan)
    .running(file)
    .every((application) => rawSetting(application, "spring.jackson.deserialization.unwrap-root-value") === "true");
  const declaration = unwraps && ref ? scan.project.resolveType(ref, context) : undefined;
  if (!declaration || type.kind !== "shape") return type;
  const name = scan.constants.string(
    findArgument(findAnnotation(declaration, "JsonRootName"), "value", 0),
    declaration,
  );
  return shape(type.place, () => ({
    fields: [{ name: name ?? declaration.name, type, optional: false }],
    open: false,
  }));
}
