// What an application's version, advice and filters do to all of its routes.
import { summaryOf, type TypeDeclaration } from "@x/syntax";
import type { Traits } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { callSites, sourcesOf, subtypesOf } from "../call-sites.js";
import { mapperOf } from "./json/mapper.js";
import { bootVersion } from "./version.js";

const REWRITES_RESPONSES =
  "ResponseBodyAdvice|HttpServletResponseWrapper|ResponseBodyResultHandler|HandlerMethodReturnValueHandler";
const REWRITES_REQUESTS = "RequestBodyAdvice(Adapter)?|(Extended)?ServletRequestDataBinder";
const MATCHES_SLASH = "setUseTrailingSlashMatch|setMatchOptionalTrailingSeparator|trailingSlashHandler";

/** A filter that tests a path for `/` at its end may redirect it, or take it off. */
function looksAtSlash({ methods }: TypeDeclaration): boolean {
  return methods.map(summaryOf).some(({ calls, strings }) => calls.has("endsWith") && strings.has("/"));
}

/** Returns the traits of the application that a file runs in. */
export function readTraits(scan: Scan): (file: string) => Traits {
  const sources = sourcesOf(scan, ".java");
  const filesOf = (types: TypeDeclaration[]): string[] => types.map(({ file }) => file.path);
  const responses = filesOf(subtypesOf(scan, sources, REWRITES_RESPONSES));
  const requests = filesOf(subtypesOf(scan, sources, REWRITES_REQUESTS));
  const slashes = [
    ...callSites(scan, sources, MATCHES_SLASH).map(({ place }) => place.file),
    ...filesOf(subtypesOf(scan, scan.matching(sources, /endsWith/), "\\w*Filter(Bean)?").filter(looksAtSlash)),
  ];
  const anyCase = callSites(scan, sources, "setCaseSensitive|setUseCaseSensitiveMatch").map(({ place }) => place.file);
  return (file) => {
    const isIn = (others: string[]): boolean => others.some((other) => BuildModules.of(scan).runTogether(other, file));
    return {
      // Before Spring Boot 3, `/pets/` reached `/pets`.
      trailingSlash: (bootVersion(scan, file) ?? 0) >= 3 && !isIn(slashes) ? "counts" : "ignored",
      pathsIgnoreCase: isIn(anyCase),
      rewritesResponses: isIn(responses) || mapperOf(scan, file).mayHave("WRAP_ROOT_VALUE"),
      rewritesRequests: isIn(requests),
    };
  };
}
