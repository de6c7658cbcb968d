/** A program and its arguments, with wrappers such as `env` and `npx` taken off. */
export interface Invocation {
  /** Without its folder, in lower case. */
  program: string;
  /** The program as written. */
  path: string;
  args: string[];
}

/** For each wrapper, the words that come before the program it runs. */
const WRAPPERS = new Map<string, RegExp>([
  ["env", /^(\w+=|-i$|--$)/],
  ["cross-env", /^\w+=/],
  ["timeout", /^(-|[\d.]+[smhd]?$)/],
  ["npx", /^(-y|--yes|--no|--no-install|--)$/],
  ...["command", "exec", "nohup", "nice", "time", "bunx", "builtin", "sudo"].map((name) => [name, /^--$/] as const),
]);
const TWO_WORD_WRAPPERS = /^((npm|pnpm|yarn|bundle) exec|(uv|poetry|pipenv|pdm) run)$/;

export function invocationOf(words: readonly string[]): Invocation {
  const [path = "", ...args] = words;
  const program = path
    .replace(/^.*[/\\]/, "")
    .replace(/\.(exe|cmd|bat)$/i, "")
    .toLowerCase();
  const wrapperWords = WRAPPERS.get(program);
  const start = wrapperWords ? args.findIndex((arg) => !wrapperWords.test(arg)) : -1;
  if (start >= 0 && !args[start]?.startsWith("-")) return invocationOf(args.slice(start));
  const [first, second = "-"] = args;
  const isModule = /^(python[\d.]*|py)$/.test(program) && first === "-m";
  if ((isModule || TWO_WORD_WRAPPERS.test(`${program} ${first}`)) && !second.startsWith("-"))
    return invocationOf(args.slice(1));
  return { program, path, args };
}

export function operandsOf({ args }: Invocation): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

/** Whether a short option is set, alone or in a cluster such as `-fsS`. */
export function hasShortOption({ args }: Invocation, letters: string): boolean {
  return args.some((arg) => new RegExp(`^-[a-zA-Z]*[${letters}]`).test(arg));
}

export interface ScriptCall {
  name: string;
  /** Relative to the working directory. Undefined when workspaces decide. */
  folder: string | undefined;
  isOptional: boolean;
}

const FOLDER_OPTION = /^(--prefix|-C|--dir|--cwd)(?:=(.*))?$/;
const WORKSPACE_OPTION = /^(-w|-ws|--workspaces?|-r|--recursive|-F|--filter)(=|$)/;
const BUILT_IN =
  /^(install|i|ci|add|remove|audit|exec|dlx|pack|publish|outdated|list|ls|why|rebuild|version|workspaces?)$/;

/** The package.json script that a package manager is asked to run. */
export function scriptCallOf({ program, args }: Invocation): ScriptCall | undefined {
  if (!/^(npm|pnpm|yarn|bun|node)$/.test(program)) return undefined;
  if (program === "node")
    return args[0] === "--run" && args[1] ? { name: args[1], folder: ".", isOptional: false } : undefined;
  const managerArgs = args.includes("--") ? args.slice(0, args.indexOf("--")) : [...args];
  const operands: string[] = [];
  let folder: string | undefined = ".";
  for (let arg = managerArgs.shift(); arg !== undefined; arg = managerArgs.shift()) {
    const folderOption = FOLDER_OPTION.exec(arg);
    if (folderOption) folder = folderOption[2] ?? managerArgs.shift();
    else if (!arg.startsWith("-")) operands.push(arg);
  }
  if (args.some((arg) => WORKSPACE_OPTION.test(arg))) folder = undefined;
  const [verb = "", next] = operands;
  const isShorthand = program === "npm" ? /^(test|t|start)$/.test(verb) : program !== "bun" && !BUILT_IN.test(verb);
  const name = /^run(-script)?$/.test(verb) ? next : isShorthand ? verb.replace(/^t$/, "test") : undefined;
  return name ? { name, folder, isOptional: args.includes("--if-present") } : undefined;
}
