// Alembic's columns, enums and constraints as changes to the database.
import { stringOf, type PythonClasses, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { QualifiedName } from "../../catalog/relation.js";
import type { ColumnSpec, Database, KeySpec } from "../../code-migrations/database.js";
import { defaultText } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { columnType, type EnumType } from "../sqlalchemy/column-types.js";
import { constraintsOn, schemaItem, unwrapped, type ColumnItem, type Constraint } from "../sqlalchemy/schema-items.js";
import { DIALECT_NAMES } from "./inspection.js";

/** A plain string is a value, and `text("...")` is SQL. */
export function defaultSql(value: Value): string {
  return (value.kind === "literal" ? undefined : stringOf(unwrapped(value))) ?? defaultText(value) ?? "…";
}

export class Changes {
  constructor(
    private readonly database: Database,
    private readonly classes: PythonClasses,
  ) {}

  /** Makes PostgreSQL's type for an enum, unless it is there. */
  createEnum({ name, values, isNative }: EnumType, place: Place): void {
    const { database } = this;
    if (
      database.dialect !== "postgres" ||
      !isNative ||
      name === undefined ||
      !values ||
      database.catalog.findType({ name })
    )
      return;
    database.execute(`CREATE TYPE ${database.quote(name)} AS ENUM ${database.literals(values)}`, place);
  }

  typeOf(value: Value | undefined, place: Place): Pick<ColumnSpec, "type" | "values"> {
    const { dialect } = this.database;
    const { sql, enum: enumeration } = columnType(this.classes, value, DIALECT_NAMES[dialect]);
    if (!enumeration) return { type: dialect === "postgres" && sql === "blob" ? "bytea" : sql };
    const { name, values, isNative, isChecked } = enumeration;
    this.createEnum(enumeration, place);
    if (isNative && dialect === "postgres") return { type: name === undefined ? undefined : this.database.quote(name) };
    if (!values) return {};
    if (isNative && dialect === "mysql") return { type: `enum${this.database.literals(values)}` };
    return {
      type: `varchar(${Math.max(...values.map(({ length }) => length))})`,
      values: isChecked ? values : undefined,
    };
  }

  private specOf(item: ColumnItem): ColumnSpec {
    const { name = HOLE, primaryKey, nullable = !primaryKey, serverDefault, generated, place } = item;
    return {
      name,
      nullable,
      generated,
      place,
      default: serverDefault && defaultSql(serverDefault),
      ...this.typeOf(item.type, place),
    };
  }

  addConstraint(table: QualifiedName, constraint: Constraint): void {
    const { database } = this;
    const { name, place } = constraint;
    // A check or a key that cannot be read only refuses more rows, and takes no column away.
    if (constraint.kind !== "check") {
      const isKnown = ![...constraint.columns, constraint.references?.table.name ?? ""].some((text) =>
        text.includes(HOLE),
      );
      const relation = database.find(table);
      const isPlain =
        !relation ||
        !constraint.kind.includes("index") ||
        constraint.columns.every((column) => database.catalog.column(relation, column));
      if (isKnown && isPlain) database.addKey(table, constraint);
      else if (constraint.kind.includes("index") && name !== undefined)
        this.addExpressionIndex(table, { ...constraint, name });
    } else if (!constraint.sql.includes(HOLE))
      database.alter(
        table,
        `ADD ${name === undefined ? "" : `CONSTRAINT ${database.quote(name)} `}CHECK (${constraint.sql})`,
        place,
      );
  }

  /** Its keys are SQL, as in `text("lower(name)")`, or an expression that is not shown. */
  private addExpressionIndex(table: QualifiedName, { kind, name, columns, place }: KeySpec & { name: string }): void {
    const { database } = this;
    const keys = columns.map((key) => (key.includes(HOLE) ? "(unknown_expression())" : key));
    database.execute(
      `CREATE ${kind.toUpperCase()} ${database.quote(name)} ON ${database.path(table)} (${keys.join(", ")})`,
      place,
    );
  }

  createTable(table: QualifiedName, values: Value[], place: Place): void {
    const { database } = this;
    const items = values.map(schemaItem);
    const columns = items.filter((item) => item.kind === "column");
    const constraints = [
      ...columns.flatMap((column) => constraintsOn(column, column.name ?? HOLE, table.name)),
      ...items.flatMap((item) => (item.kind !== "column" && "place" in item ? item : [])),
    ];
    const marked = columns.filter(({ primaryKey }) => primaryKey).map(({ name = HOLE }) => name);
    const primary: KeySpec = constraints.find(
      (key): key is KeySpec => key.kind === "primary" && key.columns.length > 0,
    ) ?? { kind: "primary", columns: marked, place };
    // A lone integer key counts by itself.
    const specs = columns
      .map((column) => this.specOf(column))
      .map((spec): ColumnSpec =>
        primary.columns.join() === spec.name && /^(small|big)?int/.test(spec.type ?? "")
          ? { ...spec, generated: "identity" }
          : spec,
      );
    const unique = constraints.filter((key): key is KeySpec => key.kind === "unique");
    database.createTable(table, specs, [...(primary.columns.length > 0 ? [primary] : []), ...unique], place);
    for (const constraint of constraints)
      if (constraint.kind !== "primary" && constraint.kind !== "unique") this.addConstraint(table, constraint);
    if (items.some(({ kind }) => kind === "unknown"))
      database.unread("some of the table's columns are known only at run time", place, table);
  }

  addColumn(table: QualifiedName, value: Value | undefined, place: Place, unlessThere: boolean): void {
    const { database } = this;
    const item = value && schemaItem(value);
    if (item?.kind !== "column")
      return database.unread("the column that it adds is known only at run time", place, table);
    const spec = this.specOf(item);
    if (unlessThere && database.has(table, spec.name)) return;
    database.addColumn(table, spec);
    for (const constraint of constraintsOn(item, spec.name, table.name)) this.addConstraint(table, constraint);
  }
}
