// One application's settings, gathered from its files in Spring Boot's order of precedence.
import type { Workspace } from "@x/core/files";
import type { Place } from "../../routes/table.js";
import { propertyIn, readPropertyFile, type Properties } from "./property-files.js";

interface Document {
  file: string;
  properties: Properties;
}

export interface Application {
  /** Highest precedence first. */
  documents: Document[];
  /** Those of every profile, when the build or the environment chooses which is active. */
  undecided: Document[];
  /** Settings files that could not be parsed. */
  unreadable: Place[];
}

export const SETTINGS_FILE = /(?:^|\/)(application|bootstrap)(?:-([\w.-]+?))?\.(properties|ya?ml)$/;

const listOf = (text: string | undefined): string[] => text?.split(",").map((item) => item.trim()) ?? [];

function firstValue(documents: Document[], key: string): string | undefined {
  return documents.map(({ properties }) => propertyIn(properties, key)).find((value) => value !== undefined);
}

/** A setting as it is written, placeholders and all. One on which undecided profiles disagree is its own placeholder. */
export function rawSetting({ documents, undecided }: Application, key: string): string | undefined {
  const [value, other] = new Set(undecided.flatMap(({ properties }) => propertyIn(properties, key) ?? []));
  const shared = firstValue(documents, key);
  const isDisputed = other !== undefined || (value !== undefined && shared !== undefined && value !== shared);
  return isDisputed ? `\${${key}}` : (value ?? shared);
}

/** `config/` wins over the folder above it, `application` over `bootstrap`, and `.properties` over YAML. */
function rankOf(path: string): number {
  const [, name, , extension] = SETTINGS_FILE.exec(path) ?? [];
  return (
    (name === "bootstrap" ? 4 : 0) + (/(^|\/)config\/[^/]*$/.test(path) ? 0 : 2) + (extension === "properties" ? 0 : 1)
  );
}

function profilesOf({ properties }: Document): string[] {
  return listOf(propertyIn(properties, "spring.config.activate.on-profile") ?? properties.get("spring.profiles"));
}

/** `resources` are the module's `.properties` and YAML files, and `imported` are those that its main class names. */
export function readApplication(workspace: Workspace, resources: string[], imported: string[]): Application {
  const unreadable: Place[] = [];
  const read = (file: string): Document[] => {
    try {
      return readPropertyFile(file, workspace.read(file) ?? "")
        .toReversed()
        .map((properties) => ({ file, properties }));
    } catch (error) {
      unreadable.push({ file, line: Number(/\((\d+):\d+\)/.exec(String(error))?.[1] ?? 1) });
      return [];
    }
  };
  const standard = resources.filter((path) => SETTINGS_FILE.test(path)).toSorted((a, b) => rankOf(a) - rankOf(b));
  const ofProfile = (profile: string | undefined): Document[] =>
    standard.filter((path) => SETTINGS_FILE.exec(path)?.[2] === profile).flatMap(read);
  const namedIn = (text: string): Document[] =>
    [...text.matchAll(/classpath:\/?([\w./-]+)/g)]
      .flatMap(([, name]) => resources.filter((path) => `/${path}`.endsWith(`/${name}`)))
      .flatMap(read);

  const shared = ofProfile(undefined);
  const base = shared.filter((document) => profilesOf(document).length === 0);
  const listed = (key: string): string[] => listOf(firstValue(base, key)?.replace(/\$\{[^:}]*:([^}]*)\}/g, "$1"));
  const chosen = [...listed("spring.profiles.include"), ...listed("spring.profiles.active")];
  const active = chosen.length > 0 ? chosen : [...listed("spring.profiles.default"), "default"];
  const holds = (condition: string): boolean =>
    condition.startsWith("!") ? !active.includes(condition.slice(1)) : active.includes(condition);

  const documents = [
    ...active.toReversed().flatMap(ofProfile),
    ...namedIn(firstValue(base, "spring.config.import") ?? ""),
    ...shared,
    ...namedIn(imported.join()),
  ].filter((document) => profilesOf(document).length === 0 || profilesOf(document).some(holds));
  const undecided = active.some((name) => /^\$\{|^#.+#$/.test(name))
    ? [
        ...standard.filter((path) => SETTINGS_FILE.exec(path)?.[2]).flatMap(read),
        ...shared.filter((document) => !base.includes(document)),
      ]
    : [];
  return { documents, undecided, unreadable };
}
