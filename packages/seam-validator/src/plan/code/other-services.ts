// The paths that the project's own code calls on other services. A plan names those without their host.
import { readCalls } from "@x/api-extract/facts";
import { segmentsOf, VERSION_OR_API } from "@x/api-extract/url";
import { unique } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { languageOf } from "@x/syntax";

/** A path up to its first word: `/api/v0/labels` of `/api/v0/labels/7/print`. */
export function headOf(path: string): string {
  const segments = segmentsOf(path);
  return `/${segments.slice(0, segments.findIndex((segment) => !VERSION_OR_API.test(segment)) + 1).join("/")}`;
}

/** Where a script calls another host, or the backend calls an unknown one, by the head of the path. `routeFiles` show where the backend is. */
export async function readOtherServices(
  workspace: Workspace,
  paths: readonly string[],
  routeFiles: readonly string[],
): Promise<Map<string, Place>> {
  const heads = unique(paths.map(headOf)).filter((head) => head !== "/");
  if (heads.length === 0) return new Map();
  const scripts = workspace.list().filter((file) => languageOf(file) === "typescript" && !workspace.isAside(file));
  const { calls } = await readCalls(
    workspace,
    workspace.search(scripts, new RegExp(heads.map(escapeRegExp).join("|"))),
  );
  const topOf = (file: string): string => file.slice(0, file.indexOf("/") + 1);
  const backend = new Set(routeFiles.map(topOf));
  return new Map(
    calls.flatMap(({ targets, from, place }) =>
      targets
        .filter(
          ({ host }) =>
            host === "foreign" || (host === "unknown" && (from === "server" || backend.has(topOf(place.file)))),
        )
        .map(({ path }) => [headOf(path), place] as const),
    ),
  );
}
