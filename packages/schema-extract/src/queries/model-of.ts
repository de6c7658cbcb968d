import { nonNullable, type TypeDeclaration, type TypeRef, type Project, type Context, type Value } from "@x/syntax";
import type { ModelFact } from "../facts/models.js";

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

  /** The model of this name. Of several, the one in the package of `file`, if there is only one there. */
  named(name: string | undefined, file: string): ModelFact | undefined {
    const namesakes = this.models.filter((model) => model.name === name);
    const { workspace } = this.project;
    const local =
      namesakes.length > 1
        ? namesakes.filter(({ place }) => workspace.packageOf(place.file) === workspace.packageOf(file))
        : namesakes;
    return local.length === 1 ? local[0] : undefined;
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
