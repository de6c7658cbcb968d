import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import { groupByEach } from "../collections/index.js";
import { didYouMean, formatPath, nameSome, type Report } from "../findings/index.js";
import type { ProjectFiles } from "./files.js";
import type { RuleId } from "../findings/rule-ids.js";
import { MAX_COPIED_VALUES, MAX_DEPTH, extentOf } from "../yaml/limits.js";
import {
  child,
  entryAt,
  isNull,
  kindName,
  mapChildren,
  mapNode,
  placeOf,
  textOf,
  without,
  type Entry,
  type MapNode,
  type Mark,
  type Node,
  type Path,
} from "../yaml/node.js";
import { readReported } from "./read.js";

/** JSON Schema authors often put these beside a `$ref`, and lose nothing that matters. */
const HARMLESS_SIBLINGS = new Set(["$ref", "$comment", "title", "description"]);

/** A `$ref` whose value is a map is a schema's property of that name. */
function isReference(node: Node): node is MapNode {
  if (node.kind !== "map") return false;
  const ref = node.entries.get("$ref");
  return (ref !== undefined && ref.node.kind !== "map") || node.entries.has("$refs");
}

/**
 * References are followed one level at a time, and only as far as each pointer needs, so that a cycle is reported only
 * where a value really contains itself. Undefined stands for a failure that is already reported.
 */
class Inliner {
  private readonly targets = new Map<Node, Node | undefined>();
  private readonly inlined = new Map<Node, Node>();
  private readonly following = new Set<Node>();
  private readonly inlining = new Set<Node>();
  private readonly broken = new Set<Node>();
  private readonly readFolder = memoize((folder: string) =>
    this.files
      .names(folder)
      .filter((name) => /\.ya?ml$/.test(name) && !/^\.[_#]/.test(name))
      .map((name) => posix.join(folder, name))
      .filter((file) => this.files.kind(file) !== "folder"),
  );
  private copied = 0;

  constructor(
    private readonly files: ProjectFiles,
    private readonly entry: Node,
    private readonly report: Report,
  ) {}

  inline(node: Node, depth: number): Node {
    if (node.kind === "scalar") return node;
    if (!isReference(node)) return mapChildren(node, (part) => this.inline(part, depth + 1));
    if (this.broken.has(node) || this.copied > MAX_COPIED_VALUES) return node;
    if (this.inlining.has(node)) return this.cycle(node, this.inlining) ?? node;
    if (depth > MAX_DEPTH) return this.tooDeep(node) ?? node;
    const target = this.follow(node);
    if (!target) return node;
    const known = this.inlined.get(target);
    if (known) return this.copy(known, node, depth) ?? node;
    this.inlining.add(node);
    const result = mapChildren(target, (part) => this.inline(part, depth + 1));
    this.inlining.delete(node);
    this.inlined.set(target, result);
    return result;
  }

  private fail(rule: RuleId, mark: Mark, message: string, hint: string): undefined {
    this.report({ rule, at: [], mark, message, hint });
    return undefined;
  }

  private cycle(node: MapNode, active: ReadonlySet<Node>): undefined {
    const loop = [...active].slice([...active].indexOf(node));
    for (const member of loop) this.broken.add(member);
    const route = [...loop, node].map(placeOf).map(({ file, line }) => `${file}:${line}`);
    const message = `references form a cycle: ${route.join(" -> ")}`;
    return this.fail("ref-cycle", child(node, "$ref") ?? node, message, "Write one of these values out in full.");
  }

  private tooDeep(node: Node): undefined {
    this.broken.add(node);
    return this.fail("limit-exceeded", node, `references nest deeper than ${MAX_DEPTH} levels`, "Nest fewer of them.");
  }

  private copy(target: Node, ref: Node, depth: number): Node | undefined {
    const extent = extentOf(target);
    if (depth + extent.depth > MAX_DEPTH) return this.tooDeep(ref);
    this.copied += extent.values;
    if (this.copied <= MAX_COPIED_VALUES) return target;
    const message = `references expand to more than ${MAX_COPIED_VALUES} values`;
    return this.fail("limit-exceeded", ref, message, "Nest fewer of them.");
  }

  /** What a node stands for, with the references inside it left as they are. */
  private follow(node: Node | undefined): Node | undefined {
    if (!node || !isReference(node)) return node;
    if (this.targets.has(node)) return this.targets.get(node);
    if (this.following.has(node)) return this.cycle(node, this.following);
    if (this.following.size > MAX_DEPTH) return this.tooDeep(node);
    this.following.add(node);
    const ref = child(node, "$ref");
    const target = ref && ref.kind !== "map" ? this.followOne(node, ref) : this.followMany(node);
    this.following.delete(node);
    this.targets.set(node, target);
    return target;
  }

  private followOne(node: MapNode, ref: Node): Node | undefined {
    const dropped = [...node.entries.keys()].filter((key) => !HARMLESS_SIBLINGS.has(key));
    if (dropped.length > 0) {
      const hint = "Use `$refs` to combine files with other keys, or `allOf` in a schema.";
      this.fail("ignored-keys", node, `\`$ref\` replaces its whole map, so ${nameSome(dropped)} has no effect`, hint);
    }
    const text = textOf(ref);
    if (!text) {
      const hint = "Quote a value that starts with `#`, or YAML reads it as a comment. For a list, use `$refs`.";
      return this.fail("ref-unresolved", ref, `\`$ref\` must be a path or a pointer, not ${kindName(ref)}`, hint);
    }
    const hash = text.indexOf("#");
    if (hash === -1) return this.open(text, ref);
    const pointer = text.slice(hash + 1);
    if (hash === 0) return this.point(pointer, ref, [this.files.yaml(ref.source.file), this.entry]);
    const root = this.open(text.slice(0, hash), ref, false);
    return root && this.point(pointer, ref, [root]);
  }

  private followMany(node: MapNode): Node | undefined {
    const list = child(node, "$refs") ?? node;
    if (list.kind !== "list")
      return this.fail("ref-unresolved", list, "`$refs` must be a list of paths", "Write it as `[./a.yaml, ./b/]`.");
    const parts = list.items.map((item) => {
      const path = textOf(item);
      if (path && !path.includes("#")) return this.open(path, item);
      return this.fail("ref-unresolved", item, "`$refs` takes paths without pointers", "Name a file or a folder.");
    });
    return this.combine([...parts, without(node, "$refs")], node);
  }

  private open(path: string, ref: Mark, allowFolder: boolean = true): Node | undefined {
    if (/^[a-z][a-z\d+.-]+:\/\//i.test(path))
      return this.fail("ref-unresolved", ref, `\`${path}\` is a URL, which is never fetched`, "Save it as a file.");
    const file = this.files.beside(ref.source.file, path);
    if (this.files.kind(file) !== "folder") return this.follow(readReported(this.files, file, this.report, ref));
    if (!allowFolder)
      return this.fail("ref-unresolved", ref, `\`${file}\` is a folder, so it takes no pointer`, "Name a file in it.");
    const members = this.readFolder(file);
    if (members.length === 0)
      return this.fail("ref-unresolved", ref, `the folder \`${file}\` holds no YAML file`, "Subfolders are not read.");
    const parts = members.map((member) => this.follow(readReported(this.files, member, this.report, ref)));
    return this.combine(parts, parts[0] ?? ref);
  }

  /** Looks the pointer up in each root in turn. */
  private point(pointer: string, ref: Node, roots: readonly Node[]): Node | undefined {
    const keys = pointer.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (keys.shift() !== "")
      return this.fail("ref-unresolved", ref, `\`#${pointer}\` is not a pointer`, "A pointer starts with `#/`.");
    let hint: string | undefined;
    for (const root of new Set(roots)) {
      if (this.following.has(root) && root !== roots.at(-1)) continue;
      let node = this.follow(root);
      let missing = false;
      for (const key of keys) {
        if (!node) break;
        const entry = node.kind === "map" ? node.entries.get(key) : undefined;
        if (!entry && node.kind === "map") hint ??= didYouMean(key, node.entries.keys());
        missing = !entry;
        node = this.follow(entry?.node);
      }
      if (!missing) return node;
    }
    hint ??= "A pointer leads through maps, from the top of its file or of the entry file. It does not see a base.";
    return this.fail("ref-unresolved", ref, `\`${textOf(ref)}\` points at nothing`, hint);
  }

  private combine(parts: readonly (Node | undefined)[], mark: Mark, at: Path = []): MapNode | undefined {
    const written: [string, Entry][] = [];
    for (const part of parts) {
      if (part?.kind === "map") for (const pair of part.entries) written.push(pair);
      // A file that holds only comments adds nothing.
      else if (part && !isNull(part)) {
        const message = `a file that is combined with others must hold a map, not ${kindName(part)}`;
        this.fail("ref-unresolved", part, message, "Start it with an id, and indent the definition below.");
      }
    }
    const entries = new Map<string, Entry>();
    for (const [key, pairs] of groupByEach(written, ([name]) => [name])) {
      const [first, ...others] = pairs.map(([, entry]) => entry);
      if (first) entries.set(key, others.length === 0 ? first : this.combineKey(first, others, [...at, key]));
    }
    return parts.includes(undefined) ? undefined : mapNode(mark, entries);
  }

  /** Takes all the values of one key at once: adding them one by one would copy the result for every file. */
  private combineKey(first: Entry, others: readonly Entry[], at: Path): Entry {
    const values = [first, ...others].map((entry) => this.follow(entry.node));
    if (values.includes(undefined)) return first;
    const mergeable = values[0]?.kind === "map" && at.length < MAX_DEPTH;
    const clashing = others.filter((_, index) => !mergeable || values[index + 1]?.kind !== "map");
    for (const entry of clashing) {
      const { file, line } = placeOf(first);
      const message = `\`${formatPath(at)}\` is also set at ${file}:${line}`;
      this.fail("ref-conflict", entry, message, "Keep one of the two. To override a value, use `extends`.");
    }
    return clashing.length > 0 ? first : entryAt(first, this.combine(values, first.node, at) ?? first.node);
  }
}

/** Replaces every `$ref` and `$refs` in a document. One that fails is reported, and stays. */
export function inlineReferences(files: ProjectFiles, entry: Node, report: Report): Node {
  return new Inliner(files, entry, report).inline(entry, 0);
}
