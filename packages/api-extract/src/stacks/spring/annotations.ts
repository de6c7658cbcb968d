// Spring's merged annotations: one that is composed from another counts as that other, with its attributes overridden.
import { findAnnotation, findArgument, simpleName } from "@x/syntax";
import type { Annotation, Context, Expression, FunctionDeclaration, Project, TypeDeclaration } from "@x/syntax";

export interface MergedAnnotation {
  /** The simple name of the library's annotation. */
  name: string;
  attributes: Map<string, { value: Expression; context: Context }>;
  /** Of the annotation as it is written on the class or method. */
  line: number;
}

/** These are aliases of each other in every annotation that is read. */
const canonical = (attribute: string): string => (attribute === "path" || attribute === "url" ? "value" : attribute);

export function annotationType(project: Project, { name }: Annotation, context: Context): TypeDeclaration | undefined {
  return project.resolveType({ kind: "named", name, args: [] }, context);
}

function attributesOf({ args }: Annotation, context: Context): MergedAnnotation["attributes"] {
  return new Map(args.map(({ name = "value", value }) => [canonical(name), { value, context }]));
}

/** Gives `merged` the values of the attributes of the composed annotation `type` that override its own. */
function override(
  merged: MergedAnnotation,
  type: TypeDeclaration,
  given: MergedAnnotation["attributes"],
): MergedAnnotation {
  const attributes = new Map(merged.attributes);
  const overrides = type.fields.flatMap((field) => {
    const alias = findAnnotation(field, "AliasFor");
    const target = findArgument(alias, "attribute", "value", 0);
    // Without `@AliasFor`, any attribute but `value` overrides its namesake.
    if (!alias && field.name === "value") return [];
    const written = given.get(canonical(field.name));
    const value = written ?? (field.value && { value: field.value, context: type });
    const name = canonical(target?.kind === "literal" ? String(target.value) : field.name);
    return value ? [{ name, value, isGiven: written !== undefined }] : [];
  });
  for (const { name, value } of overrides.toSorted((a, b) => Number(a.isGiven) - Number(b.isGiven)))
    attributes.set(name, value);
  return { ...merged, attributes };
}

/** The first of the named annotations on a declaration, written there or composed. */
export function mergedAnnotation(
  project: Project,
  owner: TypeDeclaration | FunctionDeclaration,
  names: RegExp,
  seen: readonly unknown[] = [],
): MergedAnnotation | undefined {
  const direct = owner.annotations.find(({ name }) => names.test(simpleName(name)));
  if (direct) return { name: simpleName(direct.name), attributes: attributesOf(direct, owner), line: direct.line };
  for (const annotation of owner.annotations) {
    const type = annotationType(project, annotation, owner);
    const meta = type && !seen.includes(type) ? mergedAnnotation(project, type, names, [...seen, type]) : undefined;
    if (type && meta) return { ...override(meta, type, attributesOf(annotation, owner)), line: annotation.line };
  }
  return undefined;
}

/** The same, from the first of several declarations that has one. */
export function firstMerged(
  project: Project,
  owners: readonly (TypeDeclaration | FunctionDeclaration)[],
  names: RegExp,
): MergedAnnotation | undefined {
  for (const owner of owners) {
    const found = mergedAnnotation(project, owner, names);
    if (found) return found;
  }
  return undefined;
}
