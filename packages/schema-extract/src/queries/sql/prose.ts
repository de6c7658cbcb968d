// Tells a statement from a message that starts like one, such as "insert into cache failed: %w".
import { tokenizeSql, type SqlToken } from "@x/syntax/sql";
import { dottedAt, isPlainName } from "./tokens.js";

const isWord = (token: SqlToken | undefined): boolean => token?.kind === "word" && isPlainName(token);

/** Whether what follows the first table cannot be SQL: at most an alias and a clause may. */
function breaksOff(tokens: SqlToken[]): boolean {
  const start = tokens.findIndex(({ key }) => key === "FROM" || key === "INTO");
  const parts = dottedAt(tokens, start + 1);
  if (start === -1 || parts.length === 0) return false;
  const [next, after] = tokens.slice(start + 2 * parts.length);
  if (tokens[0]?.key === "INSERT" && isWord(next) && after?.key !== "(" && after?.key !== "VALUES") return true;
  const following = isWord(next) ? after : next;
  return isWord(following) || /^[:.!]$/.test(following?.key ?? "");
}

/** For text that starts as a query does. "Select a file from the list" is capitalised like a sentence. */
export function isProse(text: string): boolean {
  if (/^\s*[A-Z][a-z]/.test(text)) return true;
  // A message is one short line, and a longer statement may have syntax that is not known here.
  return text.length < 120 && !/[\n=(]/.test(text) && breaksOff(tokenizeSql(text));
}

/** "delete from cart" is SQL, and is English too. */
export function mayBeProse(text: string): boolean {
  return /^[a-z ]+$/.test(text.replaceAll("${value}", ""));
}
