// A changelog in XML, YAML or JSON, as one tree of elements.
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { SaxesParser } from "saxes";

export interface Element {
  name: string;
  attributes: Map<string, string>;
  children: Element[];
  text: string;
  line: number;
}

/** Lists that only YAML and JSON need. In XML their items lie directly in the parent. */
const WRAPPER = /^(databaseChangeLog|changes|columns)$/;
/** YAML's aliases can repeat a part without end. */
const MOST_ELEMENTS = 1_000_000;

export const element = (name: string, line: number): Element => ({
  name,
  attributes: new Map(),
  children: [],
  text: "",
  line,
});

export const childrenNamed = ({ children }: Element, wanted: string): Element[] =>
  children.filter(({ name }) => name === wanted);

function parseXml(text: string): Element {
  const parser = new SaxesParser();
  const document = element("", 1);
  const open = [document];
  const addText = (part: string): void => void ((open.at(-1) ?? document).text += part);
  parser.on("opentagstart", ({ name }) => {
    const opened = element(name.replace(/^.*:/, ""), parser.line - Number(parser.column === 0));
    open.at(-1)?.children.push(opened);
    open.push(opened);
  });
  parser.on("attribute", ({ name, value }) => open.at(-1)?.attributes.set(name, value));
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.write(text).close();
  return document.children[0] ?? document;
}

function parseYaml(text: string): Element {
  const lines = new Map<unknown, number>();
  const starts: number[] = [];
  const document = load(text, {
    schema: FAILSAFE_SCHEMA,
    json: true,
    listener: (event, { line, result }) => {
      if (event === "open") starts.push(line + 1);
      else lines.set(result, starts.pop() ?? 1);
    },
  });
  let count = 0;
  const fill = (parent: Element, value: unknown): Element => {
    if (++count > MOST_ELEMENTS) throw new Error("it is too large");
    if (Array.isArray(value)) for (const item of value) fill(parent, item);
    else if (typeof value === "object" && value !== null) {
      for (const [key, content] of Object.entries<unknown>({ ...value })) {
        if (WRAPPER.test(key)) fill(parent, content);
        else if (typeof content !== "string")
          parent.children.push(fill(element(key, lines.get(content) ?? parent.line), content));
        else if (key !== "sql" && key !== "selectQuery") parent.attributes.set(key, content);
        else if (parent.name !== "changeSet") parent.text = content;
        else parent.children.push({ ...element(key, lines.get(value) ?? parent.line), text: content });
      }
    }
    return parent;
  };
  return fill(element("databaseChangeLog", 1), document);
}

/** Throws when the text is not well formed. */
export function parseChangelog(file: string, text: string): Element {
  return /\.xml$/i.test(file) ? parseXml(text.replace(/^\s+(?=<\?xml)/, "")) : parseYaml(text);
}
