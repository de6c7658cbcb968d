// Hibernate's settings, wherever a project gives them: in properties, YAML, `persistence.xml` or Java.
import type { Place } from "@x/core/facts";
import { dottedName, typeText, visit, type Expression, type SourceFile } from "@x/syntax";
import { SaxesParser } from "saxes";
import type { SelfMigration } from "../../facts/models.js";
import { atDefaults, readSettings, relaxed } from "../../source/properties.js";
import type { Sources } from "../../source/sources.js";

interface HibernateSetting extends Place {
  /** In lower case, without dashes and underscores. */
  key: string;
  value: string;
}

/** `<property name="key" value="value"/>`, or with the value as its text. */
function settingsInXml(file: string, text: string): HibernateSetting[] {
  const parser = new SaxesParser();
  const settings: HibernateSetting[] = [];
  parser.on("error", () => undefined);
  parser.on("opentag", ({ attributes: { name = "", value = "" } }) =>
    settings.push({ key: name, value, file, line: parser.line }),
  );
  parser.on("text", (content) => {
    const open = settings.at(-1);
    if (open) open.value ||= content.trim();
  });
  parser.write(text).close();
  return settings;
}

/** A string, a constant's name, or the class in `new X()` and `X.class.getName()`. */
function wordOf(expression: Expression): string {
  if (expression.kind === "literal") return String(expression.value);
  if (expression.kind === "type") return typeText(expression.type);
  if (expression.kind === "new" && expression.type) return typeText(expression.type);
  if (expression.kind === "call" && expression.callee.kind === "member") return wordOf(expression.callee.object);
  return dottedName(expression) ?? "";
}

/** `put(key, value)`, `setKey(value)`, and a method named for the key that returns the value. */
function settingsInJava(source: SourceFile): HibernateSetting[] {
  const settings: HibernateSetting[] = [];
  const add = (key: string, value: Expression, line: number): void =>
    void settings.push({ key, value: wordOf(value), file: source.path, line });
  visit(source.body, (node) => {
    const [first, second] = node.kind === "call" ? node.args : [];
    if (node.kind !== "call" || !first || !("name" in node.callee)) return;
    add(second ? wordOf(first.value) : node.callee.name, (second ?? first).value, node.line);
  });
  for (const { returnType, body = [], line } of source.types.flatMap(({ methods }) => methods)) {
    const last = body.at(-1);
    if (returnType && last?.kind === "return" && last.value) add(typeText(returnType), last.value, line);
  }
  return settings;
}

/** The settings whose key has `sign` in it. */
export function hibernateSettings(sources: Sources, sign: RegExp): HibernateSetting[] {
  return [
    ...sources
      .search(/\.(properties|ya?ml)$/, sign)
      .flatMap(({ file, text }) => readSettings(file, text).map(({ key, value, place }) => ({ key, value, ...place }))),
    ...sources
      .search(/(persistence|hibernate\.cfg)\.xml$/, sign)
      .flatMap(({ file, text }) => settingsInXml(file, text)),
    ...[...sources.scan(/\.java$/, sign)].flatMap(settingsInJava),
  ]
    .filter(({ key }) => sign.test(key))
    .map((setting) => ({ ...setting, key: relaxed(setting.key), value: atDefaults(setting.value) }));
}

/** Where Hibernate is set to make the tables, unless the setting is for one profile or production's turns it off. */
export function selfMigrations(sources: Sources): SelfMigration[] {
  const settings = hibernateSettings(
    sources,
    /ddl[-_]?auto|hbm2ddl|generate[-_]?ddl|generation|schema-management/i,
  ).filter(
    ({ key, file }) =>
      /^(?!%).*(ddlauto|hbm2ddl\.auto|generateddl|database\.generation|schemamanagement\.strategy)$/.test(key) &&
      !/application-(?!prod)\w+\.\w+$/.test(file),
  );
  const isOffIn = (home: string): boolean =>
    settings.some(({ file, value }) => sources.homeOf(file) === home && /^(validate|none)$/.test(value));
  return settings
    .filter(({ value, file }) => /^(update|create|drop-and-create|true)/.test(value) && !isOffIn(sources.homeOf(file)))
    .map(({ file, line }) => ({ by: "ddl-auto", addsColumns: true, place: { file, line } }));
}
