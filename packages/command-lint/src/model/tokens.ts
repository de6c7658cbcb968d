/** About four characters make a token of English text. No tokenizer is run. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
