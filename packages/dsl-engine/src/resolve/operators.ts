import { didYouMean, type Report } from "../findings/index.js";
import {
  child,
  kindName,
  listNode,
  mapNode,
  textOf,
  without,
  type ListNode,
  type MapNode,
  type Mark,
  type Node,
  type Path,
} from "../yaml/node.js";

/** Reports a bad operand. The operator then leaves the base as it is. */
type Fail = (mark: Mark, message: string, hint: string) => undefined;

interface Operator {
  onList(base: ListNode, operand: Node, fail: Fail): Node | undefined;
  onMap(base: MapNode, operand: Node, fail: Fail): Node | undefined;
}

function expectList(operand: Node, fail: Fail): readonly Node[] | undefined {
  if (operand.kind === "list") return operand.items;
  return fail(operand, `needs a list here, not ${kindName(operand)}`, "Start each item with `- `, even a single one.");
}

function expectMap(operand: Node, fail: Fail): MapNode["entries"] | undefined {
  if (operand.kind === "map") return operand.entries;
  return fail(operand, `needs a map here, not ${kindName(operand)}`, "The base holds a map: give `key: value` pairs.");
}

/** An item goes by its text, or by its `id`. */
function nameOf(item: Node): string | undefined {
  const name = item.kind === "map" ? child(item, "id") : item;
  return name?.kind === "scalar" && name.value !== null ? String(name.value) : undefined;
}

function find(names: readonly (string | undefined)[], target: Node, fail: Fail): number | undefined {
  const name = nameOf(target);
  if (name === undefined) return fail(target, `cannot look for ${kindName(target)}`, "Give the item's text or `id`.");
  const index = names.indexOf(name);
  if (index !== -1) return index;
  const known = names.filter((other) => other !== undefined);
  return fail(
    target,
    `names \`${name}\`, which the base lacks`,
    didYouMean(name, known) ?? "Check it against the base.",
  );
}

function insertion(operand: Node, keys: [string, string], fail: Fail): [anchor: Node, added: Node] | undefined {
  const anchor = child(operand, "target") ?? child(operand, "after");
  const added = child(operand, "items") ?? child(operand, "entries");
  if (anchor && added && operand.kind === "map" && operand.entries.size === 2) return [anchor, added];
  const hint = `\`${keys[0]}\` names what is in the base, and \`${keys[1]}\` holds what follows it.`;
  return fail(operand, `needs exactly \`${keys[0]}\` and \`${keys[1]}\``, hint);
}

const OPERATORS = new Map<string, Operator>(
  Object.entries<Operator>({
    $append: {
      onList(base, operand, fail) {
        const items = expectList(operand, fail);
        return items && listNode(operand, [...base.items, ...items]);
      },
      onMap(base, operand, fail) {
        const entries = expectMap(operand, fail);
        return entries && mapNode(base, new Map([...base.entries, ...entries]));
      },
    },
    $prepend: {
      onList(base, operand, fail) {
        const items = expectList(operand, fail);
        return items && listNode(operand, [...items, ...base.items]);
      },
      onMap(base, operand, fail) {
        const entries = expectMap(operand, fail);
        return entries && mapNode(base, new Map([...entries, ...base.entries]));
      },
    },
    $insert_after: {
      onList(base, operand, fail) {
        const parts = insertion(operand, ["target", "items"], fail);
        const index = parts && find(base.items.map(nameOf), parts[0], fail);
        const items = parts && expectList(parts[1], fail);
        return index === undefined || !items
          ? undefined
          : listNode(operand, base.items.toSpliced(index + 1, 0, ...items));
      },
      onMap(base, operand, fail) {
        const parts = insertion(operand, ["after", "entries"], fail);
        const index = parts && find([...base.entries.keys()], parts[0], fail);
        const added = parts && expectMap(parts[1], fail);
        if (index === undefined || !added) return undefined;
        const entries = [...base.entries];
        const rest = entries.slice(index + 1).filter(([key]) => !added.has(key));
        return mapNode(base, new Map([...entries.slice(0, index + 1), ...added, ...rest]));
      },
    },
    $replace: { onList: (_, operand) => operand, onMap: (_, operand) => operand },
    $remove: {
      onList(base, operand, fail) {
        const items = [...base.items];
        for (const target of expectList(operand, fail) ?? []) {
          const index = find(items.map(nameOf), target, fail);
          if (index !== undefined) items.splice(index, 1);
        }
        return listNode(operand, items);
      },
      onMap(base, operand, fail) {
        const keys = [...base.entries.keys()];
        const found = (expectList(operand, fail) ?? []).map((target) => keys[find(keys, target, fail) ?? -1]);
        return without(base, ...found.filter((key) => key !== undefined));
      },
    },
  }),
);

export const OPERATOR_NAMES: readonly string[] = [...OPERATORS.keys()];

export function operatorsIn(node: Node | undefined): string[] {
  return node?.kind === "map" ? OPERATOR_NAMES.filter((name) => node.entries.has(name)) : [];
}

/** Applies the operator `name` of `holder`. Where the base has no collection, it acts on an empty one. */
export function applyOperator(base: Node | undefined, holder: MapNode, name: string, at: Path, report: Report): Node {
  const operator = OPERATORS.get(name);
  const operand = child(holder, name);
  if (!operator || !operand) return holder;
  const fail: Fail = (mark, message, hint) => {
    report({ rule: "merge-invalid", at, mark, message: `\`${name}\` ${message}`, hint });
  };
  const addsKeys = operand.kind === "map" && textOf(child(operand, "target")) === undefined;
  const start = base && base.kind !== "scalar" ? base : addsKeys ? mapNode(holder) : listNode(holder);
  return (
    (start.kind === "list" ? operator.onList(start, operand, fail) : operator.onMap(start, operand, fail)) ?? start
  );
}
