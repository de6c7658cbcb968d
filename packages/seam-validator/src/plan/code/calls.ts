// The HTTP calls in a plan's code, as the frontend's reader traces them.
import { readCalls, type HttpCall } from "@x/api-extract/facts";
import { groupBy } from "@x/core/collections";
import { languageOf } from "@x/syntax";
import { lineAt } from "../read/items.js";
import type { Mention, RequestMention } from "../read/mention.js";
import { shapeOf } from "../read/requests.js";
import { mentionInCode } from "../read/wording.js";
import type { Fences } from "./fences.js";

export const lineOf = ({ item, start }: Pick<Mention, "item" | "start">): string =>
  `${item.file}:${lineAt(item, start)}`;

const keysOf = ({ bodies }: HttpCall): string[] =>
  bodies.flatMap((body) => (body.kind === "object" && !body.isDeclared ? body.fields.map(({ name }) => name) : []));

/**
 * The requests that were read from the text, with what tracing adds: a method or a body given elsewhere, a path put
 * together from constants, and a client that talks to another host. A path keeps the plan's spelling.
 */
export async function withTracedCalls(written: readonly RequestMention[], fences: Fences): Promise<RequestMention[]> {
  const scripts = fences.files.filter((file) => languageOf(file) === "typescript");
  const { calls } = scripts.length > 0 ? await readCalls(fences.workspace, scripts) : { calls: [] };
  const byLine = groupBy(written, lineOf);
  const byItem = groupBy(written, ({ item }) => item);
  const replaced = new Set<RequestMention>();
  const traced = calls.flatMap((call): RequestMention[] => {
    const at = fences.locate(call.place);
    if (!at || !call.resolved || call.from === "link") return [];
    const onLine = byLine.get(lineOf(at)) ?? [];
    return call.targets.flatMap(({ path, host, methods }): RequestMention[] => {
      const isEnd = (mention: RequestMention): boolean => shapeOf(path).endsWith(shapeOf(mention.path));
      // The URL may be written on another line, or as a constant.
      const text =
        onLine.find(isEnd) ??
        byItem
          .get(at.item)
          ?.find((mention) => isEnd(mention) && (mention.method === undefined || methods.includes(mention.method)));
      // Where the two readings differ, the text's stands.
      if (text ? text.intent === "creates" || text.isPrefix : onLine.length > 0) return [];
      if (text) replaced.add(text);
      if (host === "foreign") return [];
      const mention = text ?? {
        ...mentionInCode(at.item, at, "firm", "uses"),
        path,
        base: host === "page" ? undefined : ("port" as const),
      };
      const method = text?.method ?? (methods.length === 1 ? methods[0] : undefined);
      const base = call.from === "server" && host !== "page" ? "other" : mention.base;
      return [
        {
          ...mention,
          grade: mention.grade === "faint" ? "faint" : "firm",
          intent: "uses",
          method,
          base,
          body: keysOf(call),
        },
      ];
    });
  });
  return [...written.filter((mention) => !replaced.has(mention)), ...traced];
}
