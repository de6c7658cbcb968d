import { alternatives, type Project, type Value } from "@x/syntax";
import { echo } from "./echo.js";
import { fiber } from "./fiber.js";
import { gin } from "./gin.js";
import { libraryTypeOf } from "./library.js";

/** The part of an HTTP exchange that a value gives access to. */
export type Role = "context" | "request" | "writer" | "body" | "url" | "query" | "binder";

/** By the role of a value and the name of its field or method. */
const STEPS = new Map<string, Role>([
  ["context.Request", "request"],
  ["context.Writer", "writer"],
  ["context.Response", "writer"],
  ["context.GetRawData", "body"],
  ["context.QueryParams", "query"],
  ["context.Body", "body"],
  ["context.Bind", "binder"],
  // Fiber's `c.Status(201).JSON(v)`.
  ["context.Status", "context"],
  ["request.Body", "body"],
  ["request.URL", "url"],
  ["request.WithContext", "request"],
  ["request.Clone", "request"],
  ["url.Query", "query"],
  ["writer.Writer", "writer"],
]);

function declaredRole(project: Project, value: Value): Role | undefined {
  const type = libraryTypeOf(project, value);
  if (type?.module === "net/http")
    return type.name === "Request" ? "request" : type.name === "ResponseWriter" ? "writer" : undefined;
  if (type?.name === "Ctx" && fiber.module.test(type.module)) return "context";
  return type?.name === "Context" && [gin, echo].some(({ module }) => module.test(type.module)) ? "context" : undefined;
}

export function roleFinder(project: Project): (value: Value | undefined) => Role | undefined {
  const known = new Map<Value, Role | undefined>();

  const derivedRole = (value: Value): Role | undefined => {
    if (value.kind === "choice") return alternatives(value).map(roleOf).find(Boolean);
    if (value.kind !== "opaque") return undefined;
    const { call, parent, name } = value;
    const step = STEPS.get(`${roleOf(call ? call.receiver : parent)}.${name}`);
    // Only Fiber's `Bind` takes no argument. That of the others gives an error.
    if (step === "binder" && call?.args.length !== 0) return undefined;
    if (step || !call || call.callee.kind === "function") return step;
    // Readers, decoders and encoders stand for what they wrap.
    const roles = call.args.map(roleOf);
    if (roles.includes("body")) return "body";
    return roles.includes("writer") && /^New\w*(Encoder|Writer)$/.test(name) ? "writer" : undefined;
  };

  const roleOf = (value: Value | undefined): Role | undefined => {
    if (value && !known.has(value)) known.set(value, derivedRole(value) ?? declaredRole(project, value));
    return value && known.get(value);
  };
  return roleOf;
}
