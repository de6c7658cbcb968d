// Which of a project's servers a frontend's calls can reach.
import type { ApiFacts, Operation } from "@x/api-extract/facts";
import { memoize } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import { Routes } from "../../api/routes.js";
import { isUnder } from "./rewrites.js";

/** These serve routes from the files of a frontend, on the origin of its pages. */
const FILE_ROUTED = /^(next|nuxt|sveltekit|netlify|vercel)/;

export const isFileRouted = ({ framework }: Pick<Operation, "framework">): boolean => FILE_ROUTED.test(framework);

export const portOf = (origin: string): number => Number(/:(\d+)$/.exec(origin)?.[1]);

export interface Reachable {
  /** The package's own routes. */
  home: Routes;
  /** Those of the project's other servers. */
  backends: Routes;
  /** What a path on the page's origin may reach: its own routes, any server that runs by itself, and what its proxies may lead to. */
  fromPage: Routes;
  /** Its own catch-alls and rewrites, which pass requests on. */
  proxies: Gap[];
}

export class Servers {
  readonly all: Routes;
  readonly ports: ReadonlySet<number>;
  /** By the folder of the calling package. */
  readonly from: (folder: string) => Reachable;

  /** `folderOf` gives the package of a file of the backend. */
  constructor(
    { apps, operations, gaps, forwards }: Pick<ApiFacts, "apps" | "operations" | "gaps" | "forwards">,
    folderOf: (file: string) => string,
  ) {
    this.all = new Routes({ operations, gaps });
    this.ports = new Set(apps.flatMap(({ ports }) => ports));
    const fileRouted = new Map(apps.filter(isFileRouted).map(({ id, folder }) => [id, folder]));
    const isStandalone = ({ app }: Operation): boolean => !fileRouted.has(app);
    const standalonePorts = new Set(apps.flatMap((app) => (isFileRouted(app) ? [] : app.ports)));
    const routes = (wanted: (operation: Operation) => boolean, unread: Gap[]): Routes =>
      operations.every(wanted) && unread.length === gaps.length
        ? this.all
        : new Routes({ operations: operations.filter(wanted), gaps: unread });
    this.from = memoize((folder: string) => {
      const isHome = ({ app }: Operation): boolean => fileRouted.get(app) === folder;
      const hasHome = [...fileRouted.values()].includes(folder);
      const hasStandalone = operations.some(isStandalone);
      const homeGaps = hasHome ? gaps.filter(({ place }) => folderOf(place.file) === folder) : [];
      // Where the project has a server behind them, that server's routes say what they lead to.
      const proxies = hasStandalone ? homeGaps.filter(({ kind }) => kind === "proxy") : [];
      const others = gaps.filter((gap) => !proxies.includes(gap));
      // A proxy may lead to another package's file routes, unless it names the port of a server that runs by itself.
      const passedOn = forwards.filter(
        (forward) =>
          forward.folder === folder && forward.origin !== "" && !standalonePorts.has(portOf(forward.origin ?? "")),
      );
      const isBehindProxy = ({ path }: Operation): boolean => passedOn.some(({ prefix }) => isUnder(path, prefix));
      return {
        home: routes(isHome, homeGaps),
        backends: routes((operation) => !isHome(operation), others),
        fromPage:
          hasHome || hasStandalone
            ? routes((operation) => isHome(operation) || isStandalone(operation) || isBehindProxy(operation), others)
            : this.all,
        proxies,
      };
    });
  }
}
