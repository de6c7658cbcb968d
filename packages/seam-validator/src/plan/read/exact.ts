// The exact form: a fence tagged `seams`, whose lines override what the prose seems to say.
import { XError } from "@x/core/errors";
import { HTTP_METHODS, splitUrl } from "@x/api-extract/url";
import type { PlanItem } from "./items.js";
import type { Mention, RequestMention, SchemaMention } from "./mention.js";

const NAME = /^[\p{L}_][\p{L}\d_$]*(\.[\p{L}_][\p{L}\d_$]*){0,2}$/u;
const MEANINGS = new Map<string, Pick<Mention, "intent" | "excluded">>([
  ["uses", { intent: "uses" }],
  ["creates", { intent: "creates" }],
  ["ignore", { intent: "names", excluded: "ignored" }],
]);

export interface ExactMentions {
  requests: RequestMention[];
  names: SchemaMention[];
}

/** `isTable` tells `audit.events`, a table in a schema, from a column. Throws `input-invalid` at a line that is malformed. */
export function readExact(items: readonly PlanItem[], isTable: (name: string) => boolean): ExactMentions {
  const found: ExactMentions = { requests: [], names: [] };
  for (const item of items.filter(({ language }) => language === "seams")) {
    let next = 0;
    for (const [index, line] of item.text.split("\n").entries()) {
      const start = next;
      next += line.length + 1;
      const [verb = "", ...words] = line
        .replace(/(^|\s)#.*/, "")
        .trim()
        .split(/\s+/);
      // A path alone stands for any method, as it does in a finding's subject.
      const [first = "", url, ...extra] = words[0]?.startsWith("/") ? ["", ...words] : words;
      if (verb === "") continue;
      const meaning = MEANINGS.get(verb.toLowerCase());
      const method = first === "" ? undefined : first.toUpperCase();
      const isRequest =
        (method === undefined || HTTP_METHODS.includes(method)) && url?.startsWith("/") && extra.length === 0;
      if (!meaning || !(isRequest || (url === undefined && NAME.test(first)))) {
        throw new XError("input-invalid", `cannot read this line of a \`seams\` fence: ${line.trim()}`, {
          file: item.file,
          line: item.line + index,
          hint: "Write `uses`, `creates` or `ignore`, then one `table`, `table.column` or `METHOD /path`.",
        });
      }
      const mention: Mention = { item, start, end: next - 1, grade: "exact", cues: [], ...meaning };
      const dot = isTable(first) ? -1 : first.lastIndexOf(".");
      if (url !== undefined) found.requests.push({ ...mention, method, path: splitUrl(url).path });
      else if (dot === -1) found.names.push({ ...mention, form: "query", tables: [first] });
      else found.names.push({ ...mention, form: "query", tables: [first.slice(0, dot)], column: first.slice(dot + 1) });
    }
  }
  return found;
}
