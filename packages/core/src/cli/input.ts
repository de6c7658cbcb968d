/** The text of a file named on the command line, or of standard input for `-`. */
export async function readInput(path: string): Promise<{ name: string; text: string }> {
  const { decodeText, readText } = await import("../text.js");
  if (path !== "-") return { name: path, text: readText(path) };
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return { name: "standard input", text: decodeText(Buffer.concat(chunks)) };
}
