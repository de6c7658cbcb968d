// A plan's tables and columns against the schema. The matcher is `code`'s; what is allowed only to a plan is here.
import { formatPlace, type Gap } from "@x/core/facts";
import { foldName, foldSingular, isPlural, listNames, nearestName } from "../../names.js";
import { splitPlace } from "../../place.js";
import type { Catalog, KnownTable } from "../../schema/catalog.js";
import { missingColumn, missingTable } from "../../schema/evidence.js";
import type { Doubt, Mismatch } from "../../verdict/mismatch.js";
import type { DroppedColumn } from "../code/definitions.js";
import type { Usage } from "../code/usage.js";
import { lineAt } from "../read/items.js";
import type { SchemaMention } from "../read/mention.js";
import { nearColumn } from "../read/words.js";
import { cueDoubts, mismatchAt, type Moment, type Outcome, type PlanMismatch } from "./outcome.js";
import type { PlannedSchema } from "./planned-schema.js";

export interface NameOutcome extends Outcome {
  mention: SchemaMention;
  /** The table that it names, or that lacks its column. */
  table?: KnownTable;
}

export interface NameContext {
  /** One for each history that the text may be about. */
  catalogs: readonly Catalog[];
  gaps: readonly Gap[];
  moment: Moment;
  planned: PlannedSchema;
  usage: Usage;
  /** Where the plan's DDL drops or renames the column that a mention names. */
  dropOf: (mention: SchemaMention) => (DroppedColumn & { isEarlier: boolean }) | undefined;
  /** Begins each message, as in "Backend scope references". */
  opening: string;
  /** Goes before the nearest column, as in "the DB agent only created column". */
  built: string;
}

export const subjectOf = ({ tables: [table], column }: SchemaMention): string =>
  [table, column].filter((part) => part !== undefined).join(".");

/** One spelling for the mentions of one name. */
export const keyOf = ({ tables: [table = ""], column = "" }: SchemaMention): string =>
  `${foldSingular(table)}.${foldName(column)}`;

const evidenceAt = (place: string | undefined): Mismatch["evidence"] =>
  place === undefined ? undefined : { layer: "db", place: { line: 1, ...splitPlace(place) } };

/** What exists of a mention: its table, and its columns unless it is a relation or a method. */
export function resolve(
  catalog: Catalog,
  { tables, column, form }: SchemaMention,
): { table: KnownTable; names: string[] } | undefined {
  // A variable `order` may hold a row of `order` or of `orders`.
  const spellings = form === "member" ? tables.flatMap((name) => [name, `${name}s`]) : tables;
  for (const table of tables.length > 0 ? spellings.flatMap((name) => catalog.table(name) ?? []) : catalog.tables) {
    if (column === undefined) return { table, names: [table.name] };
    const member = catalog.member(table, column);
    const globbed = column.endsWith("*") ? table.columns.filter((name) => name.startsWith(column.slice(0, -1))) : [];
    const columns = member?.kind === "column" ? [member.column] : globbed;
    if (member || columns.length > 0)
      return { table, names: columns.length > 0 ? columns.map((name) => `${table.name}.${name}`) : [table.name] };
  }
  return undefined;
}

function tableMismatch(
  catalog: Catalog,
  mention: SchemaMention,
  name: string,
  { opening, moment, usage, gaps, planned }: NameContext,
): Omit<Mismatch, "place"> {
  const model = catalog.modelWithoutTable(name);
  const absent =
    model && `no migration creates \`${model.table}\`; only the model \`${model.name}\` maps it (${model.sourceFile})`;
  const { reason, place, suggestion } = missingTable(catalog, name, absent);
  const isNew =
    mention.isNew === true ||
    (mention.intent === "creates" && mention.form === "query") ||
    (moment === "done" && planned.createsTable(name));
  const used = model ? undefined : usage.get(mention);
  const doubts: Doubt[] = [];
  if (!isNew && mention.grade !== "exact")
    doubts.push({ id: "table-not-new", reason: "the plan does not call it new, so it may be another team's" });
  if (used && mention.grade === "loose") doubts.push({ id: "name-in-code", reason: `${used.file} has that name` });
  else if (
    mention.grade === "loose" &&
    !model &&
    (moment !== "handoff" || !(suggestion || isPlural(name) || name.endsWith("_log") || mention.column === undefined))
  )
    doubts.push({ id: "weak-tie", reason: "it may be a variable or a module" });
  if (catalog.incomplete !== undefined)
    doubts.push({ id: "in-gap", reason: catalog.incomplete, gap: gaps.find(({ scope }) => scope.of === "tables") });
  const message = `${opening} ${isNew ? "the new " : ""}table \`${name}\`, but ${reason}.`;
  return { rule: "table-missing", subject: name, message, evidence: evidenceAt(place), suggestion, doubts };
}

/** Why a name that a table lacks may be no column at all. */
function formDoubts(
  mention: SchemaMention,
  table: KnownTable,
  isNear: boolean,
  { usage, moment, planned }: NameContext,
): Doubt[] {
  const {
    form,
    grade,
    tables: [head = ""],
    column = "",
  } = mention;
  const used = usage.get(mention);
  const isRow = form === "member" && head !== table.name && !isPlural(head) && head[0] === head[0]?.toLowerCase();
  const isPlainlyColumn =
    mention.saysColumn === true ||
    (grade === "firm" && (form === "list" || (head === table.name && form === "member" && column.includes("_"))));
  const doubts: (Doubt | false | undefined)[] = [
    used && !isPlainlyColumn && { id: "name-in-code", reason: `the code has that name at ${formatPlace(used)}` },
    form !== "query" &&
      !isPlainlyColumn &&
      planned.isOtherName(column, grade) && {
        id: "other-kind",
        reason: "the plan brings in that name as something else",
      },
    isRow &&
      planned.isOtherVariable(head, table) && {
        id: "other-kind",
        reason: `the plan declares \`${head}\` as something other than a row`,
      },
    grade === "loose" &&
      (isNear || moment === "handoff" || (moment === "done" && mention.intent === "creates")
        ? { id: "loose-tie", reason: "only the words around it tie it to that table" }
        : { id: "weak-tie", reason: "only its neighbours tie it to that table" }),
    isRow &&
      !isPlainlyColumn &&
      moment !== "handoff" &&
      mention.intent !== "creates" &&
      !isNear && { id: "loose-tie", reason: `\`${head}\` may be a variable that the plan brings in` },
  ];
  return doubts.filter((doubt) => !!doubt);
}

function mismatchIn(
  catalog: Catalog,
  mention: SchemaMention,
  context: NameContext,
): Pick<NameOutcome, "table"> & { mismatch: Omit<Mismatch, "place"> } {
  const { opening, built, planned, moment } = context;
  const { column = "" } = mention;
  const named = mention.tables.map((name) => ({
    name,
    table: catalog.table(name) ?? (moment === "before" ? planned.table(name) : undefined),
  }));
  const unknown = named.find(({ table }) => !table);
  if (unknown) return { mismatch: tableMismatch(catalog, mention, unknown.name, context) };
  // An unqualified column of a join is in none of its tables: blame the one with the nearest name.
  const options = named.flatMap(({ name, table }) =>
    table
      ? [
          {
            name,
            table,
            ...missingColumn(
              catalog,
              table,
              column,
              catalog.table(name) ? built : "the plan itself only creates column",
            ),
          },
        ]
      : [],
  );
  const blamed = options.find(({ suggestion }) => suggestion !== undefined) ?? options[0];
  if (!blamed) {
    const used = context.usage.get(mention);
    const message = `${opening} column \`${column}\` without saying which table it is in, and no table has one of that name.`;
    const suggestion = nearestName(
      column,
      catalog.tables.flatMap(({ columns }) => columns),
    );
    return {
      mismatch: {
        rule: "column-ambiguous",
        subject: column,
        message,
        suggestion,
        doubts: used ? [{ id: "name-in-code", reason: `${used.file} has that name` }] : [],
      },
    };
  }
  const { table, name, reason, place } = blamed;
  const suggestion = blamed.suggestion ?? nearColumn(table, column);
  const former = table.info?.formerColumns.find((other) => foldName(other.name) === foldName(column));
  // Code that still uses a dropped or mapped column is itself at fault, so it excuses nothing.
  const wasColumn = former !== undefined || catalog.properties(table, column).length > 0;
  const doubts = formDoubts(
    mention,
    table,
    suggestion !== undefined,
    wasColumn ? { ...context, usage: new Map() } : context,
  );
  if (former?.renamedTo !== undefined && mention.item.text.includes(former.renamedTo))
    doubts.push({ id: "plan-removes", reason: "the plan gives its new name too" });
  const incomplete = options.find((option) => option.table.incomplete !== undefined)?.table;
  const gap = context.gaps.find(({ scope }) => scope.of === "table" && scope.table === incomplete?.name);
  if (incomplete)
    doubts.push({
      id: "in-gap",
      reason: `\`${incomplete.name}\` may have more columns: ${incomplete.incomplete}`,
      gap,
    });
  if (moment === "before") doubts.push(...planned.doubtsAbout(mention, table));
  const message = `${opening} column \`${column}\` in table \`${table.name}\`, but ${reason}.`;
  return {
    table,
    mismatch: {
      rule: "column-missing",
      subject: `${name}.${column}`,
      message,
      evidence: evidenceAt(place),
      suggestion,
      doubts,
    },
  };
}

/** A use of a column that exists today, after the step that takes it away. */
function droppedMismatch(
  mention: SchemaMention,
  { mention: drop, renamedTo }: DroppedColumn,
  opening: string,
): PlanMismatch {
  const fate = renamedTo === undefined ? "drops it" : `renames it to \`${renamedTo}\``;
  return mismatchAt(mention, {
    rule: "column-missing",
    subject: subjectOf(mention),
    message: `${opening} column \`${mention.column}\` in table \`${drop.tables[0]}\`, but an earlier step ${fate}.`,
    evidence: { layer: "db", place: { file: drop.item.file, line: lineAt(drop.item, drop.start) } },
    suggestion: renamedTo,
    doubts: [],
  });
}

export function checkNames(mentions: readonly SchemaMention[], context: NameContext): NameOutcome[] {
  const { catalogs, moment, planned, opening } = context;
  const removed = new Set(mentions.filter(({ cues }) => cues.includes("plan-removes")).map(keyOf));
  return mentions.map((mention): NameOutcome => {
    const { column = "", tables } = mention;
    const [found] = catalogs.flatMap((catalog) => resolve(catalog, mention) ?? []);
    const holders =
      tables.length > 0
        ? []
        : catalogs.flatMap((catalog) => catalog.tables.filter((table) => catalog.member(table, column)));
    const holderNames = [...new Set(holders.map(({ name }) => name))];
    if (holderNames.length > 1) {
      const message = `${opening} column \`${column}\` without saying which table it is in, and several tables have one: ${listNames(holderNames, 5)}.`;
      return {
        mention,
        mismatch: mismatchAt(mention, {
          rule: "column-ambiguous",
          subject: column,
          message,
          doubts: [{ id: "weak-tie", reason: "it exists" }],
        }),
      };
    }
    const drop = context.dropOf(mention);
    // Prose about a column that the plan drops is most likely about dropping it.
    const isUse =
      mention.form === "query" && mention.grade === "firm" && mention.intent === "uses" && mention.cues.length === 0;
    if (found && drop?.isEarlier && isUse && moment === "before")
      return { mention, table: found.table, mismatch: droppedMismatch(mention, drop, opening) };
    if (found) return { mention, table: found.table, verified: found.names };
    if (drop && moment !== "before" && mention.grade !== "exact" && !(drop.isEarlier && isUse)) return { mention };
    if (mention.grade === "faint") return { mention };
    const plan = moment === "before" ? planned.find(mention, catalogs) : undefined;
    if (plan !== undefined) return { mention, planned: plan };
    // With several histories a name is missing from all, and the one that has its table says why.
    const catalog = catalogs.find((candidate) => tables.some((name) => candidate.table(name))) ?? catalogs[0];
    if (!catalog) return { mention };
    const builds = moment === "done" && mention.intent === "creates";
    const { table, mismatch } = mismatchIn(
      catalog,
      mention,
      builds ? { ...context, opening: "The plan builds" } : context,
    );
    // A status such as 404 bears on a request, not on a column.
    const doubts = [
      ...cueDoubts(mention, removed.has(keyOf(mention))).filter(({ id }) => id !== "plan-probes"),
      ...mismatch.doubts,
      ...(mention.doubts ?? []),
    ];
    if (catalog.tables.length === 0 && !table)
      doubts.unshift({ id: "nothing-built", reason: "no table was found in the project" });
    return { mention, table, mismatch: mismatchAt(mention, { ...mismatch, doubts }) };
  });
}
