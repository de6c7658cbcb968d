// Puts the URLs that the walk finds into the route table, each with its full path.
import type { Place } from "@x/core/facts";
import type { Signature, Traits } from "../../routes/signature.js";
import type { Router } from "../../routes/table.js";
import { joinPatterns, type Pattern } from "./path-syntax.js";
import { viewSignature } from "./signature.js";
import type { Site } from "./site.js";
import type { Handler } from "./views.js";

/** A handler whose framework gives it a signature by other rules than a view's. */
export type SignedHandler = Handler & { framework?: string; signature?: () => Signature };

/** What URLs are reported to. */
export interface UrlOutput {
  route(patterns: Pattern[], handlers: SignedHandler[], place: Place): void;
  gap(patterns: Pattern[], reason: string, place: Place): void;
  library(patterns: Pattern[], library: string, place: Place): void;
}

const IGNORES_SLASH: Traits = { trailingSlash: "ignored" };

const templatesOf = (patterns: Pattern[]): string[] => [...new Set(patterns.map(({ template }) => template))];

export class UrlTable implements UrlOutput {
  private readonly served: string[] = [];
  private readonly libraries: { prefix: string; library: string; place: Place }[] = [];

  constructor(
    private readonly site: Site,
    private readonly router: Router,
  ) {}

  /** An output whose patterns follow these prefixes. */
  under(prefixes: Pattern[]): UrlOutput {
    return {
      route: (patterns, handlers, place) => this.route(joinPatterns(prefixes, patterns), handlers, place),
      gap: (patterns, reason, place) => this.gap(joinPatterns(prefixes, patterns), reason, place),
      library: (patterns, library, place) => this.library(joinPatterns(prefixes, patterns), library, place),
    };
  }

  route(patterns: Pattern[], handlers: SignedHandler[], place: Place, urlName?: string): void {
    const { site, router } = this;
    const { table } = site.scan;
    const templates = templatesOf(patterns);
    for (const { template, parameters } of patterns.filter((other) => !templates.includes(`${other.template}/`))) {
      this.served.push(template);
      for (const handler of handlers) {
        const { method, name, framework } = handler;
        const signature = (): Signature => {
          const read = handler.signature?.() ?? viewSignature(site, handler);
          return { ...read, parameters: [...(read.parameters ?? []), ...parameters] };
        };
        const traits =
          templates.includes(template.replace(/\/$/, "")) && template.endsWith("/") ? IGNORES_SLASH : undefined;
        const parent = framework ? Object.assign(table.group(router, [""], place), { framework }) : router;
        table.route(parent, {
          methods: [method],
          paths: [template],
          place,
          handler: name,
          name: urlName,
          traits,
          signature,
        });
      }
    }
  }

  gap(patterns: Pattern[], reason: string, place: Place): void {
    this.site.scan.table.gap(this.router, templatesOf(patterns), reason, place);
  }

  library(patterns: Pattern[], library: string, place: Place): void {
    this.libraries.push(...templatesOf(patterns).map((prefix) => ({ prefix, library, place })));
  }

  /** A library's routes are no cause for a warning, unless they leave every route of the project in doubt. */
  finish(): void {
    for (const { prefix, library, place } of this.libraries) {
      const isShared =
        prefix === "/" || (this.served.length > 0 && this.served.every((path) => path.startsWith(prefix)));
      this.site.scan.table[isShared ? "gap" : "library"](
        this.router,
        [prefix],
        `${library} serves routes of its own there`,
        place,
      );
    }
  }
}
