import type { Value } from "@x/syntax";
import type { ResultRule } from "../returned.js";

const FAILURE =
  /^(BadRequest|NotFound|Unauthorized|Forbid|Challenge|Conflict|(Validation)?Problem|UnprocessableEntity|InternalServerError)(Object)?(Result)?$/;

/** Whether a status is a success, when it is written as `200`, `StatusCodes.Status200OK` or `HttpStatusCode.OK`. */
export function isSuccess(status: Value): boolean | undefined {
  if (status.kind === "literal") return Number(status.value) < 300;
  if (status.kind !== "opaque" || !/StatusCodes?\./.test(status.path)) return undefined;
  return /^(Status2\d\d\w+|OK|Created|Accepted|NoContent)$/.test(status.name);
}

/** What `Ok(value)`, `Results.Created(uri, value)` and their like send. */
export const actionResult: ResultRule = ({ name, args, named, callee, node }) => {
  const initializer = node?.properties ? args.at(-1) : undefined;
  const status = initializer?.kind === "object" ? initializer.slots.get("StatusCode") : undefined;
  if (status && isSuccess(status) === false) return "error";
  const given = named.get("value") ?? named.get("data");
  // Options that are given here take the place of the application's.
  const hasOptions = name.startsWith("Json") && (args.length - (initializer ? 1 : 0) > 1 || named.has("options"));
  const code = named.get("statusCode");
  if (code && isSuccess(code) === false) return "error";
  if (hasOptions) return undefined;
  if (/^(Ok|Json|(Ok)?(Object|Json)?Result)$/.test(name)) return given ?? args[0] ?? "empty";
  if (FAILURE.test(name)) return "error";
  // The project's own `Created(id)` need not take what the framework's takes.
  if (callee.kind !== "opaque") return undefined;
  if (/^NoContent(Result)?$/.test(name)) return "empty";
  if (/^(Created|Accepted)(At(Action|Route))?$/.test(name)) {
    // Minimal APIs put the value first in `CreatedAtRoute`.
    if (/^(Typed)?Results\.\w+AtRoute$/.test(callee.path))
      return given ?? (callee.path.startsWith("Typed") ? args[0] : args[2]);
    return given ?? (args.length > 1 ? args.at(-1) : undefined);
  }
  const succeeds = name === "StatusCode" && args[0] ? isSuccess(args[0]) : undefined;
  return succeeds === undefined ? undefined : succeeds ? (args[1] ?? "empty") : "error";
};
