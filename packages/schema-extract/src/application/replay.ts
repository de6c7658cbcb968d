// Replays a program's DDL. Its guards ask whether a step is still needed, so in the end every step has had its effect.
// Where the code leaves the outcome open, a table keeps whatever it may have.
import type { Place } from "@x/core/facts";
import type { Catalog } from "../catalog/catalog.js";
import type { Column, QualifiedName, Relation } from "../catalog/relation.js";
import { widen } from "../catalog/widen.js";
import { Database } from "../code-migrations/database.js";
import { HOLE } from "../ddl/cursor.js";
import type { Session, SqlScript } from "../ddl/session.js";
import { isNumbered, type Change } from "./find.js";
import { tableKey } from "./statements.js";

/** A step of a home-made runner, which is meant to run once. `resetDatabase` is not. */
const isVersioned = ({ place, names }: Change): boolean =>
  isNumbered(place.file) || names.some((name) => /^up(grade)?$|(^|[_a-z])v\d|migrat\D*\d/i.test(name));

export class ApplicationReplay {
  private readonly catalog: Catalog;
  private readonly database: Database;
  /** Changes to tables that are not there yet, since the order of routines is a guess. */
  private waiting: Change[] = [];
  /** The columns that may not exist, each with the statement that leaves that open. */
  private readonly doubtful = new Map<Column, Place>();
  private readonly doubtfulTables = new Map<Relation, Place>();
  /** The drops by which the program may rebuild a table that it has not created. */
  private readonly madeElsewhere = new Set<Change>();
  /** Each `table column` that an ALTER TABLE has added. */
  private readonly altered = new Set<string>();
  /** What a table was before a statement that may not run took it away. */
  private readonly replaced = new Map<string | undefined, Relation>();

  /** With `followsTool`, a migration tool has made the tables, and may have done so after the program's statements ran. */
  constructor(
    private readonly session: Session,
    runSql: (script: SqlScript) => void,
    private readonly followsTool: boolean,
  ) {
    this.catalog = session.catalog;
    this.database = new Database(session, runSql);
  }

  run(routines: readonly (readonly Change[])[]): void {
    this.session.tolerance++;
    for (const routine of routines) {
      for (const [position, change] of routine.entries()) {
        const needsTable = change.action !== "create" && change.table && !change.table.name.includes(HOLE);
        if (change.action === "drop") this.drop(change, routine.slice(0, position), routine.slice(position + 1));
        else if (!needsTable || this.find(change.table)) this.apply(change);
        else if (change.action !== "rename") this.waiting.push(change);
      }
      this.replaced.clear();
      const due = this.waiting.filter(({ table }) => this.find(table));
      this.waiting = this.waiting.filter(({ table }) => !this.find(table));
      for (const change of due)
        this.apply({ ...change, certainty: change.action === "remove" ? "unseen" : change.certainty });
    }
    this.session.tolerance--;
    for (const { action, table, place, certainty } of this.waiting)
      if (table && action === "add" && certainty !== "unseen") this.database.assumeExternal(table, place);
    for (const { table, place } of this.madeElsewhere) {
      const rebuilt = this.find(table);
      const isCreated = routines
        .flat()
        .some((change) => change.action === "create" && tableKey(change.table) === tableKey(table));
      if (rebuilt && !isCreated)
        rebuilt.incomplete ??= { reason: "it is made elsewhere, and only rebuilt here", ...place };
    }
    this.reportDoubts();
  }

  private find(table: QualifiedName | undefined): Relation | undefined {
    if (!table) return undefined;
    return (
      this.database.find(table) ??
      this.database.find({ schema: table.schema?.toLowerCase(), name: table.name.toLowerCase() })
    );
  }

  private isUnsure(change: Change): boolean {
    return (
      this.followsTool || (change.certainty === "unseen" && !change.names.some((name) => /^(up|sql)$/i.test(name)))
    );
  }

  private merge(table: Relation, other: Relation, place: Place, isRival: boolean): void {
    const { gained, extra } = widen(this.catalog, table, other);
    for (const column of isRival ? [...gained, ...extra] : gained) this.doubtful.set(column, place);
  }

  private drop(change: Change, before: readonly Change[], after: readonly Change[]): void {
    const table = this.find(change.table);
    const makesIt = ({ makes }: Change): boolean => tableKey(makes) === tableKey(change.table);
    const isRebuilt = after.some((later) => later.action === "rename" && makesIt(later));
    if (!table && isRebuilt && change.certainty !== "runs") this.madeElsewhere.add(change);
    if (!table) return;
    const maker = before.findLast(makesIt);
    const isScratch =
      maker && change.certainty !== "unseen" && (change.certainty === "runs" || maker.action === "rename");
    const isRetired = isVersioned(change) && !this.isUnsure(change);
    if (after.some(makesIt) || isScratch || isRetired) this.apply(change);
    else if (maker || isVersioned(change)) this.doubtfulTables.set(table, change.place);
  }

  /** CREATE TABLE IF NOT EXISTS does nothing the second time, but which definition runs first is not known. */
  private createAgain(change: Change, table: Relation): void {
    this.catalog.remove(table);
    this.database.execute(change.text, change.place);
    const rival = this.find(change.table);
    if (rival) this.catalog.remove(rival);
    this.catalog.add(table);
    if (!rival) return;
    const former = ({ name }: Column): boolean => table.formerColumns.has(this.catalog.fold(name));
    // What an earlier ALTER TABLE did, it does to either definition.
    const added = table.columns.filter(({ name }) => this.altered.has(`${tableKey(table)} ${name.toLowerCase()}`));
    rival.columns = [
      ...rival.columns.filter((column) => !former(column) || this.catalog.column(table, column.name)),
      ...added,
    ];
    this.merge(table, rival, change.place, !this.followsTool);
  }

  private apply(change: Change): void {
    const { action, place } = change;
    const table = this.find(change.table);
    if (action === "create" && table) return this.createAgain(change, table);
    if (action === "alter" && table && change.text.includes(HOLE) && /\s(constraint|index|key)\s/i.test(change.text)) {
      // The columns stay as they are, but the constraint that is named at run time may be any CHECK.
      if (/\sdrop\s+constraint\s/i.test(change.text)) for (const check of table.checks) check.lists = [];
      return;
    }
    const earlier = table && { ...table, columns: table.columns.map((column) => ({ ...column })) };
    const isUnsure = this.isUnsure(change);
    if (earlier && (action === "drop" || action === "rename") && (isUnsure || change.certainty !== "runs"))
      this.replaced.set(tableKey(table), table);
    this.database.execute(change.text, place);

    if (table && earlier && action === "remove" && isUnsure) {
      const lost = earlier.columns.filter(({ name }) => !this.catalog.column(table, name));
      for (const column of lost) this.doubtful.set(Object.assign(column, { nullable: true }), place);
      table.columns.push(...lost);
    }
    for (const name of table && action === "add" ? change.columns : []) {
      this.altered.add(`${tableKey(table)} ${name.toLowerCase()}`);
      for (const column of table?.columns ?? [])
        if (column.name.toLowerCase() === name.toLowerCase()) this.doubtful.delete(column);
    }
    const [made, old] = [this.find(change.makes), this.replaced.get(tableKey(change.makes))];
    if (made && old && made !== old) this.merge(made, old, place, false);
  }

  /** One warning for each file, at the first statement that leaves something open. */
  private reportDoubts(): void {
    const firstIn = new Map<string, Place>();
    for (const table of this.catalog.relations()) {
      const place =
        this.doubtfulTables.get(table) ?? table.columns.map((column) => this.doubtful.get(column)).find(Boolean);
      if (!place) continue;
      const first = firstIn.get(place.file) ?? place;
      firstIn.set(place.file, first);
      const name = this.catalog.display(table);
      table.uncertain ??= { reason: "the code leaves open which of its definitions holds", ...first };
      if (first !== place) continue;
      const message = `The code leaves open which definition of ${name} holds, so it is listed with all that it may have.`;
      this.session.report("sql-ambiguous", message, place);
    }
  }
}
