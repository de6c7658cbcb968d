// OpenAPI 2 and 3 as a source of endpoints.
import type { Diagnostic } from "@x/core";
import { XError } from "@x/core/errors";
import { isRecord } from "@x/core/json";
import { JsonSchemaReader } from "../dto/json-schema.js";
import { EMPTY, UNKNOWN, shape, unionOf, withoutNull, type WireField, type WireType } from "../dto/wire-type.js";
import { portsOfText } from "../routes/ports.js";
import type { DeclaredParameter, Route, Signature } from "../routes/table.js";
import { diagnostic } from "../rules.js";
import type { Scan } from "../scan.js";
import { Documents, type JsonObject } from "./document.js";

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

const entriesOf = (value: unknown): [string, unknown][] => Object.entries(isRecord(value) ? value : {});
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export interface Operation {
  /** With its path as the file writes it. */
  route: Route;
  /** The paths of its servers. */
  bases: string[];
}

class OpenApiReader {
  readonly documents: Documents;
  private readonly schemas: JsonSchemaReader;

  constructor(private readonly scan: Scan) {
    const documents = (this.documents = new Documents(scan.workspace));
    this.schemas = new JsonSchemaReader({
      resolve: (reference, from) => documents.resolve(reference, from),
      describe: (schema) => ({ place: documents.placeOf(schema), name: documents.names.get(schema) }),
    });
  }

  /** `unread` has the full paths whose descriptions could not be followed. */
  read(file: string): { operations: Operation[]; unread: string[]; ports: number[] } {
    const document = this.documents.load(file);
    const version = isRecord(document) ? (document.openapi ?? document.swagger) : undefined;
    if (
      !isRecord(document) ||
      !/^[23]\b/.test(typeof version === "string" || typeof version === "number" ? String(version) : "")
    )
      throw new XError("openapi-invalid", "is not an OpenAPI 2 or 3 document", {
        file,
        hint: "It needs a top-level `openapi` or `swagger` key with the version.",
      });

    const named = entriesOf(isRecord(document.components) ? document.components.schemas : document.definitions);
    for (const [name, schema] of named) if (isRecord(schema)) this.documents.names.set(schema, name);
    const bases = this.serverPaths(document) ?? [typeof document.basePath === "string" ? document.basePath : ""];
    const operations: Operation[] = [];
    const unread: string[] = [];
    for (const [path, written] of entriesOf(this.documents.follow(document.paths))) {
      const item = path.startsWith("x-") ? {} : this.documents.follow(written);
      if (item) operations.push(...this.operationsAt(bases, path.replace(/[?#].*/, ""), item));
      else unread.push(...bases.map((base) => `${base}/${path}`));
    }
    const hosts = [document.host, ...itemsOf(document.servers).map((server) => isRecord(server) && server.url)];
    return { operations, unread, ports: hosts.flatMap((host) => (typeof host === "string" ? portsOfText(host) : [])) };
  }

  private *operationsAt(bases: string[], path: string, item: JsonObject): Generator<Operation> {
    for (const method of METHODS) {
      const operation = this.documents.follow(item[method]);
      if (!operation) continue;
      const parameters = [...itemsOf(operation.parameters), ...itemsOf(item.parameters)]
        .map((parameter) => this.documents.follow(parameter))
        .filter((parameter) => parameter !== undefined);
      const route: Route = {
        methods: [method.toUpperCase()],
        paths: [path],
        place: this.documents.placeOf(operation),
        handler: typeof operation.operationId === "string" ? operation.operationId : undefined,
        signature: () => this.signatureOf(operation, parameters),
      };
      yield { route, bases: this.serverPaths(operation) ?? this.serverPaths(item) ?? bases };
    }
  }

  /** The path of each server's URL, with its variables at their defaults. */
  private serverPaths({ servers }: JsonObject): string[] | undefined {
    const paths = itemsOf(servers).flatMap((server) => {
      if (!isRecord(server) || typeof server.url !== "string") return [];
      const variables = new Map(entriesOf(server.variables));
      const url = server.url.replace(/\{([^{}]*)\}/g, (_, name: string) => {
        const variable = variables.get(name);
        const usual = isRecord(variable) ? variable.default : undefined;
        return (
          this.scan.configured(name) ??
          (typeof usual === "string" || typeof usual === "number" ? String(usual) : this.scan.setting(name))
        );
      });
      return [url.replace(/^([^/]*\/\/[^/]*|\.(?=\/|$))/, "")];
    });
    return paths.length > 0 ? paths : undefined;
  }

  /** The type of a request body or response: JSON if it has that, else its first media type. */
  private contentType(holder: JsonObject | undefined): WireType {
    if (!holder) return UNKNOWN;
    if (holder.schema) return this.schemas.read(holder.schema);
    const media = entriesOf(holder.content);
    const [, chosen] = media.find(([name]) => name.includes("json")) ?? media[0] ?? [];
    return isRecord(chosen) ? this.schemas.read(chosen.schema) : UNKNOWN;
  }

  private signatureOf(operation: JsonObject, parameters: JsonObject[]): Signature {
    const { documents } = this;
    const within = (where: string): WireField[] =>
      parameters
        .filter((parameter) => parameter.in === where)
        .map((parameter) => ({
          name: String(parameter.name),
          // OpenAPI 2 writes the schema on the parameter itself.
          type: parameter.type ? this.schemas.read(parameter) : this.contentType(parameter),
          optional: parameter.required !== true,
        }));
    const fields = within("formData");
    const form = fields.length > 0 ? shape(documents.placeOf(operation), () => ({ fields, open: false })) : undefined;
    const successes = entriesOf(operation.responses).filter(([status]) => status.startsWith("2"));
    const responses = successes.map(([status, response]) =>
      status === "204" || operation["x-empty-response"] === true ? EMPTY : this.contentType(documents.follow(response)),
    );
    const described = responses.filter(({ kind }) => kind !== "unknown");
    const [body] = within("body");
    const requestBody = documents.follow(operation.requestBody);
    const declared = (["path", "query"] as const).flatMap((where) =>
      within(where).map((field): DeclaredParameter => {
        // The properties of an object are each a parameter of their own.
        const required = !field.optional && withoutNull(field.type).kind !== "shape";
        return { ...field, in: where, required, checks: ["validator"] };
      }),
    );
    const isPlain = ({ type = UNKNOWN }: DeclaredParameter): boolean => /^(scalar|list)$/.test(withoutNull(type).kind);
    return {
      request: body?.type ?? form ?? this.contentType(requestBody),
      binding: { checks: ["validator"], isOptional: body ? body.optional : requestBody?.required !== true },
      response: unionOf(described.some(({ kind }) => kind !== "empty") ? described : responses),
      parameters: declared,
      listsWholeQuery: declared.every((parameter) => parameter.in === "path" || isPlain(parameter)),
    };
  }
}

/** The operations of those files that can be read, for a framework to place. */
export function readOperations(scan: Scan, files: readonly string[]): Operation[] {
  const reader = new OpenApiReader(scan);
  return files.flatMap((file) => {
    try {
      return reader.read(file).operations;
    } catch (error) {
      if (error instanceof XError) return [];
      throw error;
    }
  });
}

/**
 * Adds the operations of OpenAPI files. A bad file throws if it was `named`, and is otherwise a diagnostic.
 * Returns a function that gives the diagnostics, since references are followed only as types are needed.
 */
export function readOpenApi(scan: Scan, files: readonly string[], named: boolean): () => Diagnostic[] {
  const reader = new OpenApiReader(scan);
  for (const file of files) {
    try {
      const { operations, unread, ports } = reader.read(file);
      const app = scan.table.app("openapi", { file, line: 1 });
      for (const { route, bases } of operations)
        scan.table.route(app, { ...route, paths: bases.map((base) => `${base}/${route.paths[0]}`) });
      for (const place of reader.documents.duplicates.splice(0))
        scan.table.gap(app, [""], "a key is written twice, and only its last value is read", place);
      app.ports = ports;
      if (unread.length > 0) scan.table.gap(app, unread, "its description could not be read", app.place);
    } catch (error) {
      if (named || !(error instanceof XError)) throw error;
      const place = { file: error.file ?? file, line: error.line ?? 1 };
      scan.table.gap(scan.table.app("openapi", place), [""], `an OpenAPI file cannot be read (${error.reason})`, place);
    }
  }
  return () =>
    reader.documents.broken.map(({ reference, place }) =>
      diagnostic(
        "unresolved-reference",
        `The reference ${reference} leads to nothing in the project.`,
        "Correct it, or copy its target into the project.",
        place,
      ),
    );
}
