const LEADING_COMMENTS = /^(?:\s*(?:--[^\n]*\n|\/\*[^*]*\*\/))*\s*/;
const QUERY_START =
  /^(select\s[^]*\bfrom\s|insert\s+(or \w+ |ignore )?into\s|update\s+\S+(\s+\w+){0,2}\s+set\s|delete\s+from\s|with\s+(recursive\s+)?\w+(\s+|\s*\([\w\s,]+\)\s*)as\s*\()/i;

/** Whether text starts as a query does. */
export function isSql(text: string): boolean {
  return QUERY_START.test(text.replace(LEADING_COMMENTS, ""));
}
