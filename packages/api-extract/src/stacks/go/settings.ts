// The defaults of a settings struct: in its tags, or in the YAML file that the project ships to fill it.
import { constant, nonNullable, type Field, type TypeDeclaration, type Value } from "@x/syntax";
import { FAILSAFE_SCHEMA, YAMLException, load } from "js-yaml";
import { tagParts } from "../../dto/go/tags.js";
import type { Scan } from "../../scan.js";

type Section = Record<string, unknown>;

const CONFIG_FILE = /(^|\/)(conf(ig)?s?\/[^/]+|(config|settings)[^/]*)\.ya?ml$/;
const DEFAULT_TAGS = ["default", "env-default", "envDefault"];
const KEY_TAGS = ["mapstructure", "yaml", "koanf"];

function firstTag(field: Field, tags: string[]): string | undefined {
  return tags.map((tag) => tagParts(field, tag)?.[0]).find((part) => part !== undefined);
}

/** Every mapping in a YAML text, at any depth. A file that is not valid YAML, such as a template, has none. */
function sectionsIn(text: string): Section[] {
  const isSection = (node: unknown): node is Section => typeof node === "object" && node !== null;
  try {
    const sections = new Set([load(text, { schema: FAILSAFE_SCHEMA, json: true })].filter(isSection));
    for (const section of sections) for (const child of Object.values(section).filter(isSection)) sections.add(child);
    return [...sections];
  } catch (error) {
    if (error instanceof YAMLException) return [];
    throw error;
  }
}

export class Settings {
  private sections: Section[] | undefined;

  constructor(private readonly scan: Scan) {}

  /** The value, with a default for each field of a settings struct in it. */
  withDefaults(value: Value): Value {
    if (value.kind === "choice") return { ...value, options: value.options.map((option) => this.withDefaults(option)) };
    if (value.kind === "text")
      return {
        ...value,
        parts: value.parts.map((part) => (typeof part === "string" ? part : this.withDefaults(part))),
      };
    if (value.kind !== "opaque" || value.fallback || value.call) return value;
    const struct = this.structOf(value.parent);
    const field = struct?.fields.find(({ name }) => name === value.name);
    const text = struct && field && (this.shipped(struct, field) ?? firstTag(field, DEFAULT_TAGS));
    return text === undefined ? value : { ...value, fallback: constant(text) };
  }

  private structOf(value: Value | undefined): TypeDeclaration | undefined {
    if (value?.kind === "object") return value.instanceOf?.declaration;
    const type = value?.kind === "opaque" ? value.type : undefined;
    return type && this.scan.project.resolveType(nonNullable(type.ref), type.context);
  }

  /** What every section for this struct gives the field. A section is the struct's when it has most of its keys. */
  private shipped({ fields }: TypeDeclaration, field: Field): string | undefined {
    const key = firstTag(field, KEY_TAGS);
    if (!key) return undefined;
    const { workspace } = this.scan;
    this.sections ??= workspace
      .list()
      .flatMap((path) => (CONFIG_FILE.test(path) ? sectionsIn(workspace.read(path) ?? "") : []));
    const keys = fields.flatMap((sibling) => firstTag(sibling, KEY_TAGS) ?? []);
    const fits = (section: Section): boolean =>
      keys.filter((name) => Object.hasOwn(section, name)).length > Math.max(1, keys.length / 2);
    const given = this.sections.filter((section) => Object.hasOwn(section, key) && fits(section));
    const [text, ...others] = new Set(given.map((section) => section[key] ?? ""));
    // `${NAME}` and `{{ .Name }}` are filled in when it is deployed.
    return typeof text === "string" && others.length === 0 && !/[${]/.test(text) ? text : undefined;
  }
}
