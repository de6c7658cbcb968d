import {
  findAnnotation,
  findArgument,
  simpleName,
  type Annotation,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";

/** Whether a field or parameter always has a value: it is primitive, or a constraint says so. */
export function isRequired(owner: { annotations: Annotation[] }, ref?: TypeRef): boolean {
  if (ref?.kind === "named" && /^(boolean|byte|char|short|int|long|float|double)$/.test(ref.name)) return true;
  if (findAnnotation(owner, "NotNull", "NotBlank", "NotEmpty", "NonNull", "Nonnull")) return true;
  return owner.annotations.some((annotation) => {
    const [required, mode] = [findArgument(annotation, "required"), findArgument(annotation, "requiredMode")];
    return (
      (required?.kind === "literal" && required.value === true) ||
      (mode !== undefined && "name" in mode && mode.name === "REQUIRED")
    );
  });
}

/** The constraints of Bean Validation that `@Valid` runs. One with `groups` waits for its group, and other libraries have namesakes. */
export function constraintsOf(annotations: Annotation[], { file }: TypeDeclaration): Annotation[] {
  const isValidation = (module: string): boolean => /^(javax|jakarta)\.validation\b/.test(module);
  return annotations.filter((annotation) => {
    const imported = file.imports.find(({ local }) => local === annotation.name);
    const modules = imported
      ? [imported.module]
      : [annotation.name, ...file.imports.flatMap(({ local, module }) => (local ? [] : module))];
    return modules.some(isValidation) && !findArgument(annotation, "groups");
  });
}

export function refusesNull({ name }: Annotation): boolean {
  return /^Not(Null|Blank|Empty)$/.test(simpleName(name));
}
