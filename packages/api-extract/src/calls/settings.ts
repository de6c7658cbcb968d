import { posix } from "node:path";
import { parseEnv } from "node:util";
import type { Workspace } from "@x/core/files";
import type { Setting } from "./facts.js";

const ENV_FILE = /^(\.env(\.[\w.-]+)?|env\.(example|sample))$/;

/** The values that look like a URL or a path in the project's `.env` files. Those that git ignores are not read. */
export function readSettings(workspace: Workspace): Setting[] {
  const files = workspace.list().filter((file) => ENV_FILE.test(posix.basename(file)));
  return files.flatMap((file) =>
    Object.entries(parseEnv(workspace.read(file) ?? "")).flatMap(([name, value = ""]: [string, string?]) =>
      /^(https?:\/\/[^@]*|\/.*)$/.test(value) ? [{ name, value, place: { file, line: 1 } }] : [],
    ),
  );
}
