// Where routes may be served that the extractor cannot know of.
import { posix } from "node:path";
import type { ApiFacts, Operation } from "@x/api-extract/facts";
import type { Gap } from "@x/core/facts";
import { isInside, type Checkout } from "../checkout.js";

const ANY_ROUTE = { kind: "routes-unread", scope: { of: "routes", prefix: "/" } } as const;

/** A description that nobody named may be of a part of the API only. */
function foundDescription({ operations }: ApiFacts, { workspace, path }: Checkout): Gap[] {
  const [first] = operations;
  if (!first || workspace.kind(path) === "file" || operations.some(({ framework }) => framework !== "openapi"))
    return [];
  const reason = "the only endpoints are those of an OpenAPI file, which may be partial";
  return [
    { ...ANY_ROUTE, reason, place: { ...first.place, line: 1 }, hint: "Name the file with --backend to trust it." },
  ];
}

/** A git submodule that lies among the routes and is not checked out, as a private edition often is. */
function absentSubmodules({ operations }: ApiFacts, { workspace }: Checkout): Gap[] {
  return (workspace.read(".gitmodules") ?? "").split("\n").flatMap((line, index) => {
    const folder = /^\s*path\s*=\s*(\S.*)/.exec(line)?.[1]?.trim();
    if (folder === undefined || !folder.includes("/")) return [];
    const isAmongRoutes = operations.some(({ place }) => isInside(place.file, posix.dirname(folder)));
    if (!isAmongRoutes || (workspace.kind(folder) === "folder" && workspace.list([folder]).length > 0)) return [];
    const place = { file: ".gitmodules", line: index + 1 };
    return [
      {
        ...ANY_ROUTE,
        reason: `the submodule ${folder} is not checked out`,
        place,
        hint: "Run `git submodule update --init`.",
      },
    ];
  });
}

/** The facts with those gaps. The types of a description that nobody named may be stale, so they are left out. */
export function withUnreadRoutes(api: ApiFacts, backend: Checkout): ApiFacts {
  const description = foundDescription(api, backend);
  const untyped = (operation: Operation): Operation => ({
    ...operation,
    request: { kind: "unknown" },
    response: { kind: "unknown" },
    parameters: operation.parameters.filter((parameter) => parameter.in === "path"),
    binding: {},
  });
  return {
    ...api,
    operations: description.length > 0 ? api.operations.map(untyped) : api.operations,
    gaps: [...api.gaps, ...description, ...absentSubmodules(api, backend)],
  };
}
