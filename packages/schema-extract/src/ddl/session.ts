import type { Diagnostic } from "@x/core";
import { positionFinder, type Position } from "@x/core/text";
import type { SqlToken } from "@x/syntax/sql";
import type { Catalog } from "../catalog/catalog.js";
import type { Column, QualifiedName, Relation } from "../catalog/relation.js";
import type { Place } from "@x/core/facts";
import type { Incomplete } from "../facts/tables.js";
import { finding, type RuleId } from "../facts/rules.js";
import { HOLE, type Cursor } from "./cursor.js";

/** SQL text whose first character is on `line` of `file`. */
export interface SqlScript {
  text: string;
  file: string;
  line: number;
}

/** SQL text, and where its tokens lie in a file. */
export class Source {
  private finder: ((offset: number) => Position) | undefined;

  /** With `isWritten` false the text was put together at run time, so all of it lies on its first line. */
  constructor(
    readonly script: SqlScript,
    private readonly isWritten = true,
  ) {}

  place(token: SqlToken | undefined): Place {
    const { file, line, text } = this.script;
    if (!token || !this.isWritten) return { file, line };
    this.finder ??= positionFinder(text);
    return { file, line: line + this.finder(token.start).line - 1 };
  }

  textOf(tokens: readonly SqlToken[]): string {
    return this.script.text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0).replace(/\s+/g, " ");
  }
}

/** The state of one connection as it runs a history. */
export class Session {
  readonly diagnostics: Diagnostic[] = [];
  /** Why the history may create tables that the catalog lacks. */
  incomplete: Incomplete | undefined;
  source = new Source({ text: "", file: "", line: 1 });
  /** The table that the current statement works on, once that is known. */
  subject: Relation | undefined;
  /** The current statement is an `ALTER TABLE ONLY`. */
  sparesChildren = false;
  /** Above zero where the script itself expects that a statement may not apply. */
  tolerance = 0;
  /** How many statements the server would have refused. */
  refusals = 0;
  /** MariaDB obeys REFERENCES on a column, which MySQL 8 ignores. */
  mariadb = false;
  /** SQLite's `legacy_alter_table`, under which keys do not follow a renamed table unless they are enforced. */
  legacyRename = false;
  enforcesForeignKeys = false;
  private readonly reported = new Set<string>();

  constructor(readonly catalog: Catalog) {}

  /** Where the cursor's statement or item starts. */
  place(cursor: Cursor): Place {
    return this.source.place(cursor.tokens[0]);
  }

  /** The text of a DEFAULT's expression. `DEFAULT NULL` is no default. */
  defaultOf(expression: readonly SqlToken[]): string | undefined {
    return expression[0]?.key === "NULL" ? undefined : this.source.textOf(expression).replaceAll(HOLE, "…");
  }

  /** Reports once for each `topic`. */
  report(
    ruleId: RuleId,
    message: string,
    place: Pick<Diagnostic, "file" | "line" | "hint">,
    topic = `${place.file}:${place.line}`,
  ): void {
    const key = `${ruleId} ${topic} ${message}`;
    if (!this.reported.has(key)) this.diagnostics.push(finding(ruleId, message.replaceAll(HOLE, "…"), place));
    this.reported.add(key);
  }

  /** The server would refuse this. That is no news when an earlier step could not be followed. */
  conflict(message: string, cursor: Cursor): void {
    if (!this.subject?.incomplete) this.refusals++;
    if (this.tolerance === 0 && !this.incomplete && !this.subject?.incomplete)
      this.report("sql-conflict", message, this.place(cursor));
  }

  /** Marks the tables as incomplete, or, with none given, the history. */
  markIncomplete(incomplete: Incomplete, tables?: readonly Relation[]): void {
    if (!tables) this.incomplete ??= incomplete;
    for (const table of tables ?? []) table.incomplete ??= incomplete;
  }

  /** Text that could not be followed may have created any table, and changed any that it names. */
  doubtTablesIn(text: string, incomplete: Incomplete): void {
    const words = new Set(text.toLowerCase().split(/[^\p{L}\p{N}_]+/u));
    this.markIncomplete(incomplete);
    this.markIncomplete(
      incomplete,
      this.catalog.relations().filter(({ name }) => words.has(name.toLowerCase())),
    );
  }

  /** Makes a relation the subject of the statement. */
  touch(relation: Relation): Relation {
    relation.changedIn.add(this.source.script.file);
    return (this.subject = relation);
  }

  /** The table that a statement changes. One that no statement has created is noted as external. */
  tableToChange(name: QualifiedName, cursor: Cursor, ifExists = false): Relation | undefined {
    const { catalog } = this;
    const table = catalog.find(name);
    if (table) return this.touch(table);
    if (ifExists || this.tolerance > 0) return undefined;
    const full = catalog.qualify(name);
    const key = catalog.key(full);
    if (catalog.formerTables.has(key)) this.conflict(`Table ${catalog.display(full)} no longer exists.`, cursor);
    else {
      if (!catalog.externalTables.has(key)) catalog.externalTables.set(key, { ...full, place: this.place(cursor) });
      const message = `Table ${catalog.display(full)} is changed here but created elsewhere, so it is not listed.`;
      this.report("external-table", message, this.place(cursor), key);
    }
    return undefined;
  }

  /** A statement that changes no column, such as a policy, still shows that its table exists. */
  noteUse(name: QualifiedName, cursor: Cursor): void {
    const { catalog } = this;
    const full = catalog.qualify(name);
    const key = catalog.key(full);
    if (this.tolerance === 0 && !catalog.find(name) && !catalog.externalTables.has(key))
      catalog.externalTables.set(key, { ...full, place: this.place(cursor) });
  }

  /** The columns of these names, or undefined, with a conflict, when the table lacks one. */
  columns(table: Relation, names: readonly string[], cursor: Cursor): Column[] | undefined {
    const columns = names.map((name) => this.catalog.column(table, name));
    if (columns.every((column) => column !== undefined)) return columns;
    this.conflict(`Table ${this.catalog.display(table)} has no column ${names[columns.indexOf(undefined)]}.`, cursor);
    return undefined;
  }
}
