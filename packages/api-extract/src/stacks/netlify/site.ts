// What `netlify.toml` and `_redirects` say of a site.
import { posix } from "node:path";
import { isRecord } from "@x/core/json";
import { TomlError, parse } from "smol-toml";
import type { Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";

export interface Site {
  /** The folder that its other paths start from. */
  base: string;
  functions: string;
  edgeFunctions: string;
  edgePaths: { name: string; path: string }[];
  redirects: { from: string; to: string; place: Place }[];
}

const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const tableOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
const tablesOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.filter(isRecord) : []);
/** Only these pass a request on with its method. */
const isPassedOn = (status: unknown): boolean => [200, 307, 308].includes(Number(status));

function readSettings({ workspace, table }: Scan, file: string): Record<string, unknown> {
  try {
    return parse(workspace.read(file) ?? "");
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const place = { file, line: error.line };
    table.gap(table.app("netlify", place), [""], "netlify.toml is not valid TOML", place);
    return {};
  }
}

/** Each line is `from [query] to [status]`. */
function readRedirectsFile({ workspace }: Scan, file: string): Site["redirects"] {
  return (workspace.read(file) ?? "").split("\n").flatMap((line, index) => {
    const [from = "", ...rest] = line.trim().split(/\s+/);
    const at = rest.findIndex((word) => /^(\/|https?:)/.test(word));
    const to = rest[at];
    const isRule = from.startsWith("/") && to !== undefined && isPassedOn(rest[at + 1]?.replace("!", ""));
    return isRule ? { from, to, place: { file, line: index + 1 } } : [];
  });
}

export function readSite(scan: Scan, folder: string): Site {
  const file = posix.join(folder, "netlify.toml");
  const settings = readSettings(scan, file);
  const build = tableOf(settings.build);
  const base = posix.join(folder, textOf(build.base) ?? ".").replace(/(?<=.)\/$/, "");
  const inBase = (path: string): string => posix.join(base, path).replace(/\/$/, "");
  const redirects = tablesOf(settings.redirects).flatMap(({ from, to, status }) =>
    typeof from === "string" && typeof to === "string" && isPassedOn(status)
      ? { from, to, place: { file, line: 1 } }
      : [],
  );
  const listed = ["_redirects", "public/_redirects", "static/_redirects"].flatMap((name) =>
    readRedirectsFile(scan, inBase(name)),
  );
  return {
    base,
    functions: inBase(textOf(tableOf(settings.functions).directory) ?? textOf(build.functions) ?? "netlify/functions"),
    edgeFunctions: inBase(textOf(build.edge_functions) ?? "netlify/edge-functions"),
    edgePaths: tablesOf(settings.edge_functions).flatMap(({ function: name, path }) =>
      typeof name === "string" && typeof path === "string" ? { name, path } : [],
    ),
    redirects: [...listed, ...redirects],
  };
}
