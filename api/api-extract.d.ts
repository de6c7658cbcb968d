// @x/api-extract

export interface ApiConfig {
  values?: Readonly<Record<string, string>>;
  prefixes?: Readonly<Record<string, string>>;
}

export interface ApiInventory {
  endpoints: Endpoint[];
  dtos: Record<string, Dto>;
  incomplete: IncompletePrefix[];
  diagnostics: Diagnostic[];
}

export type { Diagnostic };

export interface Dto {
  fields: string[];
  fieldDetails: DtoField[];
  sourceFile: string;
  line: number;
  open?: true;
}

export interface DtoField extends ValueDetails {
  name: string;
  type: string | null;
  optional: boolean;
  nullable?: true;
}

export interface Endpoint {
  method: string;
  path: string;
  handler: string | null;
  requestType: string | null;
  responseType: string | null;
  sourceFile: string;
  framework: string;
  parameters: EndpointParameter[];
  emptyResponse?: true;
  incomplete?: true;
  fallback?: true;
}

export interface EndpointParameter extends ValueDetails {
  name: string;
  in: "path" | "query";
  type: string | null;
  optional: boolean;
  rest?: true;
}

export interface ExtractApiOptions extends SourceOptions, ApiConfig {
  paths?: readonly string[];
  config?: string;
}

export interface IncompletePrefix {
  prefix: string;
  reason: string;
  sourceFile: string;
}

export interface OpenApiDocument {
  openapi: "3.1.0";
  info: OpenApiInfo;
  paths: Record<string, Record<string, unknown>>;
  components: {
    schemas: Record<string, Record<string, unknown>>;
  };
  "x-incomplete"?: IncompletePrefix[];
}

export interface OpenApiInfo {
  title: string;
  version: string;
}

export type { Progress };

export type { RunOptions };

export type { Severity };

export type { SourceOptions };

export interface ValueDetails {
  enum?: (string | number | boolean)[];
  format?: string;
}

export { XError };

export function extractApi(options?: ExtractApiOptions): Promise<ApiInventory>;

export function toOpenApi({ endpoints, dtos, incomplete }: ApiInventory, info?: Partial<OpenApiInfo>): OpenApiDocument;

// @x/api-extract/package.json
