import { forEachChild, parse, type SyntaxNode } from "unbash";
import { plainWords } from "./plain-command.js";

function canonicalNode(node: SyntaxNode): string {
  // The shell expands `$x` and `*` only outside single quotes, so a word that has them keeps that difference.
  if (node.type === "Word") return JSON.stringify([node.value, /[$`]/.test(node.value) && node.text.startsWith("'")]);
  const children: string[] = [];
  forEachChild(node, (child) => void children.push(canonicalNode(child)));
  const fields = Object.entries(node).filter(
    ([key, value]) =>
      !/^(pos|end|text|source)$|End$|Pos$|^[_#]/.test(key) && (typeof value !== "object" || key === "operators"),
  );
  const name = node.type === "Assignment" ? node.name : node.type === "HereDocBody" ? node.text : "";
  return `${JSON.stringify(fields)}${name}(${children.join(",")})`;
}

/** The same text for commands that differ only in spacing, quoting or comments. */
export function canonicalCommand(command: string): string {
  const script = parse(command.trim());
  if (script.errors?.length) return command.trim();
  // A command that is plain once unquoted takes the form of a plain one, which needs no parser.
  const [statement, ...more] = script.commands;
  const only =
    statement?.command.type === "Command" && !statement.background && more.length === 0 ? statement.command : undefined;
  const words = only
    ? [...only.prefix, only.name, ...only.suffix].map((part) => (part?.type === "Word" ? part.value : ""))
    : [];
  return plainWords(words.join(" "))?.length === words.length && !words.some((word) => /^$|\s/.test(word))
    ? words.join(" ")
    : canonicalNode(script);
}
