// What the project provides, for each seam.
import type { ApiInventory } from "@x/api-extract";
import { inventoryOf, readApi, readProxies, type Forward } from "@x/api-extract/facts";
import type { Diagnostic } from "@x/core";
import type { Gap } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { printInventory, type SchemaFacts } from "@x/schema-extract/facts";
import { Routes } from "../api/routes.js";
import { Shapes } from "../api/shapes.js";
import { Catalog } from "../schema/catalog.js";
import { schemaOf } from "../workspace.js";

export interface ProvidedSchema {
  facts: SchemaFacts;
  /** One for each history that the plan may be about. A name is missing only if all lack it. */
  catalogs: Catalog[];
  /** Those histories together, by which a plan's words are read. */
  whole: Catalog;
  gaps: Gap[];
  diagnostics: Diagnostic[];
}

export interface ProvidedApi {
  inventory: ApiInventory;
  routes: Routes;
  forwards: Forward[];
  shapes: Shapes;
  gaps: Gap[];
  diagnostics: Diagnostic[];
}

/** With several histories, those that the artifacts belong to count. */
export async function provideSchema(
  workspace: Workspace,
  paths: readonly string[] = ["."],
  artifacts: ReadonlySet<string> = new Set(),
): Promise<ProvidedSchema> {
  const facts = await schemaOf(workspace, paths);
  const inventory = printInventory(facts);
  const { histories } = inventory;
  const byMigration = histories.filter(({ files }) => files.some((file) => artifacts.has(file)));
  const byModel = histories.filter(({ path }) =>
    facts.models.some(({ history, place }) => history === path && artifacts.has(place.file)),
  );
  const chosen = [byMigration, byModel].find((some) => some.length > 0) ?? histories;
  const whole = Catalog.of(inventory, chosen);
  const catalogs = chosen.length > 1 ? chosen.map((history) => Catalog.of(inventory, [history])) : [whole];
  const elsewhere = new Set(histories.filter((history) => !chosen.includes(history)).flatMap(({ files }) => files));
  return {
    facts,
    catalogs,
    whole,
    gaps: facts.gaps.filter(({ place }) => !elsewhere.has(place.file)),
    diagnostics: [...workspace.diagnostics, ...facts.diagnostics],
  };
}

/** `contracts` are the plan's OpenAPI files, which say what is to be built and are no proof that it was. */
export async function provideApi(
  workspace: Workspace,
  paths: readonly string[] = ["."],
  contracts: readonly string[] = [],
): Promise<ProvidedApi> {
  const facts = await readApi(
    contracts.length > 0 ? workspace.overlay(Object.fromEntries(contracts.map((file) => [file, "{}"]))) : workspace,
    { paths },
  );
  const inventory = inventoryOf(facts);
  return {
    inventory,
    routes: new Routes(facts),
    forwards: [...facts.forwards, ...(await workspace.unit("proxies", readProxies))],
    shapes: new Shapes(inventory),
    gaps: facts.gaps,
    diagnostics: facts.diagnostics,
  };
}
