// What it takes to follow a program, which unlike a migration has no one function to start from.
import type { FunctionDeclaration, SourceFile } from "@x/syntax";

/** The words of `migrateDown` or `DOWN_SQL`, in lower case. `MySQL` is one word. */
export function wordsIn(name: string): string[] {
  return name
    .replace(/(?<=My|Ms|Postgre)(SQL|Sql)/g, "sql")
    .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
}

const UNDO_WORDS = new Set(["down", "downgrade", "rollback", "revert", "undo"]);

export const isUndoName = (name: string): boolean => wordsIn(name).some((word) => UNDO_WORDS.has(word));

/** Top-level code as a function, so that it can be run with no other module's. */
export function asFunction(file: SourceFile, body: SourceFile["body"]): FunctionDeclaration {
  const none = { annotations: [], modifiers: [], typeParameters: [], parameters: [], throws: [] };
  return { kind: "function", name: "", file, body, line: 1, text: "", ...none };
}
