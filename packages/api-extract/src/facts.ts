// What a project's backends provide, as plain data. The public inventory is printed from it.
import type { Diagnostic } from "@x/core";
import type { Gap, Place } from "@x/core/facts";

export {
  ELEMENT,
  type CallFacts,
  type DeclaredType,
  type FieldRead,
  type HttpCall,
  type Payload,
  type PayloadField,
  type Setting,
  type Target,
  type Wrapper,
} from "./calls/facts.js";
export { readFieldUses } from "./calls/field-uses.js";
export { readProxies } from "./calls/proxies.js";
export { readCalls } from "./calls/read.js";
export { findScripts, pagePaths, publicFiles } from "./calls/scripts.js";
export { readSettings } from "./calls/settings.js";
export { readApi, type ReadApiOptions } from "./extract.js";
export { endpointOf, inventoryOf } from "./inventory.js";

export type Literal = string | number | boolean;

/** A type as it is sent. */
export type DataType =
  | { kind: "unknown" | "empty" }
  | {
      kind: "scalar";
      name: "string" | "number" | "integer" | "boolean";
      /** As in JSON Schema: `uuid`, `date-time`. */
      format?: string;
      /**
       * All that it may be: an enum's members as they are sent. In a request, it is set only if any other is refused, and
       * has the members' numbers too where the parser takes those.
       */
      values?: Literal[];
      /** A request may spell the values in any case. */
      ignoresCase?: true;
    }
  /** A type that the project does not declare. */
  | { kind: "library"; name: string }
  | { kind: "list" | "map" | "nullable"; of: DataType }
  | { kind: "union"; types: DataType[] }
  /** `shape` is a key of `ApiFacts.shapes`. */
  | { kind: "object"; shape: string };

export interface FieldFact {
  /** Exactly as it is sent. */
  name: string;
  /** Other names that the server accepts for it. */
  aliases?: string[];
  type: DataType;
  /** As it is declared. */
  optional: boolean;
  /** The server is certain to refuse a request that lacks it. */
  required?: true;
}

export interface ShapeFact {
  /** Its key in the inventory. A DTO that requests and responses treat differently has a shape for each. */
  name: string;
  fields: FieldFact[];
  /** It may have other fields, or spell these in another way. Only a closed shape shows that a field is not there. */
  open: boolean;
  place: Place;
}

export interface ParameterFact extends FieldFact {
  in: "path" | "query";
  /** For the inventory. */
  declared: DataType;
  /** It takes any number of path segments. */
  rest?: true;
}

/** How the server reads a request's body and query. */
export interface Binding {
  /** `ownerid` fills `ownerId`, as in Go and ASP.NET Core. */
  ignoresCase?: true;
  /** A body with a key that the type lacks is refused. Otherwise the key is dropped. */
  refusesUnknown?: true;
  /** A value of the wrong kind, or outside an enum, is refused. A bare TypeScript type checks nothing. */
  validates?: true;
  /** A request with no body at all is accepted, whatever its fields require. */
  optionalBody?: true;
  /** The handler reads no query parameter but those that are listed. */
  closedQuery?: true;
}

export interface Operation {
  /** In upper case. `ANY` for a route that takes every method. */
  method: string;
  /** The full served path. A parameter is `{name}`, and a part that could not be resolved is `{?name}`. */
  path: string;
  place: Place;
  handler?: string;
  /** What a template calls it, without its blueprint or namespace. */
  name?: string;
  framework: string;
  /** The `id` of the application that serves it. */
  app: string;
  parameters: ParameterFact[];
  request: DataType;
  /** What it sends on success. */
  response: DataType;
  /** For the inventory: the types as they are declared, whose objects are keys of `ApiFacts.dtos`. */
  declared: { request: DataType; response: DataType };
  binding: Binding;
  /** `/Pets` reaches `/pets`. */
  ignoresCase?: true;
  /**
   * Set where a trailing slash counts. `declared` is whether the route is written with one. A request in the other form
   * gets a 404 (`refused`), a redirect that keeps its method unless a catch-all takes it first (`redirected`), or a
   * redirect that only a GET survives (`redirected-get`).
   */
  trailingSlash?: { declared: boolean; otherForm: "refused" | "redirected" | "redirected-get" };
  /** Part of the path is unresolved: a `{?name}`, or else the prefix that it is mounted under. */
  incomplete?: true;
  /** A wildcard that takes what other routes leave, such as a 404 handler. */
  fallback?: true;
  /** Another spelling of an operation, such as `/v1.0` for `/v1`. The inventory leaves it out. */
  isAlias?: true;
  /** It is registered under a prefix that has no effect. `reason` is a clause that says why. */
  droppedPrefix?: { prefix: string; reason: string; place: Place };
}

/** One server. */
export interface App {
  id: string;
  framework: string;
  place: Place;
  /** The folder of its package. */
  folder: string;
  /** Those that it is seen to listen on, by default too. Empty when unknown. */
  ports: number[];
}

/** Requests under a path are passed on to another server, by a proxy or a rewrite. */
export interface Forward {
  /** The folder of the package whose server takes the request. */
  folder: string;
  /** `/api` for `/api/:path*`. */
  prefix: string;
  /** What takes the place of `prefix`: `/v1`, the empty string, or undefined when that is unknown. */
  replacement: string | undefined;
  /** Where they go, as in `http://localhost:8000`, as far as that is known. The empty string is the same server. */
  origin?: string;
  place: Place;
}

export interface ApiFacts {
  apps: App[];
  operations: Operation[];
  /** As requests and responses really have them. Check uses against these. */
  shapes: Map<string, ShapeFact>;
  /** As they are declared, for the inventory. */
  dtos: Map<string, ShapeFact>;
  forwards: Forward[];
  gaps: Gap[];
  diagnostics: Diagnostic[];
}
