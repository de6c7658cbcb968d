import { RowDropper } from "./rows.js";
import type { SqlDialect, SqlToken } from "./token.js";

const WORD = /[A-Za-z_\u00a1-\ufefe][\w$\u00a1-\ufefe]*/y;
const NUMBER = /\d+(\.\d+)?(e[+-]?\d+)?[\w$]*/iy;
const PARAMETER = /\$\d+|\$\{[^}\n]{0,200}\}|\?\d*|@@?[\w$]+/y;
const TEMPORARY_NAME = /##?\w+/y;
const DOLLAR_QUOTE = /\$([A-Za-z_]\w*)?\$/y;
const OPERATOR = /::|:=|<>|!=|<=|>=|\|\||->>?|=>/y;
const EXECUTABLE_COMMENT = /\/\*M?!\d*/y;
const DELIMITER_COMMAND = /DELIMITER[ \t]+(\S+)/iy;
const GO_COMMAND = /GO(?=[ \t]*\d*[ \t]*;?[ \t\r]*(--.*)?$)/imy;
const COPY_DATA_END = /^\\\.\r?$/gm;
const PUNCTUATION = "(),.";
const BLANKS = /[^]\s*/y;
const SPACE = /\s/;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

class Tokenizer {
  private readonly tokens: SqlToken[] = [];
  private at = 0;
  private delimiter: string | undefined;
  private inExecutableComment = false;

  constructor(
    private readonly source: string,
    private readonly dialect: SqlDialect | undefined,
    private readonly rows: RowDropper | undefined,
  ) {}

  run(): SqlToken[] {
    while (this.at < this.source.length) {
      const char = this.source.charAt(this.at);
      // Most blanks are one space, which is not worth a regular expression.
      if (char === " " && this.source.charAt(this.at + 1) > " ") this.at++;
      else if (char <= " " || (char > "~" && SPACE.test(char))) this.at = this.endOf(BLANKS);
      else if (this.delimiter && this.source.startsWith(this.delimiter, this.at))
        this.take("batch", this.delimiter, ";");
      else if (PUNCTUATION.includes(char)) this.take("symbol", char, char);
      else if (!this.readWord() && !this.skipComment(char) && !this.readQuoted(char)) this.readOther();
    }
    return this.tokens;
  }

  private endOf(pattern: RegExp): number {
    pattern.lastIndex = this.at;
    return pattern.test(this.source) ? pattern.lastIndex : this.at;
  }

  private match(pattern: RegExp): string | undefined {
    return this.source.slice(this.at, this.endOf(pattern)) || undefined;
  }

  /** Adds a token that runs to `end`, or, when that is -1, to the end of the source. */
  private take(kind: SqlToken["kind"], text: string, key = "", end = this.at + text.length): true {
    const token: SqlToken = { kind, text, key, start: this.at, end: end < 0 ? this.source.length : end };
    if (end < 0) token.unterminated = true;
    this.tokens.push(token);
    this.rows?.after(token, this.tokens);
    this.at = token.end;
    return true;
  }

  private skipLine(): true {
    const end = this.source.indexOf("\n", this.at);
    this.at = end < 0 ? this.source.length : end;
    return true;
  }

  private startsLine(): boolean {
    const previous = this.tokens.at(-1);
    return !previous || this.source.slice(previous.end, this.at).includes("\n");
  }

  private readWord(): boolean {
    let word = this.match(WORD);
    if (word === undefined) return false;
    // In `END$$` the delimiter is not part of the word.
    if (this.delimiter && word.includes(this.delimiter)) word = word.slice(0, word.indexOf(this.delimiter));
    const key = word.toUpperCase();
    if (this.source[this.at + word.length] === "'" && /^(E|N|_UTF8\w*)$/.test(key))
      return this.readDelimited("string", "'", word.length + 1, key === "E" || this.dialect === "mysql");
    if (key === "GO" && this.dialect === "mssql" && this.startsLine() && this.match(GO_COMMAND))
      return this.take("batch", word, ";") && this.skipLine();
    const isCommand = key === "DELIMITER" && (this.tokens.at(-1)?.key ?? ";") === ";";
    const command = isCommand ? this.match(DELIMITER_COMMAND) : undefined;
    if (command === undefined) return this.take("word", word, key);
    const delimiter = command.slice(word.length).trim();
    this.delimiter = delimiter === ";" ? undefined : delimiter;
    return this.take("batch", command, ";");
  }

  private skipComment(char: string): boolean {
    const pair = char + this.source.charAt(this.at + 1);
    if (pair === "--" || (char === "#" && this.dialect === "mysql")) return this.skipLine();
    if (char === "\\" && this.dialect === "postgres") {
      // A psql command, of which `\g` and its kin also end the statement.
      if (pair === "\\g") this.take("symbol", pair, ";");
      return this.skipLine();
    }
    if (pair === "*/" && this.inExecutableComment) {
      this.inExecutableComment = false;
      this.at += 2;
      return true;
    }
    if (pair !== "/*") return false;
    const executable = this.dialect === "mysql" ? this.match(EXECUTABLE_COMMENT) : undefined;
    const end = executable ? this.at + executable.length : this.blockCommentEnd();
    if (executable) this.inExecutableComment = true;
    if (end < 0) return this.take("comment", "", "", end);
    this.at = end;
    return true;
  }

  private blockCommentEnd(): number {
    const marks = this.dialect === "postgres" || this.dialect === "mssql" ? /\/\*|\*\//g : /\*\//g;
    marks.lastIndex = this.at + 2;
    for (let depth = 1; depth > 0;) {
      const mark = marks.exec(this.source);
      if (!mark) return -1;
      depth += mark[0] === "/*" ? 1 : -1;
    }
    return marks.lastIndex;
  }

  private readQuoted(char: string): boolean {
    const { dialect, source } = this;
    if (char === "'") return this.readDelimited("string", char, 1, dialect === "mysql");
    if (char === '"' || char === "`") return this.readDelimited("quoted", char, 1, char === '"' && dialect === "mysql");
    if (char === "[" && (dialect === "mssql" || dialect === "sqlite"))
      return this.readDelimited("quoted", "]", 1, false);
    const tag = char === "$" && (dialect ?? "postgres") === "postgres" ? this.match(DOLLAR_QUOTE) : undefined;
    if (tag === undefined) return false;
    const close = source.indexOf(tag, this.at + tag.length);
    const body = source.slice(this.at + tag.length, close < 0 ? undefined : close);
    return this.take("string", body, "", close < 0 ? close : close + tag.length);
  }

  private readDelimited(kind: SqlToken["kind"], close: string, openLength: number, backslashes: boolean): true {
    const { source } = this;
    let text = "";
    let from = this.at + openLength;
    for (let at = from; at < source.length; at++) {
      const char = source[at];
      if (char !== close && !(backslashes && char === "\\")) continue;
      const next = source.charAt(at + 1);
      text += source.slice(from, at);
      if (char === close && next !== close) return this.take(kind, text, "", at + 1);
      text += ESCAPES[next] ?? next;
      from = ++at + 1;
    }
    return this.take(kind, text + source.slice(from), "", -1);
  }

  private readOther(): true {
    const number = this.match(NUMBER);
    if (number !== undefined) {
      const text = this.delimiter ? (number.split(this.delimiter)[0] ?? number) : number;
      // MySQL allows names such as `2fa_codes`.
      return Number.isNaN(Number(text)) ? this.take("word", text, text.toUpperCase()) : this.take("number", text);
    }
    const parameter = this.match(PARAMETER);
    if (parameter !== undefined) return this.take("parameter", parameter);
    const temporary = this.dialect === "mssql" ? this.match(TEMPORARY_NAME) : undefined;
    if (temporary !== undefined) return this.take("word", temporary, temporary.toUpperCase());
    const symbol = this.match(OPERATOR) ?? this.source.charAt(this.at);
    const startsCopyData = symbol === ";" && this.tokens.at(-1)?.key === "STDIN" && this.tokens.at(-2)?.key === "FROM";
    this.take("symbol", symbol, symbol);
    if (startsCopyData) {
      COPY_DATA_END.lastIndex = this.at;
      if (!COPY_DATA_END.test(this.source)) return this.take("comment", "", "", -1);
      this.at = COPY_DATA_END.lastIndex;
    }
    return true;
  }
}

/**
 * Splits any text into SQL tokens, and never throws. Comments, psql commands and COPY data are left out.
 * With no dialect, `"` and backticks quote names and `$$` quotes strings. `"` always makes a `quoted` token,
 * although MySQL and SQLite may take it for a string. `withoutRows` is for a reader of schemas: see `RowDropper`.
 */
export function tokenizeSql(source: string, dialect?: SqlDialect, { withoutRows = false } = {}): SqlToken[] {
  return new Tokenizer(source, dialect, withoutRows ? new RowDropper() : undefined).run();
}
