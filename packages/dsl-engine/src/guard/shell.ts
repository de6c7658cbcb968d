import { homedir } from "node:os";
import { posix, resolve } from "node:path";
import { parse, type Command, type Redirection, type Word } from "unbash";
import { messagesOf, readsOnly, withoutWrappers } from "./programs.js";
import { filesWrittenBy, type Write } from "./written-files.js";

/** A command or a pipeline, in the forms in which a pattern may see it. */
export interface CommandText {
  /** With messages left out: once as written, and once without its quotes. */
  plain: string[];
  /** The same with its messages, and the words that lead to them, such as `commit`. */
  withMessages: string[];
  messageHolders: string[];
}

export interface ShellEffects {
  commands: CommandText[];
  writes: Write[];
}

const WRITING = new Set([">", ">>", ">|", "&>", "&>>", "<>", ">&"]);
const SHELL = /^(ba|z|da|k)?sh$/;
const VARIABLE = /\$(?:\{(\w+)\}|(\w+))/g;
const MAX_NESTING = 8;

interface Scope {
  cwd: string;
  root: string;
  variables: Map<string, string>;
  depth: number;
}

function inputOf(redirects: readonly Redirection[]): string[] {
  return redirects.flatMap((redirect) =>
    redirect.type === "HereDoc"
      ? redirect.body.text
      : redirect.type === "HereString"
        ? (redirect.target?.value ?? [])
        : [],
  );
}

function wordsOf({ name, args }: Command): Pick<Word, "text" | "value">[] {
  const words = args.map((arg) => (arg.type === "Word" ? arg : { text: arg.text, value: arg.text }));
  return name ? [name, ...words] : [];
}

/** Follows a script as far as its text tells: what it runs, in which folder, and which files it writes. */
class ShellReader implements ShellEffects {
  readonly commands: CommandText[] = [];
  readonly writes: Write[] = [];

  script(text: string, scope: Scope): void {
    const script = scope.depth < MAX_NESTING ? parse(text) : undefined;
    // What cannot be parsed is searched as it stands, so that a slip of the parser lets nothing through.
    if (!script || script.errors?.length) this.commands.push({ plain: [text], withMessages: [], messageHolders: [] });
    this.visit(script, { ...scope, depth: scope.depth + 1 });
  }

  /** Walks any node of the tree, so that a command in a loop, a test or a substitution is found too. */
  private visit(node: unknown, scope: Scope): void {
    if (typeof node !== "object" || node === null) return;
    const fields = node as Partial<Record<string, unknown>>;
    const { type, commands, redirects, parts, script, expression, value } = fields;
    if (type === "Command") return this.pipeline([node as Command], scope);
    if (type === "Pipeline") return this.pipeline(commands as Command[], scope);
    if (type === "Redirected") this.redirects(redirects as Redirection[], scope);
    const inner = type === "Subshell" || type === "CommandExpansion" ? { ...scope } : scope;
    // The parser works some children out on demand, so they are not among a node's keys.
    for (const child of new Set([...Object.values(fields), parts, script, expression, value])) this.visit(child, inner);
  }

  private expand({ text, value }: Pick<Word, "text" | "value">, { cwd, variables }: Scope): string {
    if (text.startsWith("'")) return value;
    const valueOf = (name: string): string | undefined => (name === "PWD" ? cwd : variables.get(name));
    const filled = value.replace(
      VARIABLE,
      (whole, braced?: string, bare?: string) => valueOf(braced ?? bare ?? "") ?? whole,
    );
    return text.startsWith("~") ? filled.replace(/^~(?=\/|$)/, homedir()) : filled;
  }

  private redirects(redirects: readonly Redirection[], scope: Scope, content?: string): void {
    for (const redirect of redirects) {
      if (redirect.type !== "Redirect" || !redirect.target || !WRITING.has(redirect.operator)) continue;
      if (redirect.operator === ">&" && /^(\d+|-)$/.test(redirect.target.value)) continue;
      this.writes.push(...filesWrittenBy(["tee", "--", this.expand(redirect.target, scope)], scope, content));
    }
  }

  private pipeline(stages: readonly Command[], scope: Scope): void {
    const simple = stages.filter((stage) => stage.type === "Command");
    const programs = simple.map((stage) => withoutWrappers(wordsOf(stage).map((word) => this.expand(word, scope))));
    const printed = simple.flatMap((stage, index) => {
      const [program = "", ...args] = programs[index] ?? [];
      return [...(/^(echo|printf)$/.test(program) ? [args.join(" ")] : []), ...inputOf(stage.redirects)];
    });
    const content = printed.length > 0 ? printed.join("\n") : undefined;
    const texts = simple.map((stage, index) => {
      // In `echo "rm a" | sh` the text is no message.
      const isOnlyRead = simple.length === stages.length && programs.slice(index + 1).every(readsOnly);
      return this.textOf(stage, programs[index] ?? [], isOnlyRead);
    });
    this.commands.push(...texts, ...(texts.length > 1 ? [joinCommands(texts, " | ")] : []));
    for (const stage of stages) {
      if (stage.type === "Command") this.run(stage, programs[simple.indexOf(stage)] ?? [], scope, content);
      else this.visit(stage, scope);
    }
  }

  private textOf(command: Command, argv: readonly string[], isOnlyRead: boolean): CommandText {
    const words = wordsOf(command);
    const skipped = words.length - argv.length;
    const { indexes, holder, takesInput } = isOnlyRead
      ? messagesOf(argv)
      : { indexes: [], holder: "", takesInput: false };
    const assignments = command.prefix.flatMap((part) => (part.type === "Assignment" ? part.text : []));
    const redirects = command.redirects.flatMap((redirect) =>
      redirect.type === "Redirect"
        ? `${redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : ""}${redirect.operator} ${redirect.target?.value ?? ""}`
        : [],
    );
    const forms = (hidesMessages: boolean): string[] => {
      const hide = (word: string, index: number): string =>
        hidesMessages && indexes.includes(index) ? `"${word.match(VARIABLE)?.join(" ") ?? ""}"` : word;
      const tail = [
        ...redirects,
        ...(hidesMessages && takesInput ? [] : inputOf(command.redirects).map((text) => `\n${text}`)),
      ];
      const written = words.map(({ text }, index) => hide(text, index - skipped));
      return [[...assignments, ...written], argv.map(hide)].map((form) => [...form, ...tail].join(" "));
    };
    return { plain: forms(true), withMessages: forms(false), messageHolders: holder ? [holder] : [] };
  }

  private run(command: Command, argv: readonly string[], scope: Scope, content: string | undefined): void {
    for (const part of [...command.prefix, command.name, ...command.suffix]) this.visit(part, scope);
    this.redirects(command.redirects, scope, content);
    const [program = "", ...args] = argv;
    for (const part of [...command.prefix, ...command.args]) {
      if (part.type === "Assignment" && part.value.type === "Word")
        scope.variables.set(part.name, this.expand(part.value, scope));
    }
    if (program === "cd" || program === "pushd") scope.cwd = resolve(scope.cwd, args.at(-1) ?? homedir());
    else if (program === "eval") this.script(args.join(" "), scope);
    else if (SHELL.test(posix.basename(program))) {
      const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
      this.script((flag === -1 ? content : args[flag + 1]) ?? "", scope);
    } else this.writes.push(...filesWrittenBy(argv, scope, content));
  }
}

function joinCommands(commands: readonly CommandText[], operator: string): CommandText {
  const join = (key: "plain" | "withMessages"): string[] =>
    [0, 1].map((form) => commands.map((command) => command[key][form] ?? "").join(operator));
  const messageHolders = commands.flatMap((command) => command.messageHolders);
  return { plain: join("plain"), withMessages: join("withMessages"), messageHolders };
}

/** What a shell command would do, as far as can be told without running it. */
export function readShell(command: string, cwd: string, root: string): ShellEffects {
  const reader = new ShellReader();
  const variables = new Map([
    ["HOME", homedir()],
    ["CLAUDE_PROJECT_DIR", root],
  ]);
  reader.script(command, { cwd, root, variables, depth: 0 });
  return reader;
}

/** Whether a matcher's pattern is found in something that a command runs. */
export function runsMatch({ commands }: ShellEffects, pattern: RegExp): boolean {
  const source = pattern.source.replace(/\[\^[^\]]*\]/g, "");
  // `cd / && rm` is about two commands, and `git commit.*WIP` is about the message.
  const lists = ["&&", ";"]
    .filter((operator) => source.includes(operator))
    .map((operator) => joinCommands(commands, operator === ";" ? "; " : " && "));
  return [...commands, ...lists].some(({ plain, withMessages, messageHolders }) => {
    const isAboutMessage = messageHolders.some((word) =>
      new RegExp(`(^|\\\\[bs]|[^a-z])${word}(?![a-z])`).test(source),
    );
    return (isAboutMessage ? withMessages : plain).some((text) => pattern.test(text));
  });
}
