// What the types of Python's standard library and of Pydantic look like in JSON.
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
  unionOf,
  type WireType,
} from "../wire-type.js";

type Rule = (args: WireType[]) => WireType;

const isNone = (type: WireType): boolean => type.kind === "nullable" && type.of.kind === "unknown";

function union(args: WireType[]): WireType {
  const type = unionOf(args.filter((arg) => !isNone(arg)));
  return args.some(isNone) ? nullable(type) : type;
}

const RULES: [RegExp, Rule][] = [
  [/^UUID\d?$/, () => formatted("uuid")],
  [/^EmailStr$/, () => formatted("email")],
  [/^\w*Url$/, () => formatted("uri")],
  [/^(datetime|(Aware|Naive|Past|Future)Datetime)$/, () => formatted("date-time")],
  [/^(date|(Past|Future)Date)$/, () => formatted("date")],
  [/^time$/, () => formatted("time")],
  [/^(str|bytes|constr|(Strict|Secret|Base64)(Str|Bytes)|NameEmail|\w*Dsn|\w*Path|Pattern)$/, () => STRING],
  [/^(timedelta|Decimal|condecimal|IPv\w+|\w*ObjectId)$/, () => STRING],
  [/^(int|conint|(Strict|(Non)?(Positive|Negative))Int)$/, () => INTEGER],
  [/^(float|confloat|(Strict|Finite|(Non)?(Positive|Negative))Float)$/, () => NUMBER],
  [/^(bool|StrictBool)$/, () => BOOLEAN],
  [
    /^(Any|object|Json|JsonValue|(File|Streaming|HTML|PlainText|Redirect|\w*JSON|EventSource|_?Template)?Response)$/,
    () => UNKNOWN,
  ],
  [
    /^([lL]ist|conlist|[sS]et|conset|[fF]rozen[sS]et|[dD]eque|(Mutable)?Sequence|Iterable|Collection)$/,
    ([item]) => listOf(item),
  ],
  [/^[tT]uple$/, (args) => listOf(unionOf(args.filter(({ kind }) => kind !== "unknown")))],
  [/^([dD]ict|(Mutable)?Mapping|[dD]efault[dD]ict|OrderedDict)$/, ([, value]) => mapOf(value)],
  [
    /^(Annotated|Final|Required|NotRequired|ReadOnly|SerializeAsAny|SkipValidation|SkipJsonSchema|RootModel|Awaitable)$/,
    ([inner = UNKNOWN]) => inner,
  ],
  [/^Optional$/, ([inner]) => nullable(inner)],
  [/^Union$/, union],
];

export function libraryType(name: string, args: () => WireType[]): WireType | undefined {
  return RULES.find(([pattern]) => pattern.test(name))?.[1](args());
}
