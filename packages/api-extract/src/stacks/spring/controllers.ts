// Which classes Spring takes for controllers, and which of their methods it cannot be shown here.
import { escapeRegExp } from "@x/core/text";
import { findAnnotation, simpleName, summaryOf, type Ancestor, type Project, type TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { filesWith } from "../call-sites.js";
import { searchClasses } from "../class-search.js";
import { overrideChains, type OverrideChain } from "../method-hierarchy.js";
import { firstMerged, mergedAnnotation } from "./annotations.js";
import { bootVersion } from "./version.js";

export interface Controller {
  declaration: TypeDeclaration;
  /** In the order in which Spring searches for annotations: the class, its interfaces, then its superclass. */
  hierarchy: TypeDeclaration[];
  methods: OverrideChain[];
}

export const MAPPING = /^(Request|Get|Post|Put|Patch|Delete)Mapping$|^(Http|Get|Post|Put|Patch|Delete)Exchange$/;
const CONTROLLER = /^(Rest|RepositoryRest|BasePathAware)?Controller$/;
const COMPONENT =
  /^(Component|Service|Repository|Configuration|SpringBootApplication|Named|(Rest)?Controller(Advice)?)$/;
const SEED = /@(?:[\w.]+\.)?(\w*Controller|(Request|Get|Post|Put|Patch|Delete)Mapping)\b/;
/** Libraries whose classes and interfaces bring no mappings. */
const PLAIN_LIBRARY = /^(java|javax|jakarta|org\.springframework(?!\.samples)|org\.slf4j)\b/;

function searchOrder(project: Project, declaration: TypeDeclaration): Ancestor[] {
  const ancestors = project.ancestors(declaration);
  const ordered = new Set<TypeDeclaration>();
  const add = (type: TypeDeclaration): void => {
    if (ordered.has(type)) return;
    ordered.add(type);
    const bases = type.bases.flatMap((base) => project.resolveType(base, type) ?? []);
    bases.toSorted((a, b) => Number(a.kind !== "interface") - Number(b.kind !== "interface")).forEach(add);
  };
  add(declaration);
  return [...ordered].flatMap((type) => ancestors.find((ancestor) => ancestor.declaration === type) ?? []);
}

function isBean(scan: Scan, files: readonly string[], type: TypeDeclaration): boolean {
  if (mergedAnnotation(scan.project, type, COMPONENT) ?? mergedAnnotation(scan.project, type, CONTROLLER)) return true;
  const configurations = scan.matching(files, /@(Bean|Import)\b/);
  return filesWith(scan, configurations, new RegExp(`\\b${escapeRegExp(type.name)}\\b`)).some((file) => {
    const { names, calls } = summaryOf(file);
    return (
      (names.has("Bean") && calls.has(type.name)) || (file !== type.file && names.has("Import") && names.has(type.name))
    );
  });
}

function isHandler(scan: Scan, type: TypeDeclaration, hierarchy: TypeDeclaration[]): boolean {
  if (firstMerged(scan.project, hierarchy, CONTROLLER)) return true;
  // Before Spring 6, a mapping on the class was enough. The fallback of a Feign client inherits one, and is not meant to serve.
  const isMapped =
    firstMerged(scan.project, hierarchy, MAPPING) &&
    !hierarchy.some((ancestor) => findAnnotation(ancestor, "FeignClient"));
  return isMapped === true && (bootVersion(scan, type.file.path) ?? 2) < 3;
}

export async function findControllers(scan: Scan, files: readonly string[]): Promise<Controller[]> {
  const { project } = scan;
  const passesOn = (type: TypeDeclaration): boolean =>
    type.kind === "annotation" ||
    (mergedAnnotation(project, type, CONTROLLER) ?? mergedAnnotation(project, type, MAPPING)) !== undefined;
  return (await searchClasses(scan, files, SEED, passesOn)).flatMap((declaration) => {
    if (declaration.kind !== "class" && declaration.kind !== "record") return [];
    if (declaration.modifiers.includes("abstract")) return [];
    const ancestors = searchOrder(project, declaration);
    const hierarchy = ancestors.map((ancestor) => ancestor.declaration);
    if (!isHandler(scan, declaration, hierarchy) || !isBean(scan, files, declaration)) return [];
    return [{ declaration, hierarchy, methods: overrideChains(ancestors) }];
  });
}

/** The controller's supertypes that have no source here and may hold mappings, such as interfaces generated from OpenAPI. */
export function unseenSupertypes(project: Project, { hierarchy, methods }: Controller): string[] {
  const overridesUnseen = methods.some(
    (chain) =>
      findAnnotation(chain.at(-1)?.declaration ?? chain[0].declaration, "Override") &&
      !/^(toString|equals|hashCode)$/.test(chain[0].declaration.name) &&
      !firstMerged(
        project,
        chain.map((link) => link.declaration),
        MAPPING,
      ),
  );
  const hasMappings = methods.some((chain) =>
    firstMerged(
      project,
      chain.map((link) => link.declaration),
      MAPPING,
    ),
  );
  return hierarchy.flatMap((type) =>
    type.bases.flatMap((base) => {
      if (base.kind !== "named" || project.resolveType(base, type)) return [];
      const origin = project.resolve(base.name, type, "type");
      if (PLAIN_LIBRARY.test(origin?.kind === "external" ? origin.module : base.name)) return [];
      if (/^(Object|Runnable|Comparable|Cloneable|AutoCloseable)$/.test(base.name)) return [];
      const isSuperclass = type.modifiers.includes("extends") && base === type.bases[0];
      return isSuperclass || overridesUnseen || !hasMappings ? [simpleName(base.name)] : [];
    }),
  );
}
