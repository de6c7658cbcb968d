import { XError } from "@x/core/errors";
import { relativePath, type Workspace } from "@x/core/files";
import { isBundle, languageOf } from "@x/syntax";

export interface Sources {
  /** Every file under the paths. */
  files: string[];
  /** OpenAPI files that were given by name. */
  namedSpecs: string[];
}

const DATA_FILE = /\.(json|ya?ml)$/i;
const OPENAPI_SIGN = /(^|[{,]\s*)["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.\d/m;

/** Create React App's, which only passes a page's requests on to the backend. */
const DEVELOPMENT_PROXY = /(^|\/)src\/setupProxy\.js$/;
const VENDORED_FRAMEWORK = /(^|\/)(libs?|_?vendor|third_party)\/(flask(_\w+)?|fastapi|starlette|werkzeug)\//;

export function isSpecFile(workspace: Workspace, file: string): boolean {
  return DATA_FILE.test(file) && workspace.search([file], OPENAPI_SIGN).length > 0;
}

/** Beside source code, a bundle is a page's script or a built copy, and a framework's own code declares no route. */
function withoutCopies(workspace: Workspace, files: string[], given: readonly string[]): string[] {
  const isCopy = (file: string): boolean =>
    !given.includes(file) &&
    (VENDORED_FRAMEWORK.test(file) || DEVELOPMENT_PROXY.test(file) || isBundle(workspace, file));
  const originals = files.filter((file) => !isCopy(file));
  return originals.some((file) => languageOf(file)) ? originals : files;
}

export function findSources(workspace: Workspace, paths: readonly string[] | undefined): Sources {
  const given = (paths ?? []).map((path) => relativePath(workspace.root, path));
  const files = withoutCopies(workspace, workspace.list(paths), given);
  const isSpec = (file: string): boolean => isSpecFile(workspace, file);
  const named = given.filter((path) => DATA_FILE.test(path) && workspace.kind(path) === "file");
  const hasCode = files.some((file) => languageOf(file));
  // Among source files, as in a list of changed files, a package.json is no mistake.
  const namedSpecs = hasCode || named.some(isSpec) ? named.filter(isSpec) : named;
  return { files, namedSpecs };
}

/** Throws `no-sources` when there is nothing to read. */
export function assertSources(workspace: Workspace, paths: readonly string[] | undefined): void {
  const isNamedData = (path: string): boolean =>
    DATA_FILE.test(path) && workspace.kind(relativePath(workspace.root, path)) === "file";
  const files = workspace.list(paths);
  if (
    files.some((file) => languageOf(file)) ||
    paths?.some(isNamedData) ||
    files.some((file) => isSpecFile(workspace, file))
  )
    return;
  throw new XError("no-sources", `no source code or OpenAPI file was found in ${paths?.join(", ") ?? "the root"}`, {
    hint: "Give the folder of a backend in TypeScript, JavaScript, Java, C#, Go or Python.",
  });
}
