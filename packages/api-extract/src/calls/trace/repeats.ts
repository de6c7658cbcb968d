import type { Call, CallExpression, Context, FunctionValue, Value } from "@x/syntax";

const MAX_RUNS = 3;

/** What is known of a value, as text. */
export function signatureOf(value: Value | string, depth: number = 0): string {
  if (typeof value === "string") return value;
  const all = (parts: readonly (Value | string)[]): string =>
    depth < 3 ? parts.map((part) => signatureOf(part, depth + 1)).join() : "";
  if (value.kind === "literal") return String(value.value);
  if (value.kind === "text") return all(value.parts);
  if (value.kind === "choice") return all(value.options);
  if (value.kind === "list") return all(value.items);
  return value.kind === "object" ? all([...value.slots.keys(), ...value.slots.known()]) : "?";
}

/** Retries and handlers that call each other reach one request in thousands of ways. The first few say all that the rest would. */
export class Repeats {
  private readonly senders = new Set<Context>();
  private readonly runs = new Map<CallExpression | undefined, Map<string, number>>();

  onRequest({ context, callers }: Call): void {
    for (const caller of [{ context }, ...callers]) this.senders.add(caller.context);
  }

  /** Whether a function that sends requests has been called often enough from this place, with the same known values. */
  isRepeat({ declaration, self, scope }: FunctionValue, { node, args }: Call): boolean {
    if (!this.senders.has(declaration) || args.some(({ kind }) => kind === "function")) return false;
    const owner = `${self?.kind === "object" ? self.slots.born : 0} ${scope.slots.born}`;
    const key = `${declaration.file.path}:${declaration.line} ${owner} ${args.map((arg) => signatureOf(arg)).join(";")}`;
    const counts = this.runs.get(node) ?? new Map<string, number>();
    this.runs.set(node, counts.set(key, (counts.get(key) ?? 0) + 1));
    return (counts.get(key) ?? 0) > MAX_RUNS;
  }
}
