// The `Database` type that `supabase gen types` writes. It shows what was made in the dashboard, with no migration.
import type { Field, SourceFile, TypeRef } from "@x/syntax";
import type { LooseDdl } from "../facts/queries.js";

export const MAY_HOLD_TYPES: RegExp = /\bCompositeTypes\s*:/;

const fieldsOf = (type: TypeRef | undefined): Field[] => (type?.kind === "object" ? type.fields : []);
const inside = (field: Field, key: string): Field[] =>
  fieldsOf(fieldsOf(field.type).find(({ name }) => name === key)?.type);

export function generatedTypesIn({ path, types }: SourceFile): LooseDdl[] {
  const schemas = types
    .filter(({ name }) => name === "Database")
    .flatMap(({ aliased, fields }) => (aliased ? fieldsOf(aliased) : fields));
  const membersOf = (group: string, key: string, creates: LooseDdl["creates"]): LooseDdl[] =>
    schemas
      .flatMap((schema) => inside(schema, group))
      .flatMap((owner) =>
        inside(owner, key).map(({ name, line }) => ({
          creates,
          table: owner.name,
          column: name,
          source: "types",
          place: { file: path, line },
        })),
      );
  return [
    ...membersOf("Tables", "Row", "column"),
    ...membersOf("Views", "Row", "column"),
    ...membersOf("Functions", "Args", "function"),
  ];
}
