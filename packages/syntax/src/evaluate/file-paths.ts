// Where a Node module is and what lies beside it. An absolute path here is a root-relative one with a leading slash.
import { posix } from "node:path";
import type { Machine } from "./machine.js";
import { stringOf } from "./strings.js";
import { constant, list, type Call, type Value } from "./value.js";

/** `dirname`, `filename` or `url` of the module at `path`. */
export function ownLocation(name: string, path: string): Value | undefined {
  if (name === "dirname") return constant(posix.join("/", posix.dirname(path)));
  return name === "filename" ? constant(`/${path}`) : name === "url" ? constant(`file:///${path}`) : undefined;
}

/** A function that has a result only when every argument is a known string. */
function ofStrings(
  compute: (first: string, ...rest: string[]) => string | undefined,
): (call: Call) => Value | undefined {
  return ({ args }) => {
    const [first, ...rest] = args.flatMap((arg) => stringOf(arg) ?? []);
    const result = first !== undefined && rest.length + 1 === args.length ? compute(first, ...rest) : undefined;
    return result === undefined ? undefined : constant(result);
  };
}

function readFolder({ args }: Call, { project: { workspace } }: Machine): Value | undefined {
  const path = args.length === 1 ? stringOf(args[0]) : undefined;
  const folder = path?.startsWith("/") ? posix.join(".", path).replace(/\/$/, "") : undefined;
  if (folder === undefined || folder.startsWith("..") || workspace.kind(folder) !== "folder") return undefined;
  const names = workspace.list([folder]).map((file) => posix.relative(folder, file).replace(/\/.*/, ""));
  return list([...new Set(names)].map(constant));
}

export const FILE_PATH_FUNCTIONS: Record<string, (call: Call, machine: Machine) => Value | undefined> = {
  // A relative result would depend on the working directory.
  "path.resolve": ofStrings((...parts) =>
    parts.some((part) => part.startsWith("/")) ? posix.resolve(...parts) : undefined,
  ),
  "path.dirname": ofStrings((path) => posix.dirname(path)),
  "path.basename": ofStrings((path, suffix) => posix.basename(path, suffix)),
  "path.extname": ofStrings((path) => posix.extname(path)),
  "path.parse": ({ args }, machine) => {
    const path = stringOf(args[0]);
    const parts = path === undefined ? undefined : Object.entries(posix.parse(path));
    return parts && machine.object(parts.map(([key, text]) => [key, constant(String(text))]));
  },
  "url.fileURLToPath": ofStrings((url) => url.replace(/^file:\/\//, "")),
  "fs.readdirSync": readFolder,
  "fs.promises.readdir": readFolder,
  "fs/promises.readdir": readFolder,
};
