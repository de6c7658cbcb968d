import { posix } from "node:path";
import { parse, type Command, type Statement, type Word } from "unbash";
import type { Configuration, Owner, ScriptUse } from "../model/configuration.js";
import { fieldOf, itemsIn, textOf, type Setting } from "../model/setting.js";
import type { Reader } from "./reader.js";

/** A hook's handler, an MCP server or a status line: something with a `command`. */
export interface Launch {
  holder: Setting;
  owner: Owner;
  /** Otherwise `command` is one program, and `args` are its arguments. */
  hasShell: boolean;
}

const PLACEHOLDER = /^\$(?:\{CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)(?::?-[^}]*)?\}|CLAUDE_(PROJECT_DIR|PLUGIN_ROOT)\b)/;
const INTERPRETER = /^(bash|sh|zsh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh|uv|npx|bunx)$/;
const SCRIPT_NAME = /\.(sh|bash|[cm]?[jt]s|py|rb|pl|php|ps1)$/;
/** With these the interpreter runs text or a module, or starts in another folder. */
const NO_SCRIPT = /^(-[cemp]|--(eval|directory|cwd|prefix)(=.*)?)$/;
const TESTS = new Set(["[", "test", "command", "which", "exit"]);
const BUILT = /(^|\/)(node_modules|dist|build|target|\.?venv|vendor)\//;

/** The simple commands of a line, in order. Undefined stands for a condition or a compound command. */
function commandsOf(node: Statement["command"]): (Command | undefined)[] {
  if (node.type === "Command") return [node];
  if (node.type === "Pipeline") return node.commands.flatMap(commandsOf);
  if (node.type !== "AndOr") return [undefined];
  return [...(node.operators.includes("||") ? [undefined] : []), ...node.commands.flatMap(commandsOf)];
}

function unquotedPlaceholder({ text, parts = [] }: Word): string | undefined {
  const outsideQuotes = parts.length > 0 ? parts.map((part) => part.text) : [text];
  return outsideQuotes.map((part) => PLACEHOLDER.exec(part)?.[0]).find(Boolean);
}

/** In `uv run x.py` the script is `x.py`; in `./x.sh a.py` it is `./x.sh`, which must also be executable. */
function scriptOf([program = "", ...args]: readonly string[]): { written: string; isDirect: boolean } | undefined {
  if (program === "exec") return scriptOf(args);
  if (!INTERPRETER.test(posix.basename(program)))
    return program.includes("/") ? { written: program, isDirect: true } : undefined;
  const written = args.find((word) => NO_SCRIPT.test(word) || (!word.startsWith("-") && SCRIPT_NAME.test(word)));
  // `npx chart.js` names a package, and `npx eslint a.js` a file of the user's.
  const viaPackage = /^(npx|bunx)$/.test(program) && !args.some((word) => /^(tsx|ts-node)$/.test(word));
  return written === undefined || NO_SCRIPT.test(written) || viaPackage ? undefined : { written, isDirect: false };
}

function locate(
  reader: Reader,
  { scope, folder }: Owner,
  { written, isDirect }: { written: string; isDirect: boolean },
  mayBeRelative: boolean,
): Pick<ScriptUse, "path" | "state"> | undefined {
  const [placeholder = "", braced, bare] = PLACEHOLDER.exec(written) ?? [];
  const rest = written.slice(placeholder.length);
  const anchor = braced ?? bare;
  if (scope === "loose" || /[$`*?{\\%]/.test(rest)) return undefined;
  if (anchor ? (anchor === "PLUGIN_ROOT") !== (scope === "plugin") : !mayBeRelative || /^([~/]|\w:)/.test(rest))
    return undefined;
  const path = posix.join(folder, rest);
  const stats = reader.stat(path);
  if (scope === "plugin" && !anchor) return stats?.isFile() ? { path, state: "not-anchored" } : undefined;
  if (scope === "plugin" && posix.join(".", rest).startsWith("../")) return { path, state: "outside-plugin" };
  if (!stats) return { path, state: BUILT.test(rest) || reader.isGitIgnored(path) ? "not-built" : "missing" };
  const lacksMode = isDirect && process.platform !== "win32" && (stats.mode & 0o111) === 0;
  // A plugin is installed from its repository, and a copy such as a zip file has lost the modes.
  if (lacksMode && scope === "plugin" && !reader.isInGit) return { path, state: "mode-unknown" };
  return { path, state: lacksMode ? "not-executable" : "ready" };
}

/** Finds the files of the repository that commands run, and looks each up. */
export function findScripts(reader: Reader, launches: readonly Launch[]): Pick<Configuration, "scripts" | "unquoted"> {
  const found: Pick<Configuration, "scripts" | "unquoted"> = { scripts: [], unquoted: [] };
  for (const { holder, owner, hasShell } of launches) {
    const command = fieldOf(holder, "command");
    const text = textOf(command);
    if (!command || text === undefined || textOf(fieldOf(holder, "shell")) === "powershell") continue;
    let mayBeRelative = !fieldOf(holder, "cwd");
    let isOptional = false;
    const note = (words: readonly string[]): void => {
      const script = scriptOf(words);
      const place = script && locate(reader, owner, script, mayBeRelative);
      if (place) found.scripts.push({ command, written: script.written, ...place, isOptional });
    };
    if (!hasShell) {
      note([text, ...itemsIn(fieldOf(holder, "args")).map((arg) => textOf(arg) ?? "")]);
      continue;
    }
    for (const simple of parse(text).commands.flatMap((statement) => commandsOf(statement.command))) {
      const words = [simple?.name, ...(simple?.args ?? [])].filter((word) => word?.type === "Word");
      const [program = "", target = ""] = words.map(({ value }) => value);
      isOptional ||= !simple || TESTS.has(program);
      if (program === "cd") mayBeRelative = owner.scope === "project" && target.replace(PLACEHOLDER, "") === "";
      else note(words.map(({ value }) => value));
      const placeholder = words.map(unquotedPlaceholder).find(Boolean);
      if (placeholder) found.unquoted.push({ command, placeholder });
    }
  }
  return found;
}
