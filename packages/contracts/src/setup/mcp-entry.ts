import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@x/core/json";
import { EMPTY_JSON, addKey, mapAt, removeAt } from "./json-edit.js";
import type { Launch } from "./launch.js";
import { readUserFile, type PlannedWrite } from "./user-file.js";

const FILE = ".mcp.json";
const SERVERS = "mcpServers";
const NAME = "x-contracts";
const ALLOW_COMMANDS = "--allow-commands";

export interface ServerEntry {
  command: string;
  args: string[];
}

export function serverEntry({ argv: [command, ...args] }: Launch, allowCommands: boolean | undefined): ServerEntry {
  return { command, args: [...args, ...(allowCommands ? [ALLOW_COMMANDS] : [])] };
}

/** Whether an entry holds nothing that the user would lose with it. */
function isAsWritten(entry: unknown): boolean {
  if (!isRecord(entry) || !Array.isArray(entry.args) || Object.keys(entry).length !== 2) return false;
  const words = [entry.command, ...(entry.args as unknown[])].filter((word) => word !== ALLOW_COMMANDS);
  const [program, ...rest] = words[0] === "node" ? words.slice(1) : words;
  return rest.length === 0 && /(^|[\\/])x-mcp(\.js)?$/.test(String(program));
}

/** Makes the entry in `.mcp.json` this one, or takes it out when there is none. */
export function planServer(root: string, entry: ServerEntry | undefined): PlannedWrite {
  const file = readUserFile(root, FILE);
  const before = file.text?.trim() ? file.text : EMPTY_JSON;
  const existing = mapAt(before, FILE, [SERVERS])[NAME];
  if (isDeepStrictEqual(existing, entry)) return { file, text: file.text };
  if (existing !== undefined && !isAsWritten(existing))
    return { file, text: file.text, isKept: true, note: `Its \`${NAME}\` server has settings of your own.` };
  const without = removeAt(before, [SERVERS, NAME]);
  if (!entry) return { file, text: without === EMPTY_JSON ? undefined : without };
  const note = entry.command === "node" ? "The path holds on this machine alone, so do not commit it." : undefined;
  return { file, text: addKey(without, [SERVERS, NAME], entry), added: `"${NAME}": ${JSON.stringify(entry)}`, note };
}
