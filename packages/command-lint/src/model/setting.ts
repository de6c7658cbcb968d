import { isRecord } from "@x/core/json";

/** A value of a JSON file or of frontmatter, which knows where it stands. */
export interface Setting {
  file: string;
  /** The offset of its key or, in a list, of the item. */
  at: number;
  /** Its key in the map that holds it. An item of a list has the list's. */
  key: string;
  value: unknown;
  /** A map's values by key, or a list's items by index. */
  children: ReadonlyMap<string, Setting>;
}

export function fieldOf(setting: Setting | undefined, key: string): Setting | undefined {
  return isRecord(setting?.value) ? setting.children.get(key) : undefined;
}

/** The values of a map. Anything else has none. */
export function fieldsIn(setting: Setting | undefined): Setting[] {
  return isRecord(setting?.value) ? [...setting.children.values()] : [];
}

/** The items of a list. Anything else has none. */
export function itemsIn(setting: Setting | undefined): Setting[] {
  return Array.isArray(setting?.value) ? [...setting.children.values()] : [];
}

/** For fields that take one value or a list of them. */
export function oneOrMany(setting: Setting | undefined): Setting[] {
  return !setting ? [] : Array.isArray(setting.value) ? itemsIn(setting) : [setting];
}

export function textOf(setting: Setting | undefined): string | undefined {
  return typeof setting?.value === "string" ? setting.value : undefined;
}

export function placeOf({ file, at }: Setting): { file: string; at: number } {
  return { file, at };
}
