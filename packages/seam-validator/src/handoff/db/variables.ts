// A variable that is named like a table is taken for its row, unless the plan or the project shows it to be something else.
import { memoize } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import type { PlanItem } from "../../plan/items.js";
import type { Catalog } from "../../schema/catalog.js";
import { SOURCE_FILE, findInCode } from "../code-search.js";

/** In a line of SQL, a name may be as wrong as it is in the plan. */
const SQL_LINE = /\b(SELECT|FROM|WHERE|JOIN|SET|AND|ORDER BY)\b|(where|orderBy)\(/i;
const TYPE = String.raw`((?:\w+\.){0,4}[A-Z]\w*)(?:<(\w+)>)?`;
/** Part of a request or an event, a parsed response, what a hook gives, or an object that is built on the spot. */
const NO_ROW = /^(?:await )?(?:(?:req|request|res|response|ctx|e|event)\.(?!\w+\.find)|use[A-Z]|JSON\.|\{)/;

/** What each declaration of a variable in a text says of it: its type or its value, and whether that is a row. */
function declarations(catalog: Catalog, text: string, name: string): { source: string; isRow: boolean }[] {
  if (!text.includes(name)) return [];
  const typed = [
    String.raw`(?<=[(,)]\s{0,40}|\b(?:const|let|va[lr]) )${name}\??: ${TYPE}`,
    String.raw`(?<=[(,)\]] ?)${TYPE} ${name}(?=[,)])`,
    String.raw`(?<=[(,] ?)${name} \*${TYPE}`,
    String.raw`\b${name} = new ${TYPE}`,
  ].flatMap((pattern) =>
    Array.from(text.matchAll(new RegExp(pattern, "g")), ([, type = "", argument = ""]) => ({
      source: type,
      // `Express.Multer.File` is no `File`, but `models.File` is.
      isRow: [type.replace(/^[a-z]\w*\./, ""), argument].some((own) => !own.includes(".") && catalog.table(own)),
    })),
  );
  const assigned = new RegExp(
    String.raw`(?:\b(?:const|let|va[lr]) ${name}|: ${name} \}) = (?!new )([^\n;\x60(]{1,80})`,
    "g",
  );
  return [
    ...typed,
    ...Array.from(text.matchAll(assigned), ([, source = ""]) => ({ source, isRow: !NO_ROW.test(source) })),
  ];
}

/** Why `owner.member`, as an item spells it, need not be a column. `isNear` when the table has one like it. */
export type VariableDoubt = (spelling: string, item: PlanItem, isNear: boolean) => string | undefined;

/** It reads the project only when it is asked. */
export function variableDoubt(catalog: Catalog, workspace: Workspace, items: readonly PlanItem[]): VariableDoubt {
  const declaredInPlan = memoize((name: string) => {
    const byItem = new Map(items.map((item) => [item, declarations(catalog, item.text, name)]));
    return { byItem, all: [...byItem.values()].flat() };
  });
  const goPackage = memoize((name: string) =>
    workspace.list().find((file) => file.endsWith(".go") && file.split("/").at(-2) === name),
  );
  const sources = (): string[] => workspace.list().filter((file) => SOURCE_FILE.test(file));
  // A library's type of the same name, as in `file: Express.Multer.File`.
  const libraryTypeAt = memoize((name: string) =>
    findInCode(
      workspace,
      sources(),
      String.raw`\b${name}\??: (?!Prisma)(?:[A-Z]\w*\.)+${name.charAt(0).toUpperCase()}${name.slice(1)}\b`,
    ),
  );
  const usedAt = memoize((spelling: string) => {
    const [owner, member] = spelling.split(".").map(escapeRegExp);
    const declared = String.raw`\b(?:interface|type) ${owner}\b[^{;\n]*\{(?:(?!\n\})[^]){0,9000}?[\s{;]${member}\??:`;
    const pattern = String.raw`\b${owner}\??\.${member}\b|${declared}`;
    return findInCode(workspace, sources(), pattern, SQL_LINE);
  });
  const moduleAt = memoize((spelling: string) => workspace.list().find((file) => `/${file}`.includes(`/${spelling}.`)));
  return (spelling, item, isNear) => {
    const [owner = "", member = ""] = spelling.split(".");
    if (/^[a-z]\w*$/.test(owner)) {
      const { byItem, all } = declaredInPlan(owner);
      const nearby = byItem.get(item) ?? [];
      const declared = nearby.length > 0 ? nearby : all;
      if (declared[0] && !declared.some(({ isRow }) => isRow))
        return `the plan declares \`${owner}\` as \`${declared[0].source}\`, which is no row`;
      if (/^[A-Z]/.test(member) && !isNear && goPackage(owner)) return `\`${owner}\` is also a Go package`;
      const place = isNear ? undefined : libraryTypeAt(owner);
      if (place) return `${place} gives a library's type to a variable named \`${owner}\``;
    }
    const use = moduleAt(spelling) ?? usedAt(spelling);
    return use && `${use} already uses \`${spelling}\`, which may be no column`;
  };
}
