// How the project will start our commands once set-up has ended.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Launch {
  /** A dependency of the project, a command on the PATH, or a script that only this machine has. */
  source: "dependency" | "path" | "machine";
  /** From the root. */
  argv: [string, ...string[]];
}

/** npx and npm scripts put folders on the PATH that a hook will not have. */
export function lastingPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => !/node_modules[\\/]\.bin/.test(folder));
}

/** Undefined when the package is not installed. */
export function launchOf(root: string, folder: "contracts" | "mcp"): Launch | undefined {
  const name = `x-${folder}`;
  if (existsSync(join(root, "node_modules/.bin", name)))
    return { source: "dependency", argv: [`./node_modules/.bin/${name}`] };
  if (lastingPath().some((entry) => existsSync(join(entry, name)))) return { source: "path", argv: [name] };
  // This file, its build and the CLI's bundle are all two folders deep in the package.
  const script = fileURLToPath(new URL(`../../../${folder}/bin/${name}.js`, import.meta.url));
  return existsSync(script) ? { source: "machine", argv: ["node", script] } : undefined;
}

export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** `root` is how the shell that runs the line finds the project. */
export function shellCommand({ source, argv }: Launch, root: string): string {
  return source === "dependency" ? `${root}${argv[0].slice(1)}` : argv.map(shellWord).join(" ");
}
