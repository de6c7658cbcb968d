import { lookUp } from "../collections/index.js";
import { didYouMean, errorAt, type Report } from "../findings/index.js";
import { mergeValue } from "../resolve/merge.js";
import { child, entryAt, mapChildren, mapNode, textOf, withChild, type MapNode, type Node } from "../yaml/node.js";
import type { TeamConfig } from "./config.js";
import { fillPathVariables } from "./path-variables.js";
import type { Project } from "./team.js";

function fillPatterns(artifact: Node, paths: Record<string, string>): Node {
  const patterns = child(artifact, "path_patterns");
  if (artifact.kind !== "map" || !patterns) return artifact;
  const filled = mapChildren(patterns, (pattern) => {
    const text = textOf(pattern);
    return pattern.kind === "scalar" && text !== undefined
      ? { ...pattern, value: fillPathVariables(text, paths) }
      : pattern;
  });
  return withChild(artifact, "path_patterns", filled);
}

/** Lays the artifacts of the config's `artifact_binding` file over the DSL's. */
export function applyArtifactRegistry(
  { files, config }: Project,
  root: MapNode,
  settings: TeamConfig,
  report: Report,
): MapNode {
  const artifacts = child(root, "artifacts");
  if (!settings.artifactBinding || artifacts?.kind !== "map") return root;
  const { value, mark } = settings.artifactBinding;
  const { source, mappings } = typeof value === "string" ? { source: value, mappings: undefined } : value;
  const document = files.yaml(files.beside(config.file, source), mark);
  const registry = child(document, "artifacts");
  if (registry?.kind !== "map")
    throw errorAt(document, "config-invalid", "the registry has no `artifacts` map", "Add one.");

  const unused = new Map(registry.entries);
  const entries = new Map(artifacts.entries);
  for (const [id, entry] of artifacts.entries) {
    const at = ["artifacts", id];
    const registeredId = lookUp(mappings, id) ?? id;
    const registered = child(registry, registeredId);
    unused.delete(registeredId);
    if (!registered) {
      const hint = didYouMean(registeredId, registry.entries.keys()) ?? "Add it there, or map it to another id.";
      report({
        rule: "unbound-artifact",
        at,
        message: `${document.source.file} has no artifact \`${registeredId}\``,
        hint,
      });
    }
    for (const key of ["type", "authority"]) {
      const [inDsl, inRegistry] = [entry.node, registered].map((side) => textOf(child(side, key)));
      if (inDsl === undefined || inRegistry === undefined || inDsl === inRegistry) continue;
      const message = `\`${id}\` has the ${key} \`${inDsl}\`, but the registry says \`${inRegistry}\`, which wins`;
      report({
        rule: "type-mismatch",
        at: [...at, key],
        mark: child(entry.node, key),
        message,
        hint: "Make the two agree.",
      });
    }
    const merged = registered ? mergeValue(entry.node, registered, at, report) : entry.node;
    entries.set(id, entryAt(entry, fillPatterns(merged, settings.paths)));
  }
  for (const [id, entry] of unused) {
    const message = `no artifact of the DSL is bound to \`${id}\``;
    report({ rule: "orphan-binding", at: ["artifacts", id], mark: entry, message, hint: "Add one, or map one to it." });
  }
  return withChild(root, "artifacts", mapNode(artifacts, entries));
}
