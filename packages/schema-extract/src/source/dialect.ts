import type { Dialect } from "../facts/tables.js";
import { saysInSql, withoutComments } from "./sql-text.js";

const NAMES: readonly [Dialect, RegExp][] = [
  ["postgres", /^(postgres(ql)?|pg|pgsql|psql|pgx|cockroach(db)?|crdb|supabase|timescale(db)?)\d*$/],
  ["mysql", /^(mysql|maria(db)?|tidb)\d*$/],
  ["sqlite", /^(sqlite|libsql|turso|d1)\d*$/],
  ["mssql", /^(mssql|sqlserver|tsql)\d*$/],
];

/** Syntax that only one dialect has. */
const SIGNS: readonly [Dialect, RegExp][] = [
  [
    "postgres",
    /\b(?:jsonb|timestamptz|bytea|bigserial|plpgsql|gen_random_uuid|character varying|with(?:out)? time zone|create extension|as enum|concurrently|comment on|set not null|owner to)\b|\w::\w|\bdo \$|_pkey\b/gi,
  ],
  [
    "mysql",
    /\b(?:auto_increment|engine ?=|charset|utf8mb4|unsigned|longtext|mediumtext|longblob|tinyint\(|modify column|drop foreign key|on update current_timestamp|database\(|unique key|add index|delimiter )|\/\*!\d/gi,
  ],
  [
    "sqlite",
    /\b(?:autoincrement|pragma|without rowid|strftime|unixepoch|nocase|create virtual table|insert or (?:ignore|replace)|datetime\('now')/gi,
  ],
  [
    "mssql",
    /^go\s*$|\[dbo\]|\bdbo\.|\b(?:nvarchar|uniqueidentifier|nonclustered|datetime2|getdate|sp_rename|object_id)\b|\bidentity ?\(\d/gim,
  ],
];
/** Enough of a file to show its dialect. */
const SAMPLE_LENGTH = 20_000;
/** Enough files of a history, spread over its length. */
const SAMPLE_FILES = 40;

/** Names of databases that are none of the four, in a path or the name of a function. */
export const OTHER_ENGINE: RegExp =
  /click_?house|bigquery|cassandra|duckdb|athena|snowflake|redshift|influx|cosmos|couchbase|soql|hogql/i;

/** ClickHouse looks enough like MySQL to give its tables' names, but not their columns. */
export function isClickHouse(texts: readonly string[]): boolean {
  return texts.some((text) => text.includes("MergeTree") && saysInSql(text, /\bENGINE\s*=?\s*\w*MergeTree\b/i));
}

/** MySQL has no IF EXISTS for a column or an index. */
export function isMariaDb(texts: readonly string[]): boolean {
  return texts.some((text) => saysInSql(text, /\b(column|index)\s+if\s+(not\s+)?exists\b/i));
}

/** The dialect that a word such as `postgresql` or `sqlite3` names. */
export function dialectNamed(word: string): Dialect | undefined {
  return NAMES.find(([, pattern]) => pattern.test(word.toLowerCase()))?.[0];
}

/** The dialect named last in a path. */
export function dialectInPath(path: string): Dialect | undefined {
  return path
    .split(/[^a-z\d]+/i)
    .map(dialectNamed)
    .findLast(Boolean);
}

function sampleOf(texts: readonly string[]): string {
  const stride = Math.ceil(texts.length / SAMPLE_FILES);
  return texts
    .filter((_, position) => position % stride === 0)
    .map((text) => withoutComments(text.slice(0, SAMPLE_LENGTH)))
    .join("\n");
}

/** The dialect whose particular syntax the SQL shows most often. `hint` settles a close call. */
export function dialectShown(texts: readonly string[], hint?: Dialect): Dialect | undefined {
  const sample = sampleOf(texts);
  const scores = SIGNS.map(([dialect, signs]) => {
    const distinct = new Set(sample.match(signs)?.map((sign) => (sign.includes("::") ? "::" : sign.toLowerCase())));
    return { dialect, score: distinct.size + (dialect === hint ? 2.5 : 0) };
  });
  const best = scores.reduce((leader, other) => (other.score > leader.score ? other : leader));
  return best.score > 0 ? best.dialect : undefined;
}

/** As `dialectShown`, with PostgreSQL as the last resort. */
export function detectDialect(texts: readonly string[], hint?: Dialect): Dialect {
  const shown = dialectShown(texts, hint);
  if (shown) return shown;
  const sample = sampleOf(texts);
  if (!sample.includes("`") && !/\b(blob|datetime)\b/i.test(sample)) return "postgres";
  return /\bvarchar\b/i.test(sample) ? "mysql" : "sqlite";
}
