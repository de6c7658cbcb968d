// Changes how a source file is laid out, and nothing that it means.

/** Comments that would change the facts if any reader took text for evidence. */
const DECOYS = [
  "CREATE TABLE decoy (id int); ALTER TABLE decoy ADD x int",
  '@Entity("decoy") class Decoy { @Column() x }',
  "namingStrategy: new SnakeNamingStrategy(), entityPrefix: 'x_', synchronize: true",
  "casing: 'snake_case', knexSnakeCaseMappers(), new CamelCasePlugin(), define: { underscored: true }",
  "UseSnakeCaseNamingConvention() UseSqlite( EnsureCreated()",
  "db.AutoMigrate(&Decoy{}) SingularTable: true, TablePrefix: 'x_'",
  "down_revision = None; create_all(); import alembic",
  "it's AUTO_INCREMENT ENGINE=MergeTree, unsigned, with `backticks` and utf8mb4",
  "PRAGMA, AUTOINCREMENT, nocase, strftime; drop column if exists",
];

const QUOTED = String.raw`"""[^]*?"""|'''[^]*?'''|@"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\x60[^\x60]*\x60`;
const REGEX_LITERAL = String.raw`(?<=[(,=]\s*)/(?![*/])(?:\\.|[^/\n])+/`;

interface Style {
  /** Matches what must stay whole, or else one of `( ) , .` or a line break. */
  parts: RegExp;
  lineComment: string;
  hasBlockComments: boolean;
  /** Whether a line may be broken after `(` and `,`. */
  breaksLines: boolean;
}

const partsBut = (...whole: string[]) => new RegExp(String.raw`${whole.join("|")}|\.\.\.|\?\.|\d+\.\d+|[(),.\n]`, "g");
const C_LIKE = {
  parts: partsBut(QUOTED, "//.*", String.raw`/\*[^]*?\*/`, REGEX_LITERAL),
  lineComment: "//",
  hasBlockComments: true,
  breaksLines: true,
};
const STYLES: Record<string, Style> = {
  ts: C_LIKE,
  js: C_LIKE,
  java: C_LIKE,
  cs: C_LIKE,
  go: C_LIKE,
  prisma: { ...C_LIKE, hasBlockComments: false, breaksLines: false },
  py: { parts: partsBut(QUOTED, "#.*"), lineComment: "#", hasBlockComments: false, breaksLines: false },
  sql: {
    parts: partsBut("'[^']*'", '"[^"]*"', "--.*", String.raw`\$\$[^]*?\$\$`),
    lineComment: "--",
    hasBlockComments: true,
    breaksLines: true,
  },
};

/** `pick(n)` gives a number below `n`. A file in no known language stays as it is. */
export function reformat(path: string, text: string, pick: (below: number) => number): string {
  const style = STYLES[path.replace(/^.*\./, "")];
  if (!style) return text;
  const decoy = () => DECOYS[pick(DECOYS.length)];
  const filler = () => [" ", "\t", style.hasBlockComments ? `/* ${decoy()} */` : "  "][pick(3)];
  const body = text.replace(style.parts, (part, offset) => {
    if (part.length > 1 || pick(3) > 0 || (path.endsWith(".prisma") && part !== "\n")) return part;
    // Python's grammar refuses a comment that is indented less than the decorator above it, and that is reported as a gap.
    const indent = /^[ \t]*/.exec(text.slice(offset + 1, offset + 41))[0];
    if (part === "\n")
      return [`\n\n`, `\n${indent}${style.lineComment} ${decoy()}\n`, `  ${style.lineComment} ${decoy()}\n`][pick(3)];
    const after = style.breaksLines && "(,".includes(part) && pick(2) === 0 ? "\n" : "";
    return filler() + part + (after || (part === "." && path.endsWith(".sql") ? "" : filler()));
  });
  return `${style.lineComment} ${decoy()}\n${body}`;
}
