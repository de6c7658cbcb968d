// With no ORM in the project, the classes in its model folders are the best account of its data.
import { nonNullable, stringOf } from "@x/syntax";
import { option, placeOf } from "../../source/values.js";
import { DecoratedClasses, findUse, typeOf, type Member } from "../../models/decorated-classes.js";
import type { Name } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";

/** Classes that lie among models and hold no data. */
const NOT_DATA =
  /(Service|Repository|Controller|Module|Factory|Mapper|Error|Exception|Handler|UseCase|Guard|Resolver|Component|Dto|DTO)$/;

/** A `@Column` of any library may give the name. */
function columnName({ name, uses }: Member, guess: string): Name {
  const args = findUse(uses, "Column")?.args ?? [];
  return {
    text: args.map((arg) => stringOf(option(arg, "name") ?? option(arg, "field"))).find(Boolean) ?? name,
    guess,
  };
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const classes = new DecoratedClasses(project, /typeorm/);
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    for (const declaration of project.file(path)?.types ?? []) {
      const { name, kind, modifiers, line } = declaration;
      if (kind !== "class" || modifiers.includes("abstract") || name === "" || NOT_DATA.test(name)) continue;
      const { members, gaps } = classes.shapeOf(classes.evaluator.typeValue(declaration));
      if (members.every(({ isMethod }) => isMethod)) continue;
      const place = placeOf(declaration, line);
      const guess = "no ORM says how the class is stored";
      const table = mapping.addTable({ text: name, guess }, place);
      table.isPresumed = true;
      const model = mapping.addModel(name, place, table);
      for (const gap of gaps) mapping.unresolved(model, gap.reason, gap.place);
      for (const member of members) {
        const field = member.owner?.fields.find((candidate) => candidate.name === member.name);
        const nullable =
          field?.optional === true || (member.type !== undefined && nonNullable(member.type) !== member.type);
        const columns =
          field && !member.isMethod
            ? [table.addColumn(columnName(member, guess), { nullable, place: member.place })]
            : undefined;
        model.properties.push({
          name: member.name,
          kind: columns ? "column" : member.isMethod ? "method" : "ignored",
          columns,
          type: typeOf(member),
          place: member.place,
        });
      }
    }
  }
}
