// The statements of MyBatis's XML mappers, with every optional part written in.
import type { Gap } from "@x/core/facts";
import { SaxesParser } from "saxes";
import type { SqlText } from "./sql/query.js";

interface Tag {
  name: string;
  attributes: Record<string, string>;
  parts: (Tag | { text: string; line: number })[];
  line: number;
}

const STATEMENT = /^(select|insert|update|delete)$/;
const HOLE = " ${} ";
const MAX_INCLUDES = 1000;

function parseMapper(text: string): Tag {
  const parser = new SaxesParser();
  const document: Tag = { name: "", attributes: {}, parts: [], line: 1 };
  const open = [document];
  // The parser has passed a text by the time that it reports it.
  const addText = (content: string): void =>
    void open.at(-1)?.parts.push({ text: content, line: parser.line - content.split("\n").length + 1 });
  parser.on("opentag", ({ name, attributes }) => {
    const tag: Tag = { name, attributes, parts: [], line: parser.line };
    open.at(-1)?.parts.push(tag);
    open.push(tag);
  });
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.write(text.replace(/^\s+(?=<\?xml)/, "")).close();
  return tagsIn(document)[0] ?? document;
}

const tagsIn = ({ parts }: Tag): Tag[] => parts.filter((part) => "name" in part);

/** Each part is on the line that it is written on, and a fragment is all on the line that includes it. */
function sqlOf(statement: Tag, fragments: ReadonlyMap<string | undefined, Tag>): string {
  let sql = "";
  let { line } = statement;
  let includes = 0;
  const write = (part: Tag["parts"][number], isIncluded: boolean): void => {
    const gap = isIncluded ? 0 : Math.max(0, part.line - line);
    sql += "\n".repeat(gap);
    line += gap;
    if ("text" in part) {
      sql += isIncluded ? part.text.replace(/--.*|\n/g, " ") : part.text;
      line += isIncluded ? 0 : part.text.split("\n").length - 1;
      return;
    }
    const { name, attributes, parts } = part;
    const fragment = name === "include" && includes++ < MAX_INCLUDES ? fragments.get(attributes.refid) : undefined;
    // Only one branch of a choice runs, and together they would not make a query.
    if (name === "choose" || (name === "include" && !fragment)) sql += HOLE;
    else if (name !== "selectKey") {
      sql += ` ${name === "where" || name === "set" ? name : (attributes.prefix ?? attributes.open ?? "")} `;
      for (const inner of fragment?.parts ?? parts) write(inner, isIncluded || fragment !== undefined);
      sql += ` ${attributes.suffix ?? attributes.close ?? ""} `;
    }
  };
  write(statement, false);
  return sql;
}

export function mapperQueries(file: string, text: string, gaps: Gap[]): SqlText[] {
  let tags: Tag[];
  try {
    tags = tagsIn(parseMapper(text));
  } catch (error) {
    const reason = `the mapper is not well-formed XML (${error instanceof Error ? error.message : String(error)})`;
    gaps.push({
      kind: "file-unread",
      scope: { of: "uses" },
      reason,
      place: { file, line: 1 },
      hint: "Correct the XML.",
    });
    return [];
  }
  const fragments = new Map(tags.filter(({ name }) => name === "sql").map((tag) => [tag.attributes.id, tag]));
  return tags
    .filter(({ name }) => STATEMENT.test(name))
    .map((tag) => ({ text: sqlOf(tag, fragments), place: { file, line: tag.line } }));
}
