/** Blanks and comments in a script, as a part of a regular expression. */
export const GAP: string = String.raw`(?:\s|//.*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
