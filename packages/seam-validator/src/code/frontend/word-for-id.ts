import type { Endpoint } from "@x/api-extract";
import { memoize } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { languageOf } from "@x/syntax";
import { routeName } from "../../api/routes.js";
import { segmentsOf } from "../../api/url.js";
import { splitPlace } from "../../place.js";
import type { Judged } from "../judged.js";
import type { AttemptedRequest } from "./attempts.js";

/** Whether the code in a route's language has a word as a string of its own, as it would to treat `me` as a special id. */
export type KnowsWord = (endpoint: Endpoint, word: string) => boolean;

export function wordFinder(workspace: Workspace, frontendFiles: ReadonlySet<string>): KnowsWord {
  const searchFor = memoize((word: string) => {
    const spells = (text: string = ""): boolean => text.includes(`"${word}"`) || text.includes(`'${word}'`);
    return memoize((language: ReturnType<typeof languageOf>) =>
      workspace
        .list()
        .some((file) => languageOf(file) === language && !frontendFiles.has(file) && spells(workspace.read(file))),
    );
  });
  return ({ sourceFile }, word) => searchFor(word)(languageOf(splitPlace(sourceFile).file));
}

/** When `/orders/mine` is gone, its calls fall into `/orders/{id}`. They do reach a route, so this cannot block. */
export function wordForIdFindings({ forms, place }: AttemptedRequest, knowsWord: KnowsWord): Judged[] {
  return forms.flatMap((form) => {
    const endpoint = form.match.kind === "found" && form.match.takesWordForId ? form.match.endpoints[0] : undefined;
    if (!endpoint) return [];
    const own = segmentsOf(endpoint.path).toReversed();
    const word = segmentsOf(form.path)
      .toReversed()
      .find((segment, index) => /id\}$/i.test(own[index] ?? "") && /^[a-z][a-z_-]+$/i.test(segment));
    if (word === undefined || knowsWord(endpoint, word)) return [];
    return {
      check: "unverifiable",
      subject: routeName(form),
      message: `The frontend calls ${routeName(form)} but that fits only ${routeName(endpoint)}, and the backend never names \`${word}\` as an id.`,
      location: place,
      backendArtifact: endpoint.sourceFile,
      blocks: false,
    };
  });
}
