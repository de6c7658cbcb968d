import { isError, oncePerFault, type Finding } from "../findings/index.js";
import { SECTIONS, createCatalog, type Catalog } from "../model/catalog.js";
import type { Dsl } from "../model/dsl.js";
import type { Team } from "../project/team.js";
import { checkHandoffSchemas } from "./handoff-schemas.js";
import { checkPermissions } from "./permissions.js";
import { brokenReferences, type BrokenReference } from "./references.js";

/** The catalog without the entities that have a fault of their own, from which others would only follow. */
function soundPart({ catalog, findings }: Team): Catalog {
  const broken = new Set(findings.filter(isError).map(({ at }) => at.slice(0, 2).join("\0")));
  if (broken.size === 0) return catalog;
  const sections = SECTIONS.map((section) => {
    const kept = [...catalog[section]].filter(([id]) => !broken.has(`${section}\0${id}`));
    return [section, Object.fromEntries<unknown>(kept)] as const;
  });
  return createCatalog({ ...catalog.dsl, ...(Object.fromEntries(sections) as Partial<Dsl>) });
}

/** Whether an unknown id is only the echo of a schema error: in the field itself, or in the section that it names. */
function echoFilter({ findings, root }: Team): (reference: BrokenReference) => boolean {
  const errors = findings.filter(isError);
  const broken = new Set(errors.map(({ at }) => at.join("\0")));
  const hasStraySection = errors.some(({ rule, at }) => rule === "unknown-property" && at.length === 1);
  return ({ id, at, kind }) => {
    // A missing or mistyped id is read as an empty one, and an unknown variable stays as it was written.
    const isStandIn = errors.length > 0 && (id === "" || id.includes("${vars."));
    if (isStandIn || at.some((_, index) => broken.has(at.slice(0, index + 1).join("\0")))) return true;
    if (kind === "order") return errors.some((error) => error.at[0] === "system");
    return broken.has(kind) || (hasStraySection && !root.entries.has(kind));
  };
}

/** What `validate` finds beyond the schema. It goes on past schema errors, so that one fault does not hide another. */
export async function checkReferences(team: Team): Promise<Finding[]> {
  const sound = soundPart(team);
  const isEcho = echoFilter(team);
  return oncePerFault([
    ...brokenReferences(team.catalog).filter((reference) => !isEcho(reference)),
    ...checkPermissions(sound),
    ...(await checkHandoffSchemas(sound, team.root, team.schemas)),
  ]);
}
