// What a plan's own DDL, models and route code define, as the stacks read them.
import { readApi } from "@x/api-extract/facts";
import { formatPlace, type Place } from "@x/core/facts";
import { printInventory, readSchema, type ModelFact } from "@x/schema-extract/facts";
import { splitPlace } from "../../place.js";
import { Catalog, type KnownTable } from "../../schema/catalog.js";
import { lineAt, type PlanItem } from "../read/items.js";
import type { Grade, RequestMention, SchemaMention, Span } from "../read/mention.js";
import { mentionInCode } from "../read/wording.js";
import { SCHEMA_FILE } from "../read/work.js";
import { DDL_FOLDER, asMigrations, readStatements } from "./ddl.js";
import type { Fences, Piece } from "./fences.js";
import { sqlTexts } from "./queries.js";

export interface DroppedColumn {
  mention: SchemaMention;
  renamedTo?: string;
}

export interface SchemaDefinitions {
  /** Those that the plan's code defines in full. */
  tables: KnownTable[];
  models: ModelFact[];
  /** Each table and column that it makes. */
  mentions: SchemaMention[];
  /** Each column that it drops or renames. */
  dropped: DroppedColumn[];
  /** Its code for models and migrations, which may add more than the stacks can tell from a fragment. */
  code: string[];
}

const SCHEMA_CODE =
  /@(Entity|Column)\b|\b(pg|sqlite|mysql)Table\(|\b(add_?Column|(alter|create)_?Table|mapped_column|Column)\(|gorm:"|models\.\w+Field\(/i;
const TEST_CODE = /\b(describe|beforeEach|beforeAll)\(|\bdef test_|\bfunc Test/;
const ROUTE_CODE =
  /\bexport (async function|const) (GET|POST|PUT|PATCH|DELETE)\b|\b(express|fastify|hono|APIRouter|Blueprint|Controller)\b/;

const isSchemaCode = ({ item, code, extension, target = "" }: Piece): boolean =>
  item.kind === "code" &&
  !TEST_CODE.test(code) &&
  (extension === "prisma" || SCHEMA_FILE.test(target) || SCHEMA_CODE.test(code));

export async function readSchemaDefinitions(items: readonly PlanItem[], fences: Fences): Promise<SchemaDefinitions> {
  const inCode = fences.pieces.filter(
    ({ item, code }) => item.kind === "code" && item.language !== "" && !TEST_CODE.test(code),
  );
  const statements = readStatements([
    ...sqlTexts(items),
    ...inCode.map(({ item }) => ({ item, sql: item.text, offset: 0 })),
  ]);
  const code = [
    ...fences.pieces.filter(isSchemaCode).map((piece) => piece.code),
    ...statements.filter(({ isAlter }) => isAlter).map(({ text }) => text),
  ];
  if (statements.length + code.length === 0) return { tables: [], models: [], mentions: [], dropped: [], code };

  const { overlay, migrations } = asMigrations(statements);
  const paths = [...(statements.length > 0 ? [DDL_FOLDER] : []), ...fences.files];
  const facts = await readSchema(fences.workspace.overlay(overlay), { paths });

  const locate = ({ file, line }: Place): (Span & { item: PlanItem }) | undefined => {
    const statement = migrations.get(file);
    if (!statement) {
      const at = fences.locate({ file, line });
      return at && !TEST_CODE.test(at.item.text) ? at : undefined;
    }
    const start =
      statement.start + statement.text.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    return { item: statement.item, start, end: start };
  };
  const mention = (place: Place, table: string, column?: string, grade: Grade = "firm"): SchemaMention[] => {
    const at = locate(place);
    return at ? [{ ...mentionInCode(at.item, at, grade, "creates"), form: "query", tables: [table], column }] : [];
  };
  const defined = Object.entries({ ...facts.collections, ...facts.tables });
  // In a fragment, `lines Line[]` may be a relation to a model that the fragment lacks.
  const guessed = new Set(
    facts.models.flatMap(({ members }) => members.flatMap(({ guess, place }) => (guess ? formatPlace(place) : []))),
  );
  const isWhole = new Set(defined.filter(([, { place }]) => locate(place)).map(([name]) => name));
  const { tables } = Catalog.of(printInventory(facts));
  const placeOf = (text: string): Place => ({ line: 1, ...splitPlace(text) });
  const inPlan = (text: string): string => {
    const at = locate(placeOf(text));
    return at ? formatPlace({ file: at.item.file, line: lineAt(at.item, at.start) }) : text;
  };
  return {
    tables: tables
      .filter(({ name }) => isWhole.has(name))
      .map(({ info, ...table }) => ({
        ...table,
        place: inPlan(table.place),
        info: info && {
          ...info,
          columnDetails: info.columnDetails.map((column) => ({ ...column, sourceFile: inPlan(column.sourceFile) })),
          formerColumns: info.formerColumns.map((column) => ({ ...column, sourceFile: inPlan(column.sourceFile) })),
        },
      })),
    dropped: tables.flatMap(({ name: table, info }) =>
      (info?.formerColumns ?? []).flatMap(({ name, renamedTo, sourceFile }) =>
        mention(placeOf(sourceFile), table, name).map((at) => ({ mention: at, renamedTo })),
      ),
    ),
    models: facts.models.filter(({ place }) => locate(place)),
    mentions: defined.flatMap(([name, { place, columns }]) => [
      ...mention(place, name),
      ...columns.flatMap((column) =>
        mention(column.place, name, column.name, guessed.has(formatPlace(column.place)) ? "faint" : "firm"),
      ),
    ]),
    code,
  };
}

/** The routes of the plan's code, under the prefixes that the project or the plan mounts them at, and of its OpenAPI contracts. */
export async function readRouteDefinitions(
  fences: Fences,
  contracts: readonly PlanItem[],
  written: readonly RequestMention[],
): Promise<RequestMention[]> {
  const registers = new Set(written.flatMap(({ item, intent }) => (intent === "creates" ? item : [])));
  const hasCode = fences.pieces.some(
    ({ code, item }) => item.kind === "code" && (registers.has(item) || ROUTE_CODE.test(code)) && !TEST_CODE.test(code),
  );
  const paths = [...(hasCode ? fences.files : []), ...contracts.map(({ file }) => file)];
  const { operations } = paths.length > 0 ? await readApi(fences.workspace, { paths }) : { operations: [] };
  return operations.flatMap(({ method, path, place, incomplete, fallback }): RequestMention[] => {
    const contract = contracts.find(({ file }) => file === place.file);
    const at = contract ? { item: contract, start: 0, end: 0 } : fences.locate(place);
    if (!at || fallback || TEST_CODE.test(at.item.text)) return [];
    const mention = mentionInCode(at.item, at, incomplete ? "faint" : "firm", "creates");
    return [{ ...mention, method: method === "ANY" ? undefined : method, path }];
  });
}
