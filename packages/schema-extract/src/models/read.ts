import type { Sources } from "../source/sources.js";
import { Mapping } from "./mapping.js";
import type { Orm } from "./orm.js";

export interface NamedOrm extends Orm {
  name: string;
}

export interface OrmMapping {
  orm: NamedOrm;
  mapping: Mapping;
}

/** Runs each ORM's reader on the files that it claims. */
export async function readModels(
  orms: readonly NamedOrm[],
  sources: Sources,
  code: readonly string[],
): Promise<OrmMapping[]> {
  const found: OrmMapping[] = [];
  for (const orm of orms.toSorted((a, b) => Number(a.isLastResort ?? false) - Number(b.isLastResort ?? false))) {
    if (orm.isLastResort && found.some(({ mapping }) => mapping.models.length > 0)) continue;
    const files = code.filter((file) => sources.isClaimed(file, orm.claims));
    if (files.length === 0) continue;
    await sources.workspace.pause();
    const mapping = new Mapping();
    await (await orm.load()).read({ sources, files, mapping });
    if (mapping.models.length + mapping.diagnostics.length > 0) found.push({ orm, mapping });
  }
  return found;
}
