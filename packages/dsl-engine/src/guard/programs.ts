import { posix } from "node:path";

/** Programs that run the rest of their line, with those of their options that take a value. */
const WRAPPERS = new Map([
  ["sudo", /^-[ugCDhpRT]$/],
  ["env", /^-[uC]$/],
  ["timeout", /^-[sk]$/],
  ["nice", /^-n$/],
  ["xargs", /^-[InPLdsEa]$/],
  ...["command", "builtin", "exec", "nohup", "stdbuf"].map((name) => [name, /^$/] as const),
]);
const PRINTS = /^(echo|printf|Write-(Host|Output))$/;
const SEARCHES = /^([ef]?grep|rg|ag|ack)$/;
const PASSES_TEXT_ON = /^(cat|tee|head|tail|wc|sort|uniq|less|git|gh|glab|pbcopy)$/;
/** The options of git, gh and glab whose value is prose, or text to search for. */
const PROSE_OPTION = /^(-[a-z]*m|--(message|body|title|notes|description|grep|search))$/;
const JOINED_PROSE = /^(-m.|--(message|body|title|notes|description|grep|search)=)/;
const GIT_OPTION_WITH_VALUE = /^(-[Cc]|--git-dir|--work-tree)$/;

/** `sudo -u ci env A=1 git push` runs `git push`. */
export function withoutWrappers(argv: readonly string[]): string[] {
  const takesValue = WRAPPERS.get(posix.basename(argv[0] ?? ""));
  if (!takesValue) return [...argv];
  let start = 1;
  while (/^(-|\w+=|[\d.]+[smhd]?$)/.test(argv[start] ?? "")) start += takesValue.test(argv[start] ?? "") ? 2 : 1;
  return withoutWrappers(argv.slice(start));
}

/** Where git's subcommand stands: in `git -C web commit`, at 3. */
export function subcommandIndex(argv: readonly string[]): number {
  let index = 1;
  while (argv[index]?.startsWith("-")) index += GIT_OPTION_WITH_VALUE.test(argv[index] ?? "") ? 2 : 1;
  return index;
}

/** Whether a program only shows, stores or searches what is piped into it. */
export function readsOnly([program = ""]: readonly string[]): boolean {
  return PASSES_TEXT_ON.test(program) || SEARCHES.test(program);
}

export interface Messages {
  indexes: number[];
  /** The program or subcommand that takes them. */
  holder: string;
  /** Whether a here-document is a message too. */
  takesInput: boolean;
}

/** The arguments that are known to be only text. Any other may be run, as the last of `psql -c "DROP TABLE a"` is. */
export function messagesOf(argv: readonly string[]): Messages {
  const program = posix.basename(argv[0] ?? "");
  const where = (isMessage: (arg: string, before: string) => boolean): number[] =>
    argv.flatMap((arg, index) => (index > 0 && isMessage(arg, argv[index - 1] ?? "") ? index : []));
  const takesInput = readsOnly([program]);
  const subcommand = argv[subcommandIndex(argv)] ?? "";
  if (PRINTS.test(program)) return { indexes: where(() => true), holder: program, takesInput };
  if (SEARCHES.test(program) || (program === "git" && subcommand === "grep"))
    return { indexes: where((arg) => /\s/.test(arg)), holder: program === "git" ? subcommand : program, takesInput };
  if (!/^(git|gh|glab)$/.test(program)) return { indexes: [], holder: "", takesInput };
  // `git branch -m main` renames a branch, and `gh api -t` is no title.
  const takesProse = program !== "git" || /^(commit|tag|merge|stash|notes|log)$/.test(subcommand);
  const isProse = (arg: string, before: string): boolean =>
    JOINED_PROSE.test(arg) || PROSE_OPTION.test(before) || (/^-[btdnSG]$/.test(before) && /\s/.test(arg));
  return { indexes: takesProse ? where(isProse) : [], holder: /^\w+$/.test(subcommand) ? subcommand : "", takesInput };
}
