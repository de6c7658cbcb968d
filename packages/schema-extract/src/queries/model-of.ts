import { nonNullable, type TypeDeclaration, type TypeRef, type Project, type Context, type Value } from "@x/syntax";
import type { ModelFact } from "../facts/models.js";
import { modelSource, type RowSource } from "../facts/queries.js";

/** Finds the models of one ORM by the classes and structs that declare them. */
export class ModelFinder {
  readonly models: ModelFact[];

  constructor(
    private readonly project: Project,
    models: readonly ModelFact[],
    orm: string,
  ) {
    this.models = models.filter((model) => model.orm === orm);
  }

  /** The model of this name. Of several, one in the package of `file`. */
  named(name: string | undefined, file: string): ModelFact | undefined {
    const namesakes = this.models.filter((model) => model.name === name);
    const { workspace } = this.project;
    const local =
      namesakes.length > 1
        ? namesakes.filter(({ place }) => workspace.packageOf(place.file) === workspace.packageOf(file))
        : namesakes;
    return local[0];
  }

  /** For a model that was found by its name. It stands for all of that name in its package, as in a schema for each environment. */
  sourceNamed(model: ModelFact): RowSource {
    const home = this.project.workspace.packageOf(model.place.file);
    const isTwin = (other: ModelFact): boolean =>
      other !== model && other.name === model.name && this.project.workspace.packageOf(other.place.file) === home;
    return this.models.some(isTwin) ? { kind: "model", name: model.name } : modelSource(model);
  }

  /** The model that a value is, is an instance of, or lists. */
  ofValue(value: Value | undefined): ModelFact | undefined {
    if (value?.kind === "type") return this.declaredBy(value.declaration);
    if (value?.kind === "object" && value.instanceOf) return this.declaredBy(value.instanceOf.declaration);
    return value && "type" in value && value.type ? this.ofType(value.type.ref, value.type.context) : undefined;
  }

  ofType(reference: TypeRef, context: Context): ModelFact | undefined {
    const type = nonNullable(reference);
    return type.kind === "array"
      ? this.ofType(type.element, context)
      : this.declaredBy(this.project.resolveType(type, context));
  }

  private declaredBy(declaration: TypeDeclaration | undefined): ModelFact | undefined {
    return this.models.find(({ name, place }) => name === declaration?.name && place.file === declaration.file.path);
  }
}
