import type { Operation } from "@x/api-extract/facts";
import { hasPlaceholder } from "@x/api-extract/url";

export interface Route {
  endpoint: Operation;
  segments: string[];
}

/** No literal segment has a slash. */
const PARAMETER = "/";

/** Routes by their segments, so that a path is compared only with those that it might fit. */
export class RouteTree {
  private readonly routes: Route[] = [];
  private readonly children = new Map<string, RouteTree>();

  add(route: Route, depth: number = 0): void {
    const segment = route.segments[depth];
    if (segment === undefined) {
      this.routes.push(route);
      return;
    }
    const key = hasPlaceholder(segment) ? PARAMETER : segment.toLowerCase();
    const child = this.children.get(key) ?? new RouteTree();
    this.children.set(key, child);
    child.add(route, depth + 1);
  }

  /** Shorter routes are among them, since a last parameter may take the rest of the path. */
  candidates(segments: readonly string[], depth: number = 0, found: Route[] = []): Route[] {
    for (const route of this.routes) found.push(route);
    const segment = segments[depth];
    if (segment === undefined) return found;
    const next = hasPlaceholder(segment)
      ? this.children.values()
      : [this.children.get(segment.toLowerCase()), this.children.get(PARAMETER)];
    for (const child of next) child?.candidates(segments, depth + 1, found);
    return found;
  }
}
