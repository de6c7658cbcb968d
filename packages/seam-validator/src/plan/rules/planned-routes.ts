// Which of the routes that do not exist yet the plan builds.
import { similarity } from "@x/core/suggest";
import { routeName, type Request } from "../../api/routes.js";
import { hasPlaceholder, segmentsOf, VERSION_OR_API } from "@x/api-extract/url";
import type { Doubt } from "../../verdict/mismatch.js";
import type { RequestMention } from "../read/mention.js";
import { shapeOf } from "../read/requests.js";
import type { RouteWork } from "../read/work.js";
import { RoutesByWord, endsAs, isValue } from "./route-ends.js";

export class PlannedRoutes {
  /** Longest path first, so that a full path names what a short one also does. */
  private readonly routes: RequestMention[];
  private readonly byWord: RoutesByWord<RequestMention>;
  /** Where the plan puts a router, or routes whose methods it does not give. */
  private readonly prefixes: string[];
  private readonly isStated: boolean;

  constructor(
    missing: readonly RequestMention[],
    all: readonly RequestMention[],
    private readonly work: RouteWork,
  ) {
    const creates = ({ intent }: RequestMention): boolean => intent === "creates";
    this.isStated = work.isStated || all.some((mention) => creates(mention) && mention.method !== undefined);
    // With a `seams` fence that lists what is created, prose is not taken to build more.
    const isListed = all.some((mention) => creates(mention) && mention.grade === "exact");
    const declares = (mention: RequestMention): boolean =>
      creates(mention) || (this.isStated && !isListed && mention.intent === "describes");
    const distinct = new Map(
      missing
        .filter((mention) => declares(mention) && !mention.isPrefix)
        .map((mention) => [routeName(mention), mention]),
    );
    // A short path may be the end of a route that exists, and of a new one too.
    for (const mention of all)
      if (creates(mention) && mention.method !== undefined) distinct.set(routeName(mention), mention);
    this.routes = [...distinct.values()].sort((a, b) => b.path.length - a.path.length);
    this.byWord = new RoutesByWord(this.routes);
    this.prefixes = [
      ...new Set(
        all
          .filter((mention) => mention.method === undefined && (creates(mention) || mention.isPrefix))
          .map(({ path }) => shapeOf(path)),
      ),
    ];
  }

  /** The route of the plan's that a request reaches. */
  find(request: RequestMention): Request | undefined {
    const near = this.byWord.near(request);
    if (request.grade === "exact")
      return request.intent === "creates" ? request : near.find((route) => endsAs(route, request));
    const whole = near.find((route) => endsAs(route, request));
    if (whole) return whole.method === undefined ? request : whole;
    // The plan's code shows only a route's end, `router.post("/:id/claim")`, or its root, `router.get("/")`.
    const isMounted = (route: Request): boolean => {
      const mount = segmentsOf(request.path).slice(0, segmentsOf(request.path).length - segmentsOf(route.path).length);
      const end = { ...request, path: `/${segmentsOf(request.path).slice(mount.length).join("/")}` };
      const isSame = route.path === "/" ? [route.method, undefined].includes(request.method) : endsAs(route, end);
      return (
        isSame &&
        (!segmentsOf(route.path).every(hasPlaceholder) ||
          this.prefixes.some((prefix) => prefix.endsWith(shapeOf(mount.join("/")))))
      );
    };
    // A file router takes the path from the file: `app/api/claims/[id]/route.ts`.
    const isFileRoute = (file: string): boolean => {
      const path = file
        .slice(0, file.lastIndexOf("."))
        .split("/")
        .filter((part) => !part.startsWith("(") && !["route", "index", "+server"].includes(part));
      return request.path.includes("/", 1) && endsAs({ path: path.join("/") }, request);
    };
    const isRouter =
      request.method === undefined && near.some(({ path }) => shapeOf(path).startsWith(`${shapeOf(request.path)}/`));
    return isRouter ||
      near.some(isMounted) ||
      this.work.newFiles.some(isFileRoute) ||
      (request.method === undefined && this.prefixes.includes(shapeOf(request.path)))
      ? request
      : undefined;
  }

  /** A call that contradicts the routes that the plan spells out blocks. Where it spells out none, it may mean to build this one. */
  doubtsAbout(request: RequestMention): Doubt[] {
    const isSpeltOut = this.routes.some(({ method }) => method !== undefined);
    const mayBuild = isSpeltOut
      ? request.intent !== "uses" && this.nearest(request) === undefined
      : this.isStated || (this.work.isPossible && request.intent !== "uses");
    const isBelow =
      !isSpeltOut &&
      this.work.isPossible &&
      this.prefixes.some(
        (prefix) =>
          !VERSION_OR_API.test(segmentsOf(prefix).at(-1) ?? "api") && shapeOf(request.path).startsWith(prefix),
      );
    // A section to itself is how a design specifies a route.
    const isSpecified = request.item.kind === "heading" && request.intent === "describes";
    return request.grade !== "exact" && !request.isSaidToExist && (isSpecified || mayBuild || isBelow)
      ? [{ id: "may-be-planned", reason: "the plan may mean to build it" }]
      : [];
  }

  /** The planned route that a request misspells, or calls with another method. */
  nearest(request: RequestMention): Request | undefined {
    const last = (path: string): string => segmentsOf(path).at(-1) ?? "";
    const near = this.routes.find(
      ({ method, path }) =>
        method === request.method &&
        last(path) !== last(request.path) &&
        !isValue(last(path)) &&
        similarity(last(path), last(request.path)) > 0.75,
    );
    return (
      near ??
      (request.intent === "uses"
        ? this.byWord.near(request).find(({ path }) => shapeOf(path) === shapeOf(request.path))
        : undefined)
    );
  }
}
