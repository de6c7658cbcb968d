import { execFileSync } from "node:child_process";
import { binPath } from "../workspace.js";

export interface Parameter {
  /** As in `--format <format>`, or an argument's name. */
  term: string;
  choices?: string[];
  /** Its default value. */
  preset?: string;
}

/** One command of a CLI, as its `--help` shows it. */
export interface CommandShape {
  /** The words that choose it; none for the program itself. */
  words: string[];
  usage: string;
  arguments: Parameter[];
  options: Parameter[];
  hasSubcommands: boolean;
}

function section(help: string, title: string): { term: string; description: string }[] {
  const body = new RegExp(`^${title}:\\n((?:.+\\n)+)`, "m").exec(help)?.[1] ?? "";
  return body
    .split(/^ {2}(?=\S)/m)
    .filter(Boolean)
    .map((entry) => {
      const [term = "", ...rest] = entry.trim().split(/\s{2,}/);
      return { term, description: rest.join(" ") };
    });
}

function parameter({ term, description }: { term: string; description: string }): Parameter {
  const choices = /choices: ("[^"]*"(?:, "[^"]*")*)/.exec(description)?.[1];
  return {
    term,
    choices: choices === undefined ? undefined : (JSON.parse(`[${choices}]`) as string[]),
    // A default that is described in words is documentation, and may be reworded.
    preset: /default: ("[^"]*"|\d+)\)$/.exec(description)?.[1],
  };
}

/** A package's built CLI and all its subcommands. */
export function readCommands(folder: string, words: string[] = []): CommandShape[] {
  const help = execFileSync(process.execPath, [binPath(folder), ...words, "--help"], { encoding: "utf8" });
  const subcommands = section(help, "Commands")
    .map(({ term }) => term.replace(/[ |].*/, ""))
    .filter((name) => name !== "help");
  const described = {
    words,
    usage: /^Usage: (.*)/.exec(help)?.[1] ?? "",
    arguments: section(help, "Arguments").map(parameter),
    options: section(help, "Options").map(parameter),
    hasSubcommands: subcommands.length > 0,
  };
  return [described, ...subcommands.sort().flatMap((name) => readCommands(folder, [...words, name]))];
}

/** Commands, arguments, flags, choices and defaults, without the words that explain them. */
export function describeCommands(folder: string): string {
  const line = ({ term, choices, preset }: Parameter): string =>
    `  ${term}${choices ? ` ${choices.join("|")}` : ""}${preset ? ` = ${preset}` : ""}\n`;
  return readCommands(folder)
    .map(
      (command) =>
        `${command.usage}\n${command.arguments
          .filter(({ choices }) => choices)
          .map(line)
          .join("")}${command.options.map(line).sort().join("")}`,
    )
    .join("\n");
}
