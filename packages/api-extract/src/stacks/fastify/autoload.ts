// Which files @fastify/autoload registers, and under which prefixes.
import { posix } from "node:path";
import { constant, stringOf, withDefaults, type Value } from "@x/syntax";
import type { Routing } from "../node/routers/routing.js";
import { isLiteral, propertyOf, safeMatch } from "../node/values.js";

export interface LoadedFile {
  path: string;
  /** From the folders between the loaded one and the file. */
  prefix: string;
  /** It holds hooks for the other files of its folder. */
  isHooks?: boolean;
}

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/i;
const INDEX = /^index\.[cm]?[jt]s$/i;
const HOOKS = /^[_.]?auto_?hooks\.[cm]?[jt]s$/i;

/** The options that are read, and those that change no path. */
const MODELLED =
  /^(dir|dirNameRoutePrefix|(match|ignore)Filter|(ignore|script|index|autoHooks)Pattern|maxDepth|routeParams|appendAutoPrefix|encapsulate|options|(auto|cascade|overwrite)Hooks|forceESM|prefix|logLevel)$/;

/** Reads the options of one registration. */
export class Autoload {
  /** The options that are given, and whose effect could not be worked out. */
  readonly unread = new Set<string>();

  constructor(
    private readonly routing: Routing,
    private readonly options: Value | undefined,
  ) {
    if (options?.kind !== "object" || options.open) this.unread.add("options");
    else for (const name of options.slots.keys()) if (!MODELLED.test(name)) this.unread.add(name);
  }

  /** A flag. One that is set at run time is taken at its default, and noted. */
  flag(name: string, usual: boolean): boolean {
    const given = propertyOf(this.options, name);
    if (given && !isLiteral(given, true) && !isLiteral(given, false)) this.unread.add(name);
    return given && isLiteral(given, !usual) ? !usual : usual;
  }

  /** Undefined when the folder is not known. */
  files(): LoadedFile[] | undefined {
    const { workspace } = this.routing.scan;
    const given = stringOf(propertyOf(this.options, "dir"));
    const folder = given?.startsWith("/") ? posix.join(".", given).replace(/\/$/, "") : undefined;
    if (folder === undefined || folder.startsWith("..")) return undefined;
    if (workspace.kind(folder) !== "folder") return [];
    const all = workspace.list([folder]);
    const isIndex = (path: string): boolean =>
      this.accepts("indexPattern", posix.basename(path)) ?? INDEX.test(posix.basename(path));
    const indexed = new Set(all.filter(isIndex).map((path) => posix.dirname(path)));
    const depth = propertyOf(this.options, "maxDepth");
    if (depth && depth.kind !== "literal") this.unread.add("maxDepth");
    const maxDepth = depth?.kind === "literal" ? Number(depth.value) : Infinity;

    return all.flatMap((path) => {
      const names = posix.relative(folder, path).split("/");
      const name = names.at(-1) ?? "";
      const isHooks = this.accepts("autoHooksPattern", name) ?? HOOKS.test(name);
      if (isHooks && this.flag("autoHooks", false)) return { path, prefix: "", isHooks };
      const isPlugin = indexed.has(posix.dirname(path))
        ? isIndex(path)
        : (this.accepts("scriptPattern", name) ?? SCRIPT.test(name)) && !isHooks;
      // An index file is loaded before `ignorePattern` is looked at.
      const entries = (isIndex(path) ? names.slice(0, -1) : names).map((_, index) =>
        names.slice(0, index + 1).join("/"),
      );
      const isSkipped =
        !isPlugin ||
        names.length - 1 > maxDepth ||
        entries.some((entry) => this.accepts("ignorePattern", entry)) ||
        this.accepts("ignoreFilter", `/${names.join("/")}`) === true ||
        this.accepts("matchFilter", `/${names.join("/")}`) === false;
      return isSkipped ? [] : { path, prefix: this.prefixOf(folder, names.slice(0, -1)) };
    });
  }

  /** With `routeParams`, `/users/_id` is `/users/:id`. A double underscore anywhere takes the place of that rule. */
  withParameters(prefix: string): string {
    if (!this.flag("routeParams", false)) return prefix;
    return prefix.includes("__") ? prefix.replaceAll("__", ":") : prefix.replaceAll("/_", "/:");
  }

  private prefixOf(top: string, folders: string[]): string {
    const naming = propertyOf(this.options, "dirNameRoutePrefix");
    if (naming?.kind !== "function")
      return this.flag("dirNameRoutePrefix", true) ? folders.map((name) => `/${name}`).join("") : "";
    const { scan, tracer } = this.routing;
    const segments = folders.map((name, index) => {
      const parent = posix.join("/", top, ...folders.slice(0, index));
      const result = withDefaults(tracer.call(naming, [constant(parent), constant(name)]));
      return result.kind === "literal" ? `/${result.value || ""}` : `/${scan.setting("dirNameRoutePrefix")}`;
    });
    return segments.join("");
  }

  /** Whether a pattern or filter accepts a path. Undefined when it is not given, or that cannot be told. */
  private accepts(option: string, path: string): boolean | undefined {
    const filter = propertyOf(this.options, option);
    if (!filter) return undefined;
    const result =
      filter.kind === "function" ? withDefaults(this.routing.tracer.call(filter, [constant(path)])) : undefined;
    // A string is a pattern for `ignorePattern`, and a part of the path for the filters.
    const pattern: Value =
      filter.kind === "literal" && option === "ignorePattern"
        ? { kind: "regex", source: String(filter.value), flags: "" }
        : filter;
    const isAccepted =
      pattern.kind === "regex"
        ? safeMatch(pattern, path)
        : pattern.kind === "literal"
          ? path.includes(String(pattern.value))
          : result?.kind === "literal"
            ? Boolean(result.value)
            : undefined;
    if (isAccepted === undefined) this.unread.add(option);
    return isAccepted;
  }
}
