import pluralize from "pluralize";

/** Mongoose's own list, which is shorter than the library's and not the same. */
const UNCOUNTABLE = new Set(
  "advice energy excretion digestion cooperation health justice labour machinery equipment information pollution sewage paper money species series rain rice fish sheep moose deer news expertise status media".split(
    " ",
  ),
);

/** The endings that Mongoose inflects, irregular or not. Any other word takes an `s`. */
const INFLECTED =
  /(?<!hu)man$|person$|child$|goose$|^ox$|(ax|test)is$|(octop|cact|foc|fung|nucle)us$|(alias|status|virus|bus|buffalo|tomato|potato|sis|quiz|[ml]ouse|x|ch|ss|sh|[lr]f|[^aeiouy]y|quy)$/;

/** The collection that Mongoose stores a model in by default. */
export function collectionName(model: string): string {
  const name = model.toLowerCase();
  if (UNCOUNTABLE.has(name) || /[^a-z]$/.test(name)) return name;
  if (/[ti]um$/.test(name)) return name.replace(/um$/, "a");
  if (/[^f]fe$/.test(name)) return name.replace(/fe$/, "ves");
  if (/(x|ch|ss|sh|alias|status|virus|bus)$/.test(name) && name !== "ox") return `${name}es`;
  const ending = INFLECTED.exec(name);
  if (!ending) return name.endsWith("s") ? name : `${name}s`;
  // The library knows some irregular words only when they stand alone.
  return /^(man|person|child|goose|.ouse|quiz)$/.test(ending[0])
    ? name.slice(0, ending.index) + pluralize.plural(ending[0])
    : pluralize.plural(name);
}
