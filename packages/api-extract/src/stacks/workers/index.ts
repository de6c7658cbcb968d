// Cloudflare Workers: the `fetch` of the module that Wrangler's configuration names.
import { posix } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { TomlError, parse } from "smol-toml";
import type { Scan } from "../../scan.js";
import { readComparedPaths } from "../node-http/compared-paths.js";
import { fetchConvention } from "../node/exchange/conventions.js";
import { exportedValue, placeOfExport } from "../node/files/exports.js";
import type { FileRouteReader } from "../node/files/file-routes.js";
import { propertyOf } from "../node/values.js";

const SETTINGS = /(^|\/)wrangler\.(toml|jsonc?)$/;

function entryOf({ workspace, table }: Scan, file: string): string | undefined {
  const text = workspace.read(file) ?? "";
  try {
    const settings: unknown = file.endsWith(".toml") ? parse(text) : parseJson(text, file, { lenient: true });
    return isRecord(settings) && typeof settings.main === "string"
      ? posix.join(posix.dirname(file), settings.main)
      : undefined;
  } catch (error) {
    if (!(error instanceof TomlError || error instanceof XError)) throw error;
    const place = { file, line: 1 };
    table.gap(table.app("workers", place), [""], `${posix.basename(file)} cannot be parsed`, place);
    return undefined;
  }
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const entries = scan.files.filter((path) => SETTINGS.test(path)).map((path) => entryOf(scan, path));
  for (const file of await scan.parse(files.filter((path) => entries.includes(path)))) {
    const place = placeOfExport(scan, file, "default");
    // A router that is exported has been read already.
    const handler = place && propertyOf(exportedValue(tracer, file, "default"), "fetch");
    if (handler?.kind !== "function" || !place) continue;
    readComparedPaths(
      { scan, tracer, function: handler, convention: fetchConvention, place },
      scan.table.app("workers", place),
    );
  }
};
