// What a development server or nginx does to the paths that a frontend calls.
import { posix } from "node:path";
import type { Place } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { isRecord, parseJson } from "@x/core/json";
import { positionFinder } from "@x/core/text";
import {
  alternatives,
  constant,
  Evaluator,
  Project,
  stringOf,
  visit,
  type Expression,
  type SourceFile,
  type Value,
} from "@x/syntax";
import type { Forward } from "../facts.js";

type Rule = Pick<Forward, "prefix" | "replacement" | "origin"> & { line: number };

const SCRIPT = /^(vite|vue|webpack(\.\w+)?|nuxt|astro|quasar)\.config\.[cm]?[jt]s$/;
const ANGULAR = /^proxy\.conf(ig)?(\.\w+)?\.json$/;
const NGINX = /(^|\/)(nginx[^/]*\.conf|nginx[^/]*\/.*\.conf|default\.conf)(\.template)?$/;
const PROBE = "/probe";

const trimmed = (path: string): string => path.replace(/\/$/, "");
const prefixOf = (key: string): string | undefined => /^\^?(\/[\w/-]*?)\/?(\*+|\.\*)?$/.exec(key)?.[1];

/** A target's own path goes before the one that is requested. */
function rule(prefix: string, target: string | undefined, rewritten: string | undefined, line: number): Rule {
  const [, origin, base = ""] = /^(\w+:\/\/[^/]*)(.*)$/.exec(target ?? "") ?? [];
  return {
    prefix,
    origin,
    replacement: rewritten === undefined ? undefined : trimmed(trimmed(base) + rewritten),
    line,
  };
}

function withPathRewrite(prefix: string, table: readonly [string, unknown][]): string {
  const [from = "", to] = table.find(([pattern]) => prefix.startsWith(trimmed(pattern.replace(/^\^/, "")))) ?? [];
  return typeof to === "string" ? trimmed(to) + prefix.slice(trimmed(from.replace(/^\^/, "")).length) : prefix;
}

/** The `proxy` table of Vite, webpack and their relatives. */
function inScript(evaluator: Evaluator, file: SourceFile): Rule[] {
  const tables: Expression[] = [];
  visit(file.body, (node) => {
    if (node.kind === "object")
      tables.push(...node.properties.flatMap(({ key, value }) => (key === "proxy" ? [value] : [])));
  });
  const rewritten = (prefix: string, entry: Value): string | undefined => {
    const rewrite =
      entry.kind === "object" ? (entry.slots.get("rewrite") ?? entry.slots.get("pathRewrite")) : undefined;
    if (rewrite?.kind === "object")
      return withPathRewrite(
        prefix,
        rewrite.slots.keys().map((key) => [key, stringOf(rewrite.slots.get(key))]),
      );
    if (rewrite?.kind !== "function") return rewrite ? undefined : prefix;
    const path = stringOf(evaluator.call(rewrite, [constant(prefix + PROBE)]));
    return path?.endsWith(PROBE) ? path.slice(0, -PROBE.length) : undefined;
  };
  return tables.flatMap((expression) =>
    alternatives(evaluator.evaluate(expression, file)).flatMap((table) =>
      (table.kind === "object" ? table.slots.keys() : []).flatMap((key) => {
        const [prefix, entry] = [prefixOf(key), evaluator.member(table, key)];
        const target = stringOf(entry.kind === "object" ? entry.slots.get("target") : entry);
        return prefix === undefined
          ? []
          : rule(
              prefix,
              target,
              rewritten(prefix, entry),
              positionFinder(file.text)(Math.max(0, file.text.indexOf(key))).line,
            );
      }),
    ),
  );
}

function inAngular(text: string, path: string): Rule[] {
  let table: unknown;
  try {
    table = parseJson(text, path, { lenient: true });
  } catch {
    // Without it, the base path is inferred.
    return [];
  }
  return Object.entries(isRecord(table) ? table : {}).flatMap(([key, entry]) => {
    const prefix = prefixOf(key);
    if (prefix === undefined || !isRecord(entry)) return [];
    const rewrites = Object.entries(isRecord(entry.pathRewrite) ? entry.pathRewrite : {});
    return rule(prefix, String(entry.target), withPathRewrite(prefix, rewrites), 1);
  });
}

/** With a path, even a lone slash, `proxy_pass` puts that in the place of the location's prefix. */
function inNginx(text: string): Rule[] {
  const code = text.replace(/#.*/g, "");
  const lineAt = positionFinder(code);
  return [...code.matchAll(/\blocation\s+(?:\^~\s+)?(\/[\w/-]+)\s*\{((?:\$\{\w+\}|[^{}])*)/g)].flatMap(
    ({ 1: location = "", 2: block = "", index }) => {
      const [, origin, path = ""] = /\bproxy_pass\s+((?:\w+:\/\/)?[^/;\s]+)([^;\s]*)/.exec(block) ?? [];
      const prefix = trimmed(location);
      const replacement =
        /\brewrite\s/.test(block) || path.includes("$") ? undefined : path === "" ? prefix : trimmed(path);
      return origin === undefined ? [] : { prefix, origin, replacement, line: lineAt(index).line };
    },
  );
}

/** nginx stands before every package, so its rules have the root as their folder. */
export async function readProxies(workspace: Workspace): Promise<Forward[]> {
  const project = await Project.open(workspace);
  const evaluator = new Evaluator(project, { lazy: true });
  return workspace.list().flatMap((path) => {
    const name = posix.basename(path);
    const isNginx = NGINX.test(path);
    const script =
      SCRIPT.test(name) && workspace.search([path], /\bproxy\b/).length > 0 ? project.file(path) : undefined;
    const rules = script
      ? inScript(evaluator, script)
      : isNginx
        ? inNginx(workspace.read(path) ?? "")
        : ANGULAR.test(name)
          ? inAngular(workspace.read(path) ?? "", path)
          : [];
    return rules.map(({ line, ...forward }) => {
      const place: Place = { file: path, line };
      return { ...forward, folder: isNginx ? "." : workspace.packageOf(path).folder, place };
    });
  });
}
