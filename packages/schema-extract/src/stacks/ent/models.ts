// ent's generator writes every table to `migrate/schema.go`, with its mixins and edges worked out. That file is read.
import { posix } from "node:path";
import type { Place } from "@x/core/facts";
import { dottedName, visit, type Expression, type Project, type SourceFile } from "@x/syntax";
import pluralize from "pluralize";
import { storageTable } from "../../facts/storage.js";
import type { Mapping } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { findCalls } from "../../source/options.js";

const STORAGE = storageTable({
  text: "TypeString",
  integer: "TypeInt TypeInt8 TypeInt16 TypeInt32 TypeInt64 TypeUint TypeUint8 TypeUint16 TypeUint32 TypeUint64",
  decimal: "TypeFloat32 TypeFloat64",
  boolean: "TypeBool",
  uuid: "TypeUUID",
  temporal: "TypeTime",
  json: "TypeJSON",
  binary: "TypeBytes",
  enum: "TypeEnum",
});

/** A type that the project wrote, with the line of each `field.String("name")` in it. */
interface Entity {
  name: string;
  place: Place;
  fields: Map<string, Place>;
}

/** A Go literal, less its `&`. */
const literal = (node: Expression | undefined): Expression | undefined =>
  node?.kind === "unary" ? node.operand : node;

function elementsOf(written: Expression | undefined): { key?: unknown; value: Expression }[] {
  const node = literal(written);
  if (node?.kind === "array") return node.items.map((value) => ({ value }));
  return node && "properties" in node ? (node.properties ?? []) : [];
}

const keyed = (node: Expression | undefined, wanted: string): Expression | undefined =>
  elementsOf(node).find(({ key }) => key === wanted)?.value;

const textOf = (node: Expression | undefined): string | undefined =>
  node?.kind === "literal" && typeof node.value === "string" ? node.value : undefined;

const tableKey = (name: string): string => pluralize.singular(name.replaceAll("_", "").toLowerCase());

/** By `tableKey`. They only give a finding the place where it is mended. */
function entitiesBeside(project: Project, generated: string): Map<string, Entity> {
  const folder = posix.join(generated, "../../schema");
  const paths = project.workspace.list().filter((path) => posix.dirname(path) === folder && path.endsWith(".go"));
  const declarations = paths.flatMap((path) => project.file(path)?.types ?? []);
  return new Map(
    declarations.map((declaration) => {
      const { name, file, line } = declaration;
      const fields = new Map<string, Place>();
      const method = project.methodsOf(declaration).find((candidate) => candidate.name === "Fields");
      visit(method?.body ?? [], (node) => {
        if (node.kind !== "call" || !/^field\.\w+$/.test(dottedName(node.callee) ?? "")) return;
        fields.set(textOf(node.args[0]?.value) ?? "", { file: method?.file.path ?? file.path, line: node.line });
      });
      return [tableKey(name), { name, place: { file: file.path, line }, fields }];
    }),
  );
}

function readTables(file: SourceFile, entities: ReadonlyMap<string, Entity>, mapping: Mapping): void {
  const variables = new Map<string, { value?: Expression; line: number }>();
  visit(file.body, (node) => {
    if (node.kind === "variable" && node.target.kind === "name") variables.set(node.target.name, node);
  });
  for (const { value, line } of variables.values()) {
    const [name, list] = [textOf(keyed(value, "Name")), keyed(value, "Columns")];
    if (name === undefined || list?.kind !== "name") continue;
    const entity = entities.get(tableKey(name));
    const table = mapping.addTable({ text: name }, entity?.place ?? { file: file.path, line });
    const model = mapping.addModel(entity?.name ?? name, table.place, table);
    const keys = elementsOf(keyed(value, "PrimaryKey")).flatMap(({ value: key }) =>
      key.kind === "index" && key.index.kind === "literal" ? [key.index.value] : [],
    );
    for (const [position, { value: written }] of elementsOf(variables.get(list.name)?.value).entries()) {
      const [named, type] = [keyed(written, "Name"), keyed(written, "Type")];
      const text = textOf(named);
      if (text === undefined || named?.kind !== "literal") continue;
      const place = entity?.fields.get(text) ?? { file: file.path, line: named.line };
      const values = elementsOf(keyed(written, "Enums")).flatMap((element) => textOf(element.value) ?? []);
      const column = table.addColumn(
        { text },
        {
          // With a type of the project's choosing, the field's own says nothing of the column.
          storage: type?.kind === "member" && !keyed(written, "SchemaType") ? STORAGE.get(type.name) : undefined,
          nullable: keyed(written, "Nullable") !== undefined,
          primaryKey: keys.includes(position),
          hasDefault: (keyed(written, "Default") ?? keyed(written, "Increment")) !== undefined,
          enumValues: values.length > 0 ? values : undefined,
          // The key of an edge may be nullable in ent's table, and still be set by every write.
          isNullIncidental: entity?.fields.has(text) === true ? undefined : true,
          place,
        },
      );
      model.properties.push({ name: text, kind: "column", columns: [column], place });
    }
  }
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const generated = files.filter((path) => path.endsWith("migrate/schema.go"));
  if (generated.length === 0 && files[0] !== undefined)
    mapping.unread("ent's generated `migrate/schema.go` is missing, which `go generate` writes", {
      file: files[0],
      line: 1,
    });
  for (const file of generated.flatMap((path) => project.file(path) ?? []))
    readTables(file, entitiesBeside(project, file.path), mapping);
  for (const { node, file, line } of findCalls(sources, /(?<!_test|enttest\/\w+)\.go$/, "Create", /\.Schema\.Create\(/))
    if (dottedName(node.callee)?.endsWith(".Schema.Create"))
      mapping.selfMigrations.push({ by: "Schema.Create", addsColumns: true, place: { file, line } });
}
