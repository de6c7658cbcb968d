import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import { languageOf } from "@x/syntax";
import { placeOf } from "../../place.js";

const NAME = /["`[\\]*(?:\w+["`\]\\]*\.["`[\\]*)?(\w+)/.source;
const CREATED = new RegExp(
  String.raw`\bcreate\s+(?:(?:or|replace|global|local|temp|temporary|unlogged|virtual|materialized)\s+)*(?:table|view)\s+(?:if\s+not\s+exists\s+)?${NAME}`,
  "gi",
);
const ADDED = new RegExp(
  String.raw`\balter\s+table\s+(?:(?:if\s+exists|only)\s+)*${NAME}\S*\s+add\s+(?:column\s+)?(?:if\s+not\s+exists\s+)?${NAME}`,
  "gi",
);
const WORD = /(\w+)/g;
const DECLARES = /\b(create|alter)\s/i;
const REPLACED = /\b(?:replace|sub)\w*\((?:[\w.]+,\s*)?["'`/](\w+)["'`/]/gi;
const COMMON_TABLE = /(?:\\[nt]|\b)(\w+)"?(?:\s*\([\w\s,"]{1,500}\))?\s+as\s*(?:(?:not\s+)?materialized\s*)?\(/gi;

const lastName = (table: string): string => table.replace(/^.*\./, "").toLowerCase();

/** What the backend's own strings and the scripts that it loads declare, apart from its migrations. */
export class Declared {
  private readonly tables = new Set<string>();
  private readonly columns = new Map<string, string>();
  private readonly found = new Map<string, Set<string>>();

  constructor(
    private readonly workspace: Workspace,
    files: readonly string[],
    /** Where no tool runs the migrations, any script may be run by hand. */
    anyScript: boolean,
  ) {
    const sources = files.filter(languageOf);
    const isLoaded = (script: string): boolean =>
      sources.some((file) => workspace.read(file)?.includes(posix.basename(script)));
    const scripts = files.filter(
      (file) => file.endsWith(".sql") && DECLARES.test(workspace.read(file) ?? "") && (anyScript || isLoaded(file)),
    );
    for (const file of [...sources, ...scripts]) {
      const text = workspace.read(file) ?? "";
      for (const [, table = ""] of text.matchAll(CREATED)) this.tables.add(table.toLowerCase());
      for (const { 1: table, 2: column, index } of text.matchAll(ADDED))
        this.columns.set(`${table}.${column}`.toLowerCase(), placeOf(file, text.slice(0, index).split("\n").length));
    }
  }

  createsTable(table: string): boolean {
    return this.tables.has(lastName(table));
  }

  /** `file:line` of the statement that adds a column. */
  addsColumn(table: string, column: string): string | undefined {
    return this.columns.get(`${lastName(table)}.${column.toLowerCase()}`);
  }

  mentions(files: readonly string[], word: string): boolean {
    return files.some((file) => this.namesIn(file, WORD).has(word.toLowerCase()));
  }

  /** Whether any string in a file declares `name AS (...)`, which a fragment elsewhere in it may then use. */
  hasCommonTable(file: string, name: string): boolean {
    return this.namesIn(file, COMMON_TABLE).has(name.toLowerCase());
  }

  /** Whether a file puts other text in the place of a word, which is then a marker and no name. */
  isReplaced(file: string, word: string): boolean {
    return this.namesIn(file, REPLACED).has(word.toLowerCase());
  }

  private namesIn(file: string, pattern: RegExp): Set<string> {
    const key = `${file} ${pattern.source}`;
    const names =
      this.found.get(key) ??
      new Set([...(this.workspace.read(file) ?? "").matchAll(pattern)].map(([, own = ""]) => own.toLowerCase()));
    this.found.set(key, names);
    return names;
  }
}
