import { XError } from "@x/core/errors";
import { relativePath, resolveInside, type Workspace } from "@x/core/files";

export interface Artifacts {
  /** Every file of those that exist. */
  files: Set<string>;
  /** Those that do not, with the reason. */
  missing: { artifact: string; reason: string }[];
  /** Those to read although a walk of the project would pass them over, as it does what git ignores. */
  unlisted: string[];
}

const TEST_PATH =
  /(^|\/)(tests?|__tests__|e2e|testdata)\/|[._-](test|spec)s?\.\w+$|Tests?\.(java|cs)$|(^|\/)test_[^/]*$/;

export function findArtifacts(workspace: Workspace, artifacts: readonly string[]): Artifacts {
  const found: Artifacts = { files: new Set(), missing: [], unlisted: [] };
  for (const artifact of artifacts) {
    // Agents on Windows write backslashes, and some add the line that they mean.
    const spellings = [
      artifact,
      artifact
        .trim()
        .replaceAll("\\", "/")
        .replace(/:\d+(-\d+)?$/, ""),
    ].map((spelling) => relativePath(workspace.root, spelling));
    const path = spellings.find((spelling) => workspace.kind(spelling));
    try {
      resolveInside(workspace.root, path ?? spellings[1] ?? artifact);
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      found.missing.push({ artifact, reason: error.reason });
      continue;
    }
    if (path === undefined) found.missing.push({ artifact, reason: "does not exist" });
    else for (const file of workspace.list([path])) found.files.add(file);
  }
  const listed = new Set(workspace.list());
  // A test's own little app or schema is no part of the product, even when the agent wrote it.
  found.unlisted = [...found.files].filter((file) => !listed.has(file) && !TEST_PATH.test(file));
  return found;
}
