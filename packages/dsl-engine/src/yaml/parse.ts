import { XError } from "@x/core/errors";
import { CORE_SCHEMA, YAMLException, loadAll, type LoadOptions, type State } from "js-yaml";
import { MAX_COPIED_VALUES, MAX_DEPTH, extentOf } from "./limits.js";
import { placeOf, type Entry, type Mark, type Node, type ScalarNode, type Source } from "./node.js";

type YamlErrorCode = "yaml-invalid" | "limit-exceeded";

export class YamlError extends XError {
  constructor(
    readonly rule: YamlErrorCode,
    reason: string,
    readonly mark: Mark,
    hint: string,
  ) {
    super(rule, reason, { ...placeOf(mark), hint });
  }
}

/** A value that the parser has read. */
interface Parsed {
  value: unknown;
  node: Node;
  end: number;
}

const BLANKS = /(?:\s|#.*)*/y;
/** What may stand between the parser's place and a value's first character: also anchors, tags and a block's header. */
const BEFORE_VALUE = /(?:\s|#.*|[&!]\S*)*(?:[|>].*\s*)?/y;
const CORE_TAG = /^!(!(str|int|float|bool|null|map|seq))?$/;

/** Marks each value with its place, as the parser tells where it opens and closes them. */
class Composer {
  /** The documents, then the values that are open, each with the values read inside it so far. */
  private readonly open: { start: number; parts: Parsed[] }[] = [{ start: 0, parts: [] }];
  private readonly collections = new Map<object, Node>();
  private copied = 0;

  constructor(private readonly source: Source) {}

  document(): Node {
    // `json` leaves a repeated key to `addEntry`, which can say where the first one is.
    const options: LoadOptions & { maxDepth: number } = {
      schema: CORE_SCHEMA,
      json: true,
      maxDepth: MAX_DEPTH,
      listener: (event, state) => (event === "open" ? this.enter(state) : this.leave(state)),
    };
    loadAll(this.source.text, null, options);
    const [first, ...others] = this.open[0]?.parts ?? [];
    // A closing `---` starts a second document that holds nothing.
    const stray = others.find(({ value }) => value !== null);
    if (stray)
      this.fail(stray.node, "the file holds more than one YAML document", "Remove the `---` line, or split the file.");
    return first?.node ?? this.scalar(0, null);
  }

  private fail({ offset }: Pick<Mark, "offset">, reason: string, hint: string, rule?: YamlErrorCode): never {
    throw new YamlError(rule ?? "yaml-invalid", reason, { source: this.source, offset }, hint);
  }

  private skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    pattern.test(this.source.text);
    return pattern.lastIndex;
  }

  private scalar(offset: number, value: unknown): ScalarNode {
    return { kind: "scalar", source: this.source, offset, value: value as ScalarNode["value"] };
  }

  private enter({ position }: State): void {
    this.open.push({ start: position, parts: [] });
    const offset = this.skip(BLANKS, position);
    if (this.source.text[offset] !== "!") return;
    const tag = this.source.text.slice(offset, this.skip(/\S*/y, offset));
    if (!CORE_TAG.test(tag))
      this.fail({ offset }, `the YAML tag \`${tag}\` is not supported`, "Quote a value that starts with `!`.");
  }

  private leave(state: State): void {
    const { start, parts } = this.open.pop() ?? { start: 0, parts: [] };
    const value: unknown = state.result;
    const first = this.skip(BEFORE_VALUE, start);
    // A value that is left empty is shown where it should have been.
    const offset = first < state.position ? first : start;
    const isAlias = parts.length === 0 && state.kind === null && this.source.text[offset] === "*";
    const node = isAlias ? this.alias(offset, value) : this.nodeOf(offset, value, parts);
    this.open.at(-1)?.parts.push({ value, node, end: state.position });
  }

  private nodeOf(offset: number, value: unknown, parts: Parsed[]): Node {
    if (typeof value !== "object" || value === null) return this.scalar(offset, value);
    // A value on a line of its own is first tried as a key, and so is closed twice.
    const known = this.collections.get(value);
    if (known) return known;
    const { source } = this;
    const unread = parts.reverse();
    let node: Node;
    if (Array.isArray(value)) node = { kind: "list", source, offset, items: this.items(offset, value, unread) };
    else {
      const entries = new Map<string, Entry>();
      while (unread.length > 0) this.addEntry(entries, value, unread);
      node = { kind: "map", source, offset, entries };
    }
    this.collections.set(value, node);
    return node;
  }

  /** `unread` is a stack, with the first part on top. */
  private items(offset: number, values: readonly unknown[], unread: Parsed[]): Node[] {
    return values.map((value) => {
      const part = unread.at(-1);
      if (part && Object.is(part.value, value)) return (unread.pop() as Parsed).node;
      // The parser announces neither an empty item nor the map in `[a: 1]`.
      if (!part || typeof value !== "object" || value === null) return this.scalar(offset, value);
      const entries = new Map<string, Entry>();
      this.addEntry(entries, value, unread);
      return { kind: "map", source: this.source, offset: part.node.offset, entries };
    });
  }

  private addEntry(entries: Map<string, Entry>, map: object, unread: Parsed[]): void {
    const { value, node: key, end } = unread.pop() as Parsed;
    if (key.kind !== "scalar") this.fail(key, "a key must be text", "Quote a value that starts with `{` or `[`.");
    const name = String(value);
    // At the end of a document the parser looks for one more key.
    if (!Object.hasOwn(map, name) || (value === null && key.offset === end)) return;
    const earlier = entries.get(name);
    if (earlier)
      this.fail(key, `the key \`${name}\` is repeated`, `It is first set on line ${placeOf(earlier).line}. Keep one.`);
    const written = this.source.text[this.skip(BLANKS, end)] === ":" ? unread.pop() : undefined;
    // A value that is left empty is shown at its key.
    const isEmpty =
      !written || (written.value === null && !/[n~*]/i.test(this.source.text.charAt(written.node.offset)));
    const node = isEmpty ? this.scalar(key.offset, null) : written.node;
    entries.set(name, { source: this.source, offset: key.offset, node });
  }

  private alias(offset: number, value: unknown): Node {
    const node = typeof value === "object" && value !== null ? this.collections.get(value) : this.scalar(offset, value);
    if (!node) this.fail({ offset }, "the alias stands inside its own anchor", "An anchor must end before its alias.");
    const extent = extentOf(node);
    const refuse = (reason: string): never => this.fail({ offset }, reason, "Nest fewer aliases.", "limit-exceeded");
    this.copied += extent.values;
    if (this.copied > MAX_COPIED_VALUES) refuse(`aliases expand to more than ${MAX_COPIED_VALUES} values`);
    if (this.open.length + extent.depth > MAX_DEPTH) refuse(`aliases nest deeper than ${MAX_DEPTH} levels`);
    return node;
  }
}

const USUAL_CAUSES = "Indent with spaces, and quote a value that holds `: ` or starts with punctuation.";
/** What pasting or merging leaves in a file, which the parser's own words would not lead anyone to. */
const LIKELY_CAUSES: [sign: RegExp, hint: string][] = [
  [/^<{7} /m, "The file has merge conflict markers. Resolve the conflict."],
  [/^```/m, "Remove the Markdown code fence around the YAML."],
  [/(^ *|:)\u00a0/m, "The file has a no-break space in an indent or after a colon. Type an ordinary space."],
];

/** Reads one YAML 1.2 or JSON document. An empty file is null. Throws `YamlError`. */
export function parseYaml(source: Source): Node {
  try {
    return new Composer(source).document();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const mark = { source, offset: Math.min(error.mark.position, source.text.length) };
    const hint = LIKELY_CAUSES.find(([sign]) => sign.test(source.text))?.[1] ?? USUAL_CAUSES;
    throw new YamlError("yaml-invalid", `not valid YAML: ${error.reason}`, mark, hint);
  }
}
