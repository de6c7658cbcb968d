import { extractSchema, type SchemaInventory } from "@x/schema-extract";
import { foldName, foldSingular } from "../../names.js";
import { splitPlace } from "../../place.js";
import { Catalog, type KnownTable } from "../../schema/catalog.js";
import type { Located, SeamInput, SeamOutcome } from "../seam.js";
import type { Enrichment } from "../types.js";
import { describeTables } from "./context.js";
import { judge, type Verdict } from "./judge.js";
import { scanSchemaMentions, type ScannedMention } from "./scan.js";
import { variableDoubt, type VariableDoubt } from "./variables.js";

/** The catalogs that the handoff may be about: one for each history that its artifacts belong to, or else for each there is. */
function catalogsFor(inventory: SchemaInventory, artifacts: ReadonlySet<string>): Catalog[] {
  const { histories, models } = inventory;
  const byMigration = histories.filter(({ files }) => files.some((file) => artifacts.has(file)));
  const byModel = histories.filter(({ path }) =>
    models.some(({ history, sourceFile }) => history === path && artifacts.has(splitPlace(sourceFile).file)),
  );
  const chosen = [byMigration, byModel, histories].find((own) => own.length > 0);
  return chosen?.map((history) => Catalog.of(inventory, [history])) ?? [Catalog.of(inventory)];
}

/** With several catalogs, a name is missing only when it is missing from all, and the one that has its table says why. */
function judgeInAll(
  catalogs: readonly Catalog[],
  mention: ScannedMention,
  speaker: string,
  doubtAbout: VariableDoubt,
): Verdict {
  const verdicts = catalogs.map((catalog) => judge(catalog, mention, speaker, doubtAbout));
  const rank = ({ table, finding }: Verdict): number =>
    table ? (finding ? (finding.blocks ? 2 : 1) : 0) : finding?.blocks ? 4 : 3;
  return verdicts.toSorted((a, b) => rank(a) - rank(b))[0] ?? {};
}

/** What the artifacts add and the summary does not name. */
function omissions(
  tables: readonly KnownTable[],
  isOwn: (place: string) => boolean,
  { summary }: SeamInput,
): Enrichment[] {
  const words = summary.flatMap(({ text }) => text.match(/[\p{L}\d_]+/gu) ?? []);
  const [names, singulars] = [new Set(words.map(foldName)), new Set([...new Set(words)].map(foldSingular))];
  const omitted = (type: "table" | "column", added: string, place: string): Enrichment => ({
    type,
    added,
    reason: `context-bridge summary omitted this ${type}; found in ${place}`,
  });
  return tables.flatMap(({ name, place, info, models }) => {
    const isNamed = [name.replace(/^.*\./, ""), ...models.map((model) => model.name)].some((own) =>
      singulars.has(foldSingular(own)),
    );
    const columns =
      info?.columnDetails.filter((column) => isOwn(column.sourceFile) && !names.has(foldName(column.name))) ?? [];
    return [
      ...(isOwn(place) && !isNamed ? [omitted("table", name, place)] : []),
      ...columns.map((column) => omitted("column", `${name}.${column.name}`, column.sourceFile)),
    ];
  });
}

/** A table that only a model describes exists in the database only if the ORM creates it. */
function withoutMigration({ table }: Verdict, { item, start }: ScannedMention): Located[] {
  if (!table?.info?.fromModels || table.models.some(({ kind }) => kind === "collection")) return [];
  const message = `Backend scope references table \`${table.name}\`, which a model maps but no migration creates.`;
  return [{ check: "unverifiable", subject: table.name, message, dbArtifact: table.place, item, offset: start }];
}

export async function checkDatabaseSeam(input: SeamInput): Promise<SeamOutcome> {
  const { artifacts, snippets } = input;
  const inventory = await extractSchema({ ...input.source, paths: input.paths });
  const catalogs = catalogsFor(inventory, artifacts);
  const vocabulary = catalogs.length === 1 && catalogs[0] ? catalogs[0] : Catalog.of(inventory);
  const doubtAbout = variableDoubt(vocabulary, input.workspace, input.scope);
  const read = (items: SeamInput["scope"], speaker: string): [Verdict, ScannedMention][] =>
    scanSchemaMentions(vocabulary, items, snippets)
      .filter(({ stance }) => stance !== "excluded")
      .map((mention) => [judgeInAll(catalogs, mention, speaker, doubtAbout), mention]);

  const planned = read(input.scope, "Backend scope references");
  const claimed = read(input.summary, "The summary mentions").flatMap(([{ finding }]) => finding ?? []);
  const isOwn = (place: string): boolean => artifacts.has(splitPlace(place).file);
  const touched = catalogs
    .flatMap(({ tables }) => tables)
    .filter(({ place, info }) => isOwn(place) || info?.changedIn.some((file) => artifacts.has(file)));
  const byName = (tables: KnownTable[]): KnownTable[] =>
    tables.filter((table, index) => tables.findIndex(({ name }) => name === table.name) === index);

  return {
    findings: planned.flatMap(([verdict, mention]) => [
      ...(verdict.finding ? [verdict.finding] : []),
      ...(inventory.histories.length > 0 ? withoutMigration(verdict, mention) : []),
    ]),
    discrepancies: claimed
      .filter(
        ({ check, subject }) =>
          check !== "unverifiable" &&
          !(check === "column-ambiguous" && vocabulary.tables.some((table) => vocabulary.member(table, subject))),
      )
      .map((finding) => ({ ...finding, check: "summary-unknown" })),
    enrichments: omissions(byName(touched), isOwn, input),
    verified: [
      ...new Set(
        planned.flatMap(([{ table, column, finding }]) =>
          table && !finding ? [column === undefined ? table.name : `${table.name}.${column}`] : [],
        ),
      ),
    ],
    context: describeTables(byName([...touched, ...planned.flatMap(([{ table }]) => table ?? [])]), isOwn),
    diagnostics: inventory.diagnostics,
  };
}
