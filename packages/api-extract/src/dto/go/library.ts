// What the types of Go's standard library, and of common modules, look like in JSON.
import type { Place } from "@x/core/facts";
import {
  BOOLEAN,
  INTEGER,
  NUMBER,
  STRING,
  UNKNOWN,
  formatted,
  listOf,
  mapOf,
  nullable,
  shape,
  type WireType,
} from "../wire-type.js";

/** By `package.Name`, or the bare name of a built-in type. */
const RULES: [RegExp, WireType][] = [
  [/^time\.Time$/, formatted("date-time")],
  [/^(uuid|pgtype)\.UUID$/, formatted("uuid")],
  [/^(string|ulid\.ULID|xid\.ID|decimal\.Decimal|net\.IP|netip\.\w+)$/, STRING],
  [/^((primitive|bson)\.ObjectID|language\.Tag|template\.HTML|types\.(UUID|Email|Date)|strfmt\.\w+)$/, STRING],
  [/^(u?int(8|16|32|64|ptr)?|byte|rune|time\.(Duration|Month|Weekday)|big\.Int)$/, INTEGER],
  [/^(float(32|64)|json\.Number)$/, NUMBER],
  [/^bool$/, BOOLEAN],
  [/^(any|error|json\.RawMessage|datatypes\.JSON|pgtype\.JSONB?|null\.JSON)$/, UNKNOWN],
  [/^(gin\.H|(echo|fiber)\.Map|render\.M|bson\.M|datatypes\.JSONMap)$/, mapOf()],
  [/^(url\.Values|http\.Header)$/, mapOf(listOf(STRING))],
  [/^pq\.StringArray$/, listOf(STRING)],
  [/^pq\.Int(32|64)Array$/, listOf(INTEGER)],
  [/^(gorm\.DeletedAt|null\.(String|Time)|uuid\.NullUUID|pgtype\.(Text|Date|Timestamp(tz)?))$/, nullable(STRING)],
  [/^(null\.Int\d*|pgtype\.Int[248])$/, nullable(INTEGER)],
  [/^(null\.Float\d*|pgtype\.Float[48])$/, nullable(NUMBER)],
  [/^(null|pgtype)\.Bool$/, nullable(BOOLEAN)],
];

const GORM_MODEL = { ID: INTEGER, CreatedAt: STRING, UpdatedAt: STRING, DeletedAt: nullable(STRING) };

/** `gin.H`, `echo.Map` and their like. */
export const MAP_TYPE: RegExp = /^(H|Map|M)$/;

/** Types that are embedded for their methods, and have no exported field. */
export const FIELDLESS: RegExp = /^(sync\.\w+|bun\.BaseModel)$/;

export function libraryType(name: string, place: Place): WireType | undefined {
  if (name !== "gorm.Model") return RULES.find(([pattern]) => pattern.test(name))?.[1];
  const fields = Object.entries(GORM_MODEL).map(([field, type]) => ({ name: field, type, optional: false }));
  return shape(place, () => ({ fields, open: false }));
}
