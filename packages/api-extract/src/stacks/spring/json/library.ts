// What the types of the JDK, Spring and Reactor look like in JSON.
import { simpleName, type TypeRef } from "@x/syntax";
import type { TypeSite } from "../../../dto/language.js";
import {
  BOOLEAN,
  EMPTY,
  INTEGER,
  NUMBER,
  STRING,
  UNKNOWN,
  formatted,
  listOf,
  mapOf,
  nullable,
  type WireType,
} from "../../../dto/wire-type.js";

type Rule = (args: WireType[]) => WireType;

const RULES: [RegExp, Rule][] = [
  [/^UUID$/, () => formatted("uuid")],
  [/^(Instant|(Offset|Zoned)DateTime)$/, () => formatted("date-time")],
  [/^LocalDate$/, () => formatted("date")],
  [
    /^(String|CharSequence|char|Character|URI|URL|Locale|Currency|Class|ObjectId|TimeZone|Zone(Id|Offset))$/,
    () => STRING,
  ],
  [
    /^(Date|Calendar|Timestamp|Duration|Period|YearMonth|DayOfWeek|Month|(Local|Offset|Zoned)?(Date|Time|DateTime))$/,
    () => STRING,
  ],
  [/^(byte|short|int|long|Byte|Short|Integer|Long|BigInteger|Atomic(Integer|Long)|Year)$/, () => INTEGER],
  [/^(float|double|Float|Double|BigDecimal|Number)$/, () => NUMBER],
  [/^(boolean|Boolean|AtomicBoolean)$/, () => BOOLEAN],
  [/^[vV]oid$/, () => EMPTY],
  [
    /^(\?|Object|Serializable|JsonNode|ObjectNode|JSONObject|ModelAndView|(Redirect)?View|ServerResponse)$/,
    () => UNKNOWN,
  ],
  [
    /^((InputStream|ByteArray|FileSystem|Url)?Resource|StreamingResponseBody|(Sse|ResponseBody)Emitter|InputStream|DataBuffer)$/,
    () => UNKNOWN,
  ],
  [
    /^((Response|Request|Http)Entity|Mono|(Completable|Listenable)?Future|CompletionStage|Callable|DeferredResult|WebAsyncTask|Single|ServerSentEvent|AtomicReference)$/,
    ([inner = UNKNOWN]) => inner,
  ],
  [/^(Optional|JsonNullable|Maybe)$/, ([inner]) => nullable(inner)],
  [
    /^((Array|Linked|Immutable|CopyOnWriteArray)?List|(Hash|LinkedHash|Tree|Sorted|Enum|Immutable)?Set|Collection|Iterable|Queue|Deque|Stream|Flux|Flowable|ArrayNode|JSONArray)$/,
    ([item]) => listOf(item),
  ],
  [
    /^((Hash|LinkedHash|Tree|Sorted|Concurrent|ConcurrentHash|Enum|Immutable)?Map|Properties)$/,
    ([, value]) => mapOf(value),
  ],
  [/^(Linked)?MultiValueMap$/, ([, value]) => mapOf(listOf(value))],
];

export function libraryType({ name, args }: Extract<TypeRef, { kind: "named" }>, site: TypeSite): WireType | undefined {
  const rule = RULES.find(([pattern]) => pattern.test(simpleName(name)));
  return rule?.[1](args.map((arg) => site.read(arg)));
}

/** The fields of Spring Data's `Page`. Its serialization is configurable, so it may have others. */
export function pageFields(item: WireType = UNKNOWN): [string, WireType][] {
  const counts = ["totalElements", "totalPages", "number", "size", "numberOfElements"];
  return [
    ["content", listOf(item)],
    ...counts.map((name): [string, WireType] => [name, INTEGER]),
    ...["first", "last", "empty"].map((name): [string, WireType] => [name, BOOLEAN]),
  ];
}
