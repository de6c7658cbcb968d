import { posix } from "node:path";
import { XError } from "@x/core/errors";
import type { Workspace } from "@x/core/files";
import { isRecord, parseJson } from "@x/core/json";
import { YAMLException, load } from "js-yaml";
import type { Place } from "../routes/table.js";

export type JsonObject = Record<string, unknown>;

/** OpenAPI files and those that they refer to, with the place of each object in them. */
export class Documents {
  private readonly parsed = new Map<string, unknown>();
  private readonly places = new WeakMap<object, Place>();
  /** The last key of the reference by which an object was first reached. */
  readonly names = new WeakMap<object, string>();
  /** References that lead nowhere. */
  readonly broken: { reference: string; place: Place }[] = [];
  /** In each file that has one, the first key that repeats another of its mapping. */
  readonly duplicates: Place[] = [];

  constructor(private readonly workspace: Workspace) {}

  /** Throws `json-invalid` or `yaml-invalid`. */
  load(file: string): unknown {
    const text = this.parsed.has(file) ? undefined : this.workspace.read(file);
    if (text !== undefined) this.parsed.set(file, this.parse(file, text));
    return this.parsed.get(file);
  }

  placeOf(value: object): Place {
    return this.places.get(value) ?? { file: "", line: 1 };
  }

  /** What a `$ref` leads to, in the same file or another one of the project. */
  resolve(reference: string, from: object): unknown {
    const place = this.placeOf(from);
    const [path = "", pointer = ""] = reference.split("#");
    const keys = pointer.split("/").slice(1).map(decodeKey);
    const file = path === "" ? place.file : posix.join(posix.dirname(place.file), path);
    const isLocal = !/^\w+:/.test(path) && (path === "" || !file.startsWith(".."));
    const target = keys.reduce(childOf, isLocal ? this.loadIfValid(file) : undefined);
    if (!isRecord(target)) this.broken.push({ reference, place });
    else if (!this.names.has(target)) this.names.set(target, keys.at(-1) ?? posix.parse(file).name);
    return target;
  }

  /** The object itself, or the one that it refers to. */
  follow(value: unknown): JsonObject | undefined {
    let target = value;
    for (let hops = 0; isRecord(target) && typeof target.$ref === "string"; hops++)
      target = hops < 16 && this.resolve(target.$ref, target);
    return isRecord(target) ? target : undefined;
  }

  /** The reference to a file that cannot be parsed is reported as broken. */
  private loadIfValid(file: string): unknown {
    try {
      return this.load(file);
    } catch (error) {
      if (error instanceof XError) return undefined;
      throw error;
    }
  }

  private parse(file: string, text: string): unknown {
    // JSON is YAML too, and only the YAML parser gives lines; but it words JSON's errors badly.
    if (/\.json$/i.test(file)) parseJson(text, file);
    const read = (allowsDuplicates: boolean): unknown => {
      const starts: number[] = [];
      return load(text, {
        json: allowsDuplicates,
        listener: (event, { line, result }) => {
          if (event === "open") return void starts.push(line + 1);
          const start = starts.pop() ?? 1;
          const value: unknown = result;
          if (isRecord(value) && !this.places.has(value)) this.places.set(value, { file, line: start });
        },
      });
    };
    try {
      try {
        return read(false);
      } catch (error) {
        if (!(error instanceof YAMLException) || error.reason !== "duplicated mapping key") throw error;
        this.duplicates.push({ file, line: error.mark.line + 1 });
        return read(true);
      }
    } catch (cause) {
      const known = cause instanceof YAMLException ? cause : undefined;
      const line = known?.mark && known.mark.line + 1;
      throw new XError("yaml-invalid", known?.reason ?? "it is nested too deeply", {
        file,
        line,
        hint: "Correct the YAML.",
        cause,
      });
    }
  }
}

function childOf(parent: unknown, key: string): unknown {
  return typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
    ? (parent as JsonObject)[key]
    : undefined;
}

function decodeKey(key: string): string {
  const plain = key.replaceAll("~1", "/").replaceAll("~0", "~");
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}
