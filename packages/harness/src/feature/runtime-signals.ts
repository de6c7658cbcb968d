import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { listOf } from "@x/core/text";
import { archiveFolder, exists } from "../store/feature.js";
import { readIfPresent } from "../store/json-file.js";
import type { FeatureState } from "./load.js";

export type RuntimeSignalName = "prototype-manifest" | "prototype-reference" | "migrations" | "manifest" | "declared";

/** A sign that the feature has a part which only running it can prove. */
export interface RuntimeSignal {
  name: RuntimeSignalName;
  evidence: string;
  /** False when only git shows it, so that it may be another feature's work. */
  attributed: boolean;
}

type Sources = Pick<FeatureState, "feature" | "progress" | "changes">;

const MIGRATION_PATH =
  /(^|[/\\])(migrations?|migrate|prisma)([/\\]|$)|\.prisma$|(^|[/\\])(alembic[/\\]versions|db[/\\]changelog)[/\\]|(^|[/\\])(schema|drizzle[/\\][^/\\]+)\.sql$/i;

/** Steps are free text or objects, so paths are picked out of them. */
function pathsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(pathsIn);
  if (typeof value !== "string") return [];
  return /\s/.test(value) ? value.split(/[\s,;:()`"']+/).filter((word) => /[/\\]|\.prisma$/i.test(word)) : [value];
}

function migrations({ progress, changes }: Sources): RuntimeSignal[] {
  const isMigration = (path: string): boolean => MIGRATION_PATH.test(path);
  const recorded = pathsIn([progress.completed_steps, progress.changed_files, progress.touched_files]).filter(
    isMigration,
  );
  const paths = recorded.length > 0 ? recorded : (changes.files ?? []).filter(isMigration);
  return paths.length > 0 ? [{ name: "migrations", evidence: listOf(paths, 3), attributed: recorded.length > 0 }] : [];
}

function declaresServer(root: string): boolean {
  try {
    const manifest = parseJson(readIfPresent(root, "manifest.json") ?? "{}", "manifest.json", { lenient: true });
    if (!isRecord(manifest)) return false;
    const isDeclared = (value: unknown): boolean => Boolean(value) && JSON.stringify(value).length > "[]".length;
    const { has_api, server, process: declaredProcess, processes, runtime } = manifest;
    return has_api === true || [server, declaredProcess, processes, runtime].some(isDeclared);
  } catch (error) {
    // Many tools have a manifest.json too, and it is not ours to refuse.
    if (error instanceof XError) return false;
    throw error;
  }
}

/** `requirements` is a document that the caller named, beside those at aioson's usual places. */
export function runtimeSignals(sources: Sources, requirements?: { file: string; text: string }): RuntimeSignal[] {
  const { feature, progress } = sources;
  const { root, slug } = feature;
  const signal = (name: RuntimeSignalName, evidence: string | false | undefined): RuntimeSignal[] =>
    evidence ? [{ name, evidence, attributed: true }] : [];

  const prototype = [`.aioson/briefings/${slug}`, `${archiveFolder(slug)}/briefings`]
    .map((folder) => `${folder}/prototype-manifest.md`)
    .find((file) => exists(feature, file));
  const documents = [".aioson/context", archiveFolder(slug)]
    .flatMap((folder) => [`${folder}/prd-${slug}.md`, `${folder}/requirements-${slug}.md`])
    .map((file) => ({ file, text: readIfPresent(root, file) ?? "" }))
    .concat(requirements ?? []);
  const reference = documents.find(({ text }) => /^##[ \t]+Prototype reference[ \t#]*$/im.test(text));
  return [
    ...signal("prototype-manifest", prototype),
    ...signal("prototype-reference", reference?.file),
    ...migrations(sources),
    ...signal("manifest", declaresServer(root) && "manifest.json"),
    ...signal("declared", progress.x_harness?.runtime && feature.progressFile),
  ];
}

export function describeSignals(signals: readonly RuntimeSignal[]): string {
  return signals.map(({ name, evidence }) => `${name}: ${evidence}`).join("; ");
}
