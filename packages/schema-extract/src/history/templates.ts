// Fills in the placeholders and Go templates that migration tools expand. Lines stay where they are.
import { HOLE } from "../ddl/cursor.js";
import type { Dialect } from "../facts/tables.js";
import { dialectNamed } from "../source/dialect.js";

const GO_ACTION = /\{\{-?\s*((?:[.$]?[A-Za-z]|\/\*)[^{}]*?)\s*-?\}\}/g;
const PLACEHOLDER = /\$\{[\w.:-]+\}|\$\([A-Za-z_]\w*\)|@extschema@/g;
const QUALIFIER = new RegExp(`(["\`[]?)(?<![\\w${HOLE}])${HOLE}["\`\\]]?\\.`, "g");
const PREFIX = new RegExp(`(?<![\\w${HOLE}])${HOLE}(?=[A-Za-z]\\w)`, "g");

const lineBreaks = (text: string): string => text.replace(/[^\n]+/g, "");

/** A condition such as `.postgres` or `or .mysql .sqlite`. One that names no dialect is taken to hold. */
function holds(condition: string, dialect: Dialect): boolean {
  const named = condition.split(/\W+/).flatMap((word) => dialectNamed(word.replace(/^is/i, "")) ?? []);
  return named.length === 0 || named.includes(dialect) !== /^\(?(not|ne)\b/.test(condition);
}

/** A template function may stand for a whole statement. Its arguments stay, as a comment, to show which tables it touches. */
function argumentsOf(action: string): string {
  return /^(?!index\b)[a-z]\w* +"/.test(action) ? `/* ${action.replace(/\W+/g, " ")} */` : "";
}

function expandGoTemplate(text: string, dialect: Dialect, fill: (placeholder: string) => string): string {
  const open: { active: boolean; taken: boolean }[] = [];
  let output = "";
  let position = 0;
  const emit = (part: string): void => void (output += open.every(({ active }) => active) ? part : lineBreaks(part));
  for (const match of text.matchAll(GO_ACTION)) {
    const [whole, action = ""] = match;
    emit(text.slice(position, match.index));
    position = match.index + whole.length;
    const [, keyword, condition = ""] = /^(if|else if|else|end|range|with)\b\s*([^]*)/.exec(action) ?? [];
    if (keyword === "end") open.pop();
    else if (keyword?.startsWith("else") && open.length === 0) emit(whole.replaceAll("\n", " "));
    else if (keyword) {
      const taken = keyword.startsWith("else") && (open.pop()?.taken ?? false);
      const active = !taken && holds(condition, dialect);
      open.push({ active, taken: taken || active });
    } else if (!action.startsWith("/*") && !action.includes(":=")) emit(fill(action) + argumentsOf(action));
    output += lineBreaks(whole);
  }
  emit(text.slice(position));
  // Go would refuse a block that never ends, so this is some other template, kept as data in a string.
  return open.length === 0 ? output : text;
}

export interface Expansion {
  text: string;
  /** Whether a placeholder at the start of a name, such as a table prefix, was taken to be empty. */
  droppedPrefix: boolean;
}

/** A placeholder for a schema becomes the default schema, and any other a hole. */
export function expandTemplates(text: string, dialect: Dialect, defaultSchema: string): Expansion {
  if (!/\{\{|\$[{(]|@extschema@/.test(text)) return { text, droppedPrefix: false };
  const fill = (placeholder: string): string =>
    defaultSchema && /(schema|namespace)(_?name)?\W*$/i.test(placeholder) ? defaultSchema : HOLE;
  const filled = expandGoTemplate(text, dialect, fill).replace(PLACEHOLDER, fill).replace(QUALIFIER, "");
  const expanded = filled.replace(PREFIX, "");
  return { text: expanded, droppedPrefix: expanded !== filled };
}
