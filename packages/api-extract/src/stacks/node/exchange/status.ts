import { alternatives, withDefaults, type Value } from "@x/syntax";
import { lineageOf, propertyOf } from "../values.js";

/** `refused` is 405: the handler does not take the request's method. */
export type Status = "success" | "empty" | "redirect" | "failure" | "refused" | "unknown";

const SUCCESS_NAME = /^(OK|CREATED|ACCEPTED|SUCCESS|PARTIAL_?CONTENT|MULTI_?STATUS)$/i;

function ofCode(code: number): Status {
  if (code === 204) return "empty";
  if (code === 405) return "refused";
  return code < 300 ? "success" : code < 400 ? "redirect" : "failure";
}

/** As in `catch (error) { res.status(error.status) }`: a member of an error that no import or call has given a value. */
function isOfCaughtError(value: Value): boolean {
  const lineage = lineageOf(value);
  const root = lineage.at(-1);
  return (
    lineage.length > 1 &&
    root?.kind === "opaque" &&
    /^e$|err|exc/i.test(root.name) &&
    lineage.every((step) => step.kind === "opaque" && !step.call && !step.module)
  );
}

/** What a status code means, whether it is a number or a library's constant such as `StatusCodes.CREATED`. */
export function statusOf(value: Value | undefined): Status {
  if (value?.kind === "literal") return typeof value.value === "number" ? ofCode(value.value) : "unknown";
  if (value?.kind !== "opaque") return "unknown";
  // `error.status || 500` is a failure, while `result.status || 200` may be anything.
  if (value.fallback) return statusOf(withDefaults(value)) === "failure" ? "failure" : "unknown";
  if (!/^[A-Z]/.test(value.name)) return isOfCaughtError(value) ? "failure" : "unknown";
  if (/^NO_?CONTENT$/i.test(value.name)) return "empty";
  if (/^METHOD_?NOT_?ALLOWED$/i.test(value.name)) return "refused";
  return SUCCESS_NAME.test(value.name) ? "success" : "failure";
}

/** Each status that a code, or the `{ status }` options of a `Response`, may give. Without one it is 200. */
export function statusesOf(value: Value | undefined): Status[] {
  if (!value) return ["success"];
  return alternatives(value).flatMap((option): Status[] => {
    if (option.kind === "literal" && option.value === undefined) return ["success"];
    if (option.kind !== "object") return [statusOf(option)];
    const code = propertyOf(option, "status");
    return code || !option.open ? statusesOf(code) : ["unknown"];
  });
}

export function isFailure(status: Status): boolean {
  return status === "failure" || status === "refused";
}
