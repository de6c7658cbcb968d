// The requests that `handle` in `hooks.server.ts` answers itself, before any route sees them.
import { dottedName, importsModule, lastName, type CallExpression } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { functionsIn, pathsGuarding } from "../code.js";
import { filesBelow } from "../node/files/folders.js";

/** Libraries that are added as a hook, with where they serve by default. */
const SERVING: [RegExp, name: string, prefix: string][] = [
  [/^better-auth\/svelte-kit$/, "Better Auth", "/api/auth"],
  [/^@auth\/sveltekit$/, "Auth.js", "/auth"],
];

/** As in `auth.handler(event.request)` and `fetch(upstream)`. */
function handsOver({ callee, args }: CallExpression): boolean {
  return lastName(callee) === "fetch" || args.some(({ value }) => dottedName(value)?.endsWith(".request"));
}

export function readHooks(
  { workspace, project, table }: Scan,
  files: readonly string[],
  source: string,
  router: Router,
): void {
  const sources = [...filesBelow(files, source).keys()];
  for (const file of workspace
    .search(sources, /better-auth\/svelte-kit|@auth\/sveltekit/)
    .flatMap((path) => project.file(path) ?? []))
    for (const [module, name, prefix] of SERVING)
      if (importsModule(file, module) && file.imports.some((entry) => /^svelteKit(Handler|Auth)$/i.test(entry.name)))
        table.library(router, [prefix], `${name} serves its own routes there`, { file: file.path, line: 1 });
  for (const file of sources
    .filter((path) => /(^|\/)hooks\.server\.[jt]s$/.test(path))
    .flatMap((path) => project.file(path) ?? [])) {
    const prefixes = [...new Set(functionsIn(file).flatMap((declaration) => pathsGuarding(declaration, handsOver)))];
    if (prefixes.length > 0)
      table.gap(router, prefixes, "a hook hands those requests to another handler", { file: file.path, line: 1 });
  }
}
