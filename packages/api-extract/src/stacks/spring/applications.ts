// Which Spring Boot applications a file runs in.
import { memoizeWeakly } from "@x/core/collections";
import { summaryOf, visit, type SourceFile } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { filesWith, sourcesOf } from "../call-sites.js";
import { SETTINGS_FILE, readApplication, type Application } from "./settings.js";

interface Module {
  /** Its `.properties` and YAML files. */
  resources: string[];
  /** The file of its main class. */
  main?: string;
}

const MAIN_NAMES = ["SpringBootApplication", "SpringApplication", "SpringApplicationBuilder"];

/** The files in `@PropertySource("classpath:shop.properties")`. */
function propertySources(main: SourceFile | undefined): string[] {
  const texts: string[] = [];
  const annotations = (main?.types ?? []).flatMap((type) =>
    type.annotations.filter(({ name }) => /PropertySources?$/.test(name)),
  );
  visit(
    annotations.map(({ expression }) => expression),
    (node) => {
      if (node.kind === "literal") texts.push(String(node.value));
    },
  );
  return texts;
}

/** The folder of the module that holds a source or resource file. */
function homeOf(path: string): string | undefined {
  return /^(.*?)(?:^|\/)src\/main\//.exec(path)?.[1];
}

const hasSettings = ({ resources }: Module): boolean => resources.some((path) => SETTINGS_FILE.test(path));

export class Applications {
  static readonly of: (scan: Scan) => Applications = memoizeWeakly((scan: Scan) => new Applications(scan));
  /** By folder. Files outside any `src/main` count as one module. */
  private readonly modules = new Map<string | undefined, Module>();
  private readonly byHome = new Map<string | undefined, Application[]>();

  private constructor(private readonly scan: Scan) {
    const mains = filesWith(scan, sourcesOf(scan, ".java"), /\bSpring(Boot)?Application/)
      .filter((file) => MAIN_NAMES.some((name) => summaryOf(file).names.has(name)))
      .map(({ path }) => path);
    for (const path of scan.workspace.list()) {
      const isMain = mains.includes(path);
      if (!isMain && !/\.(properties|ya?ml)$/.test(path)) continue;
      const module = this.modules.get(homeOf(path)) ?? { resources: [] };
      if (isMain) module.main = path;
      else module.resources.push(path);
      this.modules.set(homeOf(path), module);
    }
  }

  /** The file's own module if that is an application, and else each application that depends on it. Never empty. */
  running(file: string): Application[] {
    const found = this.byHome.get(homeOf(file)) ?? this.find(file);
    this.byHome.set(homeOf(file), found);
    return found;
  }

  private find(file: string): Application[] {
    const { workspace } = this.scan;
    const home = this.modules.get(homeOf(file)) ?? { resources: [] };
    const build = BuildModules.of(this.scan);
    // A main class with no settings beside it only serves to run a library alone.
    const isApplication = home.main !== undefined && hasSettings(home);
    const others = isApplication ? [] : [...this.modules.values()].filter((module) => module !== home);
    const hosts = others.filter(({ main }) => main && build.dependsOn(main, file));
    return (hosts.length > 0 ? hosts : [home]).map(({ resources, main }) => {
      // The first `application.yml` on the class path hides any other.
      const hasHostSettings = hasSettings({ resources });
      return readApplication(
        workspace,
        hasHostSettings ? resources : [...new Set([...resources, ...home.resources])],
        propertySources(main === undefined ? undefined : this.scan.project.file(main)),
      );
    });
  }
}
