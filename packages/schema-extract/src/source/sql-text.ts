// A quick look at SQL whose dialect is not yet known, and which therefore cannot be tokenized.

/** A string, which stays, or a comment. MySQL runs what is in a comment that opens with `!`. */
const STRING_OR_COMMENT = /'[^'\n]*'|--.*|^#.*|\/\*(?!M?!)[^]*?(?:\*\/|$(?![^]))/gm;

export function withoutComments(sql: string): string {
  return sql.replace(STRING_OR_COMMENT, (match) => (match.startsWith("'") ? match : " "));
}

/** Whether the pattern occurs outside comments. */
export function saysInSql(sql: string, pattern: RegExp): boolean {
  return pattern.test(sql) && pattern.test(withoutComments(sql));
}
