// What the types of .NET and ASP.NET Core look like in JSON.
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
  unionOf,
  type WireType,
} from "../../../dto/wire-type.js";

type Rule = (args: WireType[]) => WireType;

const RULES: [RegExp, Rule][] = [
  [/^Guid$/, () => formatted("uuid")],
  [/^DateTime(Offset)?$/, () => formatted("date-time")],
  [/^DateOnly$/, () => formatted("date")],
  [/^([sS]tring|[cC]har|Uri|Version|TimeOnly|TimeSpan|StringValues)$/, () => STRING],
  [/^(s?byte|u?short|u?int|u?long|S?Byte|U?Int(16|32|64))$/, () => INTEGER],
  [/^(float|Single|[dD]ouble|[dD]ecimal)$/, () => NUMBER],
  [/^(bool|Boolean)$/, () => BOOLEAN],
  [/^(void|Unit|NoContent(Result)?|OkResult|EmptyHttpResult)$/, () => EMPTY],
  [
    /^([oO]bject|dynamic|Json(Element|Node|Object|Document)|J(Object|Token)|ExpandoObject|Stream|IFormFile(Collection)?)$/,
    () => UNKNOWN,
  ],
  [/^((Value)?Task|Ok|Created(AtRoute)?|Accepted(AtRoute)?)$/, ([inner = EMPTY]) => inner],
  [/^(ActionResult|JsonHttpResult|Lazy)$/, ([inner = UNKNOWN]) => inner],
  [
    /^(I(Action)?Result|HttpResponseMessage|\w+HttpResult|(Json|Content|(Partial)?View|(Ok)?Object|\w*File\w*|Redirect\w*|StatusCode|SignIn|SignOut|Challenge)Result)$/,
    () => UNKNOWN,
  ],
  [/^Nullable$/, ([inner]) => nullable(inner)],
  [
    /^I?(ReadOnly|Immutable|Sorted|Linked|Observable|Async|Ordered)?(List|Collection|Enumerable|Queryable|(Hash|Db)?Set|Array|Queue|Stack)$/,
    ([item]) => listOf(item),
  ],
  [/^I?(ReadOnly|Immutable|Sorted|Concurrent)?Dictionary$/, ([, value]) => mapOf(value)],
];

const FAILURE =
  /^(BadRequest|NotFound|Conflict|UnprocessableEntity|InternalServerError|\w*(Error|Problem)\w*|(Unauthorized|Forbid|Challenge|StatusCode)HttpResult)$/;

export function libraryType({ name, args }: Extract<TypeRef, { kind: "named" }>, site: TypeSite): WireType | undefined {
  const simple = simpleName(name);
  if (simple === "Results") {
    const successes = args.filter((arg) => arg.kind !== "named" || !FAILURE.test(simpleName(arg.name)));
    return unionOf(successes.map((arg) => site.read(arg)));
  }
  return RULES.find(([pattern]) => pattern.test(simple))?.[1](args.map((arg) => site.read(arg)));
}
