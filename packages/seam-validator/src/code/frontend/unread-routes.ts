import { join, posix } from "node:path";
import { extractApi, type ApiInventory, type IncompletePrefix } from "@x/api-extract";
import { relativePath } from "@x/core/files";
import { splitPlace } from "../../place.js";
import { isInside, type Checkout } from "../checkout.js";

const MAY_BE_FILE_ROUTE = /(^|\/)(route|\+server|(pages|server)\/api\/.*)\.[jt]sx?$/;

/** Routes that Next.js, Nuxt or SvelteKit serve from the frontend's files, where the backend's folder does not hold those. */
async function fileRoutes(backend: Checkout, { source, workspace, path }: Checkout): Promise<IncompletePrefix[]> {
  const isRead = (file: string): boolean => workspace === backend.workspace && isInside(file, backend.path);
  const paths = workspace.list([path]).filter((file) => MAY_BE_FILE_ROUTE.test(file) && !isRead(file));
  const { endpoints = [], incomplete = [] } = paths.length > 0 ? await extractApi({ ...source, paths }) : {};
  const reason = "the frontend's framework serves it";
  const served = endpoints
    .filter(({ fallback }) => !fallback)
    .map(({ path: prefix, sourceFile }) => ({ prefix, reason, sourceFile }));
  // A catch-all that takes the whole API passes it on to the backend.
  return [...served, ...incomplete.filter(({ prefix }) => !/^\/(api)?$/.test(prefix))]
    .filter(({ sourceFile }) => paths.includes(splitPlace(sourceFile).file))
    .map((gap) => ({ ...gap, sourceFile: relativePath(backend.workspace.root, join(workspace.root, gap.sourceFile)) }));
}

/** A description that nobody named may be of a part of the API only. */
function foundDescription({ endpoints }: ApiInventory, { workspace, path }: Checkout): IncompletePrefix[] {
  const [first] = endpoints;
  if (!first || workspace.kind(path) === "file" || endpoints.some(({ framework }) => framework !== "openapi"))
    return [];
  const reason =
    "the only endpoints are those of an OpenAPI file, which may be partial; name it as the backend to trust it";
  return [{ prefix: "/", reason, sourceFile: `${splitPlace(first.sourceFile).file}:1` }];
}

/** A git submodule that lies among the routes and is not checked out, as a private edition often is. */
function absentSubmodules({ endpoints }: ApiInventory, { workspace }: Checkout): IncompletePrefix[] {
  return (workspace.read(".gitmodules") ?? "").split("\n").flatMap((line, index) => {
    const folder = /^\s*path\s*=\s*(\S.*)/.exec(line)?.[1]?.trim();
    if (folder === undefined || !folder.includes("/")) return [];
    const isAmongRoutes = endpoints.some(({ sourceFile }) => isInside(sourceFile, posix.dirname(folder)));
    if (!isAmongRoutes || (workspace.kind(folder) === "folder" && workspace.list([folder]).length > 0)) return [];
    return [
      { prefix: "/", reason: `the submodule ${folder} is not checked out`, sourceFile: `.gitmodules:${index + 1}` },
    ];
  });
}

/** Where routes may be served that the extractor cannot know of. Places are relative to the backend's project. */
export async function unreadRoutes(
  api: ApiInventory,
  backend: Checkout,
  frontend: Checkout,
): Promise<IncompletePrefix[]> {
  return [
    ...(await fileRoutes(backend, frontend)),
    ...foundDescription(api, backend),
    ...absentSubmodules(api, backend),
  ];
}
