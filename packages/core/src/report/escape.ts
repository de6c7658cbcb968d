/** Makes control characters visible, so that a name from a user's file cannot steer the terminal. Line breaks and tabs stay, but no line may start as a command of GitHub Actions. */
export function terminalText(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|\n(?=\s*::)/gu,
    (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** Text for one line or table cell of Markdown. */
export function markdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>|~&]/g, "\\$&").replace(/[\r\n]+/g, " ");
}

/** An inline code span that no backtick or line break in the text can end. */
export function markdownCode(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const pad = longest > 0 ? " " : "";
  return fence + pad + text.replace(/[\r\n]+/g, " ") + pad + fence;
}

/** Text for a Mermaid label, with everything that Mermaid could take for syntax as an entity code. */
export function mermaidText(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[^\p{L}\p{N} _.,/-]/gu, (char) => `#${char.codePointAt(0)};`);
}
