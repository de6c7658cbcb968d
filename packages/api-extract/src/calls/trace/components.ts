// Follows a response into React's state, and through props into the components that show it.
import {
  alternatives,
  either,
  isNullish,
  list,
  opaque,
  type Call,
  type CallExpression,
  type Evaluator,
  type FunctionDeclaration,
  type ObjectValue,
  type Opaque,
  type Value,
} from "@x/syntax";
import type { Provenance } from "./provenance.js";

interface State {
  /** The response that it was set to, by where in which response that lies. */
  responses: Map<string, Value>;
  /** Whether it is also set to something of the client's making. */
  isMixed: boolean;
}

const MAX_NESTING = 3;

const isBlank = (value: Value): boolean => isNullish(value) || (value.kind === "list" && value.items.length === 0);

export class Components {
  private readonly states = new Map<CallExpression, State>();
  private readonly setters = new Map<Value, State>();
  private readonly users = new Map<FunctionDeclaration, State[]>();
  private recent: State[] = [];
  private nesting = 0;

  constructor(private readonly provenance: Provenance) {}

  /** The components and hooks that may have read state before a response was put in it. */
  get stale(): FunctionDeclaration[] {
    return [...this.users].flatMap(([declaration, states]) =>
      states.some(({ responses }) => responses.size > 0) ? [declaration] : [],
    );
  }

  /** Notes which function the states that were made since the last one belong to. */
  onExplored(declaration: FunctionDeclaration): void {
    this.users.set(declaration, this.recent);
    this.recent = [];
  }

  onCall(call: Call, result: Opaque, evaluator: Evaluator): Value | undefined {
    const { name, node, callee, args } = call;
    const first = args[0];
    const target = this.setters.get(callee);
    if (target && first) this.set(target, first);
    // `.then(setPets)` hands the setter its value.
    const handedTo = name === "then" && first && this.setters.get(first);
    if (handedTo && call.receiver) this.set(handedTo, call.receiver);
    if (name === "useEffect" && first?.kind === "function") evaluator.call(first);
    if (name !== "useState" || !node) return undefined;

    const state = this.states.get(node) ?? { responses: new Map<string, Value>(), isMixed: false };
    this.recent.push(state);
    this.states.set(node, state);
    const setter = evaluator.member(result, "1");
    this.setters.set(setter, state);
    if (first && this.provenance.originOf(first)) this.set(state, first);
    if (state.responses.size === 0) return undefined;
    return list([either([...state.responses.values(), ...(state.isMixed ? [opaque("state")] : [])]), setter]);
  }

  /** Runs a component that is handed a part of a response. */
  onElement(tag: () => Value, props: ObjectValue, evaluator: Evaluator): void {
    if (this.nesting >= MAX_NESTING || !props.slots.known().some((prop) => this.provenance.isCarriedBy(prop, 1)))
      return;
    const found = tag();
    // `memo(Card)` renders as `Card` does.
    const component =
      found.kind === "opaque" && /^(memo|forwardRef|observer)$/.test(found.name) ? found.call?.args[0] : found;
    if (component?.kind !== "function") return;
    // Its children are among its props too.
    props.open = true;
    this.nesting++;
    try {
      evaluator.call(component, [props]);
    } finally {
      this.nesting--;
    }
  }

  private set(state: State, value: Value): void {
    for (const option of alternatives(value)) {
      const origin = this.provenance.originOf(option);
      if (!origin) state.isMixed ||= !isBlank(option);
      else {
        // A component that runs again sends the same request again.
        const { request, path } = origin;
        const key = [...request.callers.slice(-3), request].map(({ line }) => line).join() + String(path);
        if (!state.responses.has(key)) state.responses.set(key, option);
      }
    }
  }
}
