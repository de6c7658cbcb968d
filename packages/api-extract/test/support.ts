import { extractApi, type ApiInventory, type ExtractApiOptions } from "@x/api-extract";

export function extract(files: Record<string, string>, options: ExtractApiOptions = {}): Promise<ApiInventory> {
  return extractApi({ files, ...options });
}

/** Each endpoint as `METHOD /path`. */
export function routesOf({ endpoints }: ApiInventory): string[] {
  return endpoints.map(({ method, path }) => `${method} ${path}`);
}

/** Each endpoint as `METHOD /path Request -> Response`. */
export function signaturesOf({ endpoints }: ApiInventory): string[] {
  return endpoints.map(
    (endpoint) =>
      `${endpoint.method} ${endpoint.path} ${endpoint.requestType} -> ${endpoint.emptyResponse ? "empty" : endpoint.responseType}`,
  );
}

/** Each DTO as `a: string, b?: X[]`, with `...` when it is open. */
export function dtosOf({ dtos }: ApiInventory): Record<string, string> {
  return Object.fromEntries(
    Object.entries(dtos).map(([key, { fieldDetails, open }]) => {
      const fields = fieldDetails.map(({ name, type, optional }) => `${name}${optional ? "?" : ""}: ${type}`);
      return [key, [...fields, ...(open ? ["..."] : [])].join(", ")];
    }),
  );
}

/** Each diagnostic as `rule file:line`, then each incomplete prefix. */
export function problemsOf({ diagnostics, incomplete }: ApiInventory): string[] {
  return [
    ...diagnostics.map(({ ruleId, file, line }) => (file ? `${ruleId} ${file}:${line}` : ruleId)),
    ...incomplete.map(({ prefix }) => `incomplete ${prefix}`),
  ];
}

export function extractFixture(name: string): Promise<ApiInventory> {
  return extractApi({ root: `${import.meta.dirname}/fixtures/${name}` });
}

/** The parameters of each endpoint, as `in name: type`. */
export function parametersOf({ endpoints }: ApiInventory): string[][] {
  return endpoints.map(({ parameters }) =>
    parameters.map(
      (parameter) =>
        `${parameter.in} ${parameter.rest ? "..." : ""}${parameter.name}${parameter.optional ? "?" : ""}: ${parameter.type}`,
    ),
  );
}
