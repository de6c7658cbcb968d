// PostgREST's two small languages: the list in `select("id, author:users(name)")` and the tree in `or("a.eq.1,b.is.null")`.

/** A column or an embedded relation, after the relations that lead to it. */
export interface Selected {
  name: string;
  through: string[];
  /** Set for a relation: the path by which filters refer to it, as `post.author`. */
  reference?: string;
  /** Of its name in the text. */
  offset: number;
}

export interface Condition {
  /** With the relations before it, as `author.name`. */
  column: string;
  /** What it must equal. */
  values: string[];
}

const NAME = String.raw`(?:"[^"]+"|[\p{L}_][\p{L}\p{N}_$]*)`;
const ITEM = new RegExp(String.raw`^(\s*(?:\.\.\.\s*)?(?:(${NAME})\s*:(?!:)\s*)?)(${NAME})\s*([^]*)$`, "u");
const EMBEDDED = /^(?:![^()]*)?\(([^]*)\)\s*$/;
/** What may follow a column: a path into JSON, a cast or an aggregate. */
const AFTER_COLUMN = /^($|->|::|\.\w+\(\))/;
const CONDITION =
  /^\s*([\w.]+?)(->[^.]*)?\.(not\.)?(eq|neq|gte?|lte?|i?like|i?match|is|isdistinct|in|cs|cd|ov|sl|sr|nxl|nxr|adj|(?:pl|ph|w)?fts)(\(\w+\))?\.([^]*)$/;

const unquote = (name: string): string => name.replace(/^"(.*)"$/s, "$1");

/** Splits at the commas that are outside brackets and quotes. */
function split(text: string): { text: string; offset: number }[] {
  const items = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of `${text},`.matchAll(/"[^"]*"|[(){},]/g)) {
    if (mark === "(" || mark === "{") depth++;
    else if (mark === ")" || mark === "}") depth--;
    else if (mark === "," && depth === 0) {
      items.push({ text: text.slice(start, index), offset: start });
      start = index + 1;
    }
  }
  return items;
}

/** What a list selects. An item with a part known only at run time, written `${}`, is passed over. */
export function parseSelect(list: string): Selected[] {
  const selected: Selected[] = [];
  const pending = [{ text: list, offset: 0, through: [] as string[], prefix: "" }];
  for (const { text, offset: start, through, prefix } of pending) {
    for (const item of split(text)) {
      const [, lead = "", alias, written = "", rest = ""] = ITEM.exec(item.text) ?? [];
      const name = unquote(written);
      const offset = start + item.offset + lead.length;
      const inner = EMBEDDED.exec(rest)?.[1];
      // `count` and `count()` count the rows.
      if (name === "" || (name === "count" && !inner)) continue;
      if (inner === undefined) {
        if (AFTER_COLUMN.test(rest)) selected.push({ name, through, offset });
        continue;
      }
      const reference = prefix + unquote(alias ?? name);
      selected.push({ name, through, reference, offset });
      const innerOffset = start + item.offset + item.text.length - rest.length + rest.indexOf("(") + 1;
      pending.push({ text: inner, offset: innerOffset, through: [...through, name], prefix: `${reference}.` });
    }
  }
  return selected;
}

/** The conditions of `a.eq.1,and(b.gt.2,c.is.null)`, at any depth. */
export function parseConditions(tree: string): Condition[] {
  const conditions: Condition[] = [];
  const pending = [tree];
  for (const group of pending) {
    for (const { text } of split(group)) {
      const inner = /^\s*(?:not\.)?(?:and|or)\(([^]*)\)\s*$/.exec(text)?.[1];
      if (inner !== undefined) pending.push(inner);
      const [, column, json, negated, operator, , value = ""] = CONDITION.exec(text) ?? [];
      if (inner !== undefined || column === undefined) continue;
      const isEquality = operator === "eq" && !json && !negated && !value.includes("${");
      conditions.push({ column, values: isEquality ? [unquote(value.trim())] : [] });
    }
  }
  return conditions;
}
