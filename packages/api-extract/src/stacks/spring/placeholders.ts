import { findAnnotation, findArgument, type Call, type Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { mapBraces } from "../brace-syntax.js";
import { rawSetting, type Application } from "./settings.js";

/** Each level may double the work. */
const MAX_DEPTH = 8;

/** Fills in `${key}` and `${key:default}`. What no file or default gives, and any `#{expression}`, is a hole. */
export function fillPlaceholders(
  scan: Scan,
  application: Application,
  text: string,
  pending: readonly string[] = [],
): string {
  let marker = "";
  const fill = (inner: string): string => {
    const kind = marker;
    marker = "";
    if (kind === "") return `{${inner}}`;
    if (kind === "#") return scan.setting(inner);
    const [, key = "", fallback] = /^([^:]*)(?::([^]*))?$/.exec(inner) ?? [];
    const isTooDeep = pending.includes(key) || pending.length > MAX_DEPTH;
    const value = scan.configured(key) ?? (isTooDeep ? undefined : (rawSetting(application, key) ?? fallback));
    return value === undefined ? scan.setting(key) : fillPlaceholders(scan, application, value, [...pending, key]);
  };
  const before = (literal: string): string => {
    marker = /[$#]$/.exec(literal)?.[0] ?? "";
    return literal.slice(0, literal.length - marker.length);
  };
  return mapBraces(text, fill, before) + marker;
}

/** A setting with its placeholders filled in. The user's configuration wins over the application's. */
export function settingOf(scan: Scan, application: Application, key: string): string | undefined {
  const value = scan.configured(key) ?? rawSetting(application, key);
  return value === undefined ? undefined : fillPlaceholders(scan, application, value, [key]);
}

/** A field that Spring injects is the placeholder that it is injected from. */
export function injected(scan: Scan, value: Value, { context }: Call): Value {
  const owner = context.kind === "function" ? context.owner : undefined;
  const field = value.kind === "opaque" ? owner?.fields.find(({ name }) => name === value.name) : undefined;
  const placeholder = findArgument(field && findAnnotation(field, "Value"), "value", 0);
  return placeholder && owner ? scan.constants.evaluate(placeholder, owner) : value;
}
