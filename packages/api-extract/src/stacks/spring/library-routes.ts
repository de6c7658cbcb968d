// Spring serves these by configuration, with no controller to read.
import { positionFinder } from "@x/core/text";
import type { Place, Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { settingOf } from "./placeholders.js";
import type { Application } from "./settings.js";

interface LibraryRoutes {
  library: string;
  files: RegExp;
  sign: RegExp;
  /** `written` is the sign's group. */
  paths: (written: string, setting: (key: string) => string | undefined) => string[];
}

const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/;
const JAVA_FILE = /\.java$/;
const SECURITY = "Spring Security";

const LIBRARIES: LibraryRoutes[] = [
  {
    library: "Spring Boot Actuator",
    // It may come with a parent or another starter, and then only its settings show it.
    files: new RegExp(`${BUILD_FILE.source}|(^|/)application[\\w-]*\\.(properties|ya?ml)$`),
    sign: /spring-boot-starter-actuator|\bendpoints(?:\.|:\s+)web(?:\.|:\s+)base-path/g,
    paths(_, setting) {
      const base = setting("management.endpoints.web.base-path") ?? "/actuator";
      return /\w/.test(base) ? [base] : ["/health", "/info", "/metrics", "/prometheus"];
    },
  },
  {
    library: "springdoc",
    files: BUILD_FILE,
    sign: /springdoc-openapi/g,
    paths: (_, setting) => [setting("springdoc.api-docs.path") ?? "/v3/api-docs", "/swagger-ui"],
  },
  { library: SECURITY, files: JAVA_FILE, sign: /\.formLogin\(/g, paths: () => ["/login", "/logout"] },
  {
    library: SECURITY,
    files: JAVA_FILE,
    sign: /\.logout\((?=\)\s*\.|\w+ ->|[\w.]*withDefaults)(?![^;]*logoutUrl)/g,
    paths: () => ["/logout"],
  },
  { library: SECURITY, files: JAVA_FILE, sign: /\.oauth2Login\(/g, paths: () => ["/oauth2", "/logout"] },
  {
    library: SECURITY,
    files: JAVA_FILE,
    sign: /\b(?:loginProcessingUrl|logoutUrl|setFilterProcessesUrl|super\(\s*new AntPathRequestMatcher)\(\s*"(\/[\w/-]+)"/g,
    paths: (written) => [written],
  },
];

/** An application's router at its context path, and a file that runs in it. */
export interface ApplicationRoot {
  router: Router;
  file: string;
}

export function markLibraryRoutes(scan: Scan, roots: ReadonlyMap<Application, ApplicationRoot>): void {
  const { workspace, table } = scan;
  for (const { library, files, sign, paths } of roots.size > 0 ? LIBRARIES : []) {
    for (const file of workspace.list().filter((path) => files.test(path))) {
      const text = workspace.read(file) ?? "";
      for (const { 1: written = "", index } of text.matchAll(sign)) {
        const place: Place = { file, line: positionFinder(text)(index).line };
        for (const [application, root] of roots) {
          const modules = BuildModules.of(scan);
          const isParent = modules.around(root.file).some((own) => own === modules.around(file)[0]);
          if (!isParent && !modules.runTogether(file, root.file)) continue;
          const served = paths(written, (key) => settingOf(scan, application, key));
          table.library(root.router, served, `${library} serves it`, place);
        }
      }
    }
  }
}
