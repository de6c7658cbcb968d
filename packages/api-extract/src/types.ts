import type { Diagnostic, SourceOptions } from "@x/core";

/** Supplies what the source leaves to run time. */
export interface ApiConfig {
  /** The text of each part of a path that is reported as `{?name}`, by that name. */
  values?: Readonly<Record<string, string>>;
  /** The prefix of routers whose mount is not found, by the file or folder that holds them. */
  prefixes?: Readonly<Record<string, string>>;
}

export interface ExtractApiOptions extends SourceOptions, ApiConfig {
  /** Files and folders to read, relative to the root. Default: the whole root. */
  paths?: readonly string[];
  /** Default: `x-api-extract.config.json` in the root, if it is there. `values` and `prefixes` lie over it. */
  config?: string;
}

/** What is known of a scalar, or of the scalars in a list. */
export interface ValueDetails {
  /** Every value that it may have, as it is sent. */
  enum?: (string | number | boolean)[];
  /** As in JSON Schema, such as `uuid` or `date-time`. */
  format?: string;
}

export interface EndpointParameter extends ValueDetails {
  name: string;
  in: "path" | "query";
  type: string | null;
  /** Always false in the path: a route with an optional path parameter is listed with it and without it. */
  optional: boolean;
  /** It takes any number of path segments. */
  rest?: true;
}

export interface Endpoint {
  /** In upper case. `ANY` for a route that takes every method. */
  method: string;
  /** The full served path. A parameter is `{name}`, and a part that could not be resolved is `{?name}`. */
  path: string;
  handler: string | null;
  /** A key of `dtos`, `string`, `number`, `integer` or `boolean`, or `X[]`, `Map<X>` or `X | Y` of those. Null when unknown. */
  requestType: string | null;
  responseType: string | null;
  /** `file:line`. */
  sourceFile: string;
  framework: string;
  parameters: EndpointParameter[];
  /** It is declared to send no body. `responseType` is then null. */
  emptyResponse?: true;
  /** Part of the path is unresolved: a `{?name}`, or else the prefix that it is mounted under. */
  incomplete?: true;
  /** A wildcard or regular expression that takes what other routes leave, such as a 404 handler. */
  fallback?: true;
}

export interface DtoField extends ValueDetails {
  /** As it is sent. */
  name: string;
  /** As in `requestType`. A library's type goes by its own name, and has no entry in `dtos`. */
  type: string | null;
  optional: boolean;
  nullable?: true;
}

export interface Dto {
  fields: string[];
  fieldDetails: DtoField[];
  sourceFile: string;
  line: number;
  /** It may have fields that could not be seen. */
  open?: true;
}

/** Routes that could not be read may exist under `prefix`. */
export interface IncompletePrefix {
  prefix: string;
  reason: string;
  /** `file:line`. */
  sourceFile: string;
}

export interface ApiInventory {
  endpoints: Endpoint[];
  dtos: Record<string, Dto>;
  incomplete: IncompletePrefix[];
  diagnostics: Diagnostic[];
}

export interface OpenApiInfo {
  title: string;
  version: string;
}

export interface OpenApiDocument {
  openapi: "3.1.0";
  info: OpenApiInfo;
  paths: Record<string, Record<string, unknown>>;
  components: { schemas: Record<string, Record<string, unknown>> };
  "x-incomplete"?: IncompletePrefix[];
}
