// The rule on what a client reads from a response, and on the type that it declares for one.
import {
  ELEMENT,
  type ApiFacts,
  type DeclaredType,
  type FieldRead,
  type Operation,
  type ShapeFact,
} from "@x/api-extract/facts";
import { lazy } from "@x/core/collections";
import { formatPlace } from "@x/core/facts";
import type { Steps } from "@x/core/steps";
import { routeName } from "../../api/routes.js";
import { listNames, nearestName } from "../../names.js";
import type { Doubt, Mismatch } from "../../verdict/mismatch.js";
import { operationsServing, type AttemptedCall } from "./attempts.js";
import { fieldName, lookUp, optionsOf, respellingOf, variantOf, type Lookup } from "./wire.js";

/** A field that a type declares and the server does not send. Whether anything reads it is still to be found. */
export interface DeclaredMismatch extends Mismatch {
  type: string;
  field: string;
}

/** What the body of an error has. Code often takes these out before it knows which kind of response it has. */
const ERROR_FIELD = /^(errors?|message|msg|detail|code|status|statusCode|success|ok)$/;

const SHAPE_OPEN: Doubt = { id: "shape-open", reason: "the server may send more fields than were found" };

const keyOf = (path: readonly string[]): string => path.join(".");
const siteOf = ({ place, column, path }: FieldRead): string => `${formatPlace(place)}:${column} ${path.at(-1)}`;
const namesIn = (shapes: readonly ShapeFact[]): string[] => [
  ...new Set(shapes.flatMap(({ fields }) => fields.map(({ name }) => name))),
];

/** One call, and the responses that it may get. */
class Exchange {
  readonly operations: Operation[];
  private readonly read: Set<string>;
  private readonly loose: Set<string>;

  constructor(
    readonly call: AttemptedCall,
    private readonly shapes: ApiFacts["shapes"],
  ) {
    this.operations = call.forms.every(
      ({ match, binding }) => match.kind === "found" && !match.takesWordForId && !binding.doubt,
    )
      ? operationsServing(call)
      : [];
    this.read = new Set(call.reads.map(({ path }) => keyOf(path)));
    this.loose = new Set(call.reads.filter(({ isLoose }) => isLoose).map(({ path }) => keyOf(path)));
  }

  /** The paths of the declared fields, with no list steps, and whether each is optional. */
  private readonly declared = lazy(() => {
    const declared = new Map<string, boolean>();
    const add = (path: string[], type: DeclaredType | undefined): void => {
      for (const field of type?.fields ?? []) {
        const name = fieldName([...path, field.name]);
        declared.set(name, field.optional || declared.get(name) === true);
        add([...path, field.name], field.type);
      }
    };
    for (const { path, type } of this.call.declared) add(path, type);
    return declared;
  });

  lookUp(path: readonly string[]): Lookup {
    return lookUp(
      this.shapes,
      this.operations.map(({ response }) => response),
      path,
    );
  }

  private mismatch(
    path: string[],
    shapes: ShapeFact[],
    verb: string,
    suggestion: string | undefined,
  ): Omit<Mismatch, "place" | "doubts"> {
    const [operation] = this.operations as [Operation];
    const shape = shapes.find(({ fields }) => fields.some(({ name }) => name === suggestion)) ?? shapes[0];
    const sent = !shape
      ? "the server sends a list there"
      : suggestion
        ? `the server sends \`${suggestion}\``
        : `the server sends only ${listNames(namesIn(shapes), 20) || "an empty object"}`;
    return {
      rule: "response-field",
      subject: fieldName(path),
      message: `The frontend ${verb} \`${fieldName(path)}\` from ${routeName(operation)} but ${sent}.`,
      evidence: { layer: "backend", place: shape?.place ?? operation.place },
      suggestion,
      via: this.call.place,
    };
  }

  ofRead({ path, place, under }: FieldRead, shapes: ShapeFact[]): Mismatch | undefined {
    const [parent, name = ""] = [path.slice(0, -1), path.at(-1)];
    // A branch for a field that is never sent does not run.
    if (under.some((other) => this.lookUp(other).kind === "missing")) return undefined;
    const unread = namesIn(shapes).filter((other) => !this.read.has(keyOf([...parent, other])));
    const isOpen = shapes.some(({ open }) => open);
    const isLoose =
      this.loose.has(keyOf(path)) ||
      this.declared().get(fieldName(path)) === true ||
      (path.length === 1 && ERROR_FIELD.test(name));
    const near = isLoose
      ? variantOf(name, unread)
      : (respellingOf(name, unread) ?? (isOpen ? undefined : nearestName(name, unread)));
    if (near === undefined && (isLoose || isOpen)) return undefined;
    // Something else that matches shows that the client looks at this very object, and not at what a layer between made of it.
    const isRightObject =
      near !== undefined ||
      unread.length < namesIn(shapes).length ||
      parent.some((step) => step !== ELEMENT) ||
      this.declared().has(fieldName(path));
    const doubts: (Doubt | false)[] = [
      isOpen && SHAPE_OPEN,
      isLoose && { id: "fallback-read", reason: "the code allows for the field's absence" },
      !isRightObject && {
        id: "other-shape",
        reason: "nothing that is read from this response matches, so a layer between may reshape it",
      },
    ];
    return { ...this.mismatch(path, shapes, "reads", near), place, doubts: doubts.filter((doubt) => !!doubt) };
  }

  ofType(given: string[], { name: type, fields }: DeclaredType, here: Lookup = this.lookUp(given)): DeclaredMismatch[] {
    if (here.kind !== "found") return [];
    const path =
      here.types.length > 0 && here.types.flatMap(optionsOf).every(({ kind }) => kind === "list")
        ? [...given, ELEMENT]
        : given;
    return fields.flatMap((field): DeclaredMismatch[] => {
      const fieldPath = [...path, field.name];
      const found = lookUp(this.shapes, here.types, fieldPath.slice(given.length));
      if (found.kind === "found") return field.type ? this.ofType(fieldPath, field.type, found) : [];
      if (found.kind === "unknown" || this.read.has(keyOf(fieldPath))) return [];
      const others = namesIn(found.shapes).filter(
        (other) => !fields.some(({ name }) => name === other) && !this.read.has(keyOf([...path, other])),
      );
      const isOpen = found.shapes.some(({ open }) => open);
      const near = field.optional || isOpen ? variantOf(field.name, others) : respellingOf(field.name, others);
      if (near === undefined) return [];
      const doubts: Doubt[] = [
        { id: "declared-only", reason: "the response was not followed to a place that reads the field" },
      ];
      return [
        {
          ...this.mismatch(fieldPath, found.shapes, "expects", near),
          place: field.place,
          doubts,
          type,
          field: field.name,
        },
      ];
    });
  }
}

export function* checkingResponses(
  calls: readonly AttemptedCall[],
  shapes: ApiFacts["shapes"],
): Steps<{ mismatches: Mismatch[]; declared: DeclaredMismatch[]; compared: number }> {
  const reads: { exchange: Exchange; read: FieldRead; found: Lookup }[] = [];
  const declared: DeclaredMismatch[] = [];
  for (const call of calls.filter((each) => each.reads.length + each.declared.length > 0)) {
    const exchange = new Exchange(call, shapes);
    for (const read of call.reads) reads.push({ exchange, read, found: exchange.lookUp(read.path) });
    declared.push(...call.declared.flatMap(({ path, type }) => exchange.ofType(path, type)));
    yield;
  }
  // One line that is handed several responses is right if any of them may have the field.
  const satisfied = new Set(reads.filter(({ found }) => found.kind !== "missing").map(({ read }) => siteOf(read)));
  return {
    mismatches: reads.flatMap(({ exchange, read, found }) => {
      const isLastStep = found.kind === "missing" && found.step === read.path.length - 1;
      return (isLastStep && !satisfied.has(siteOf(read)) && exchange.ofRead(read, found.shapes)) || [];
    }),
    declared,
    compared: new Set(reads.filter(({ found }) => found.kind !== "unknown").map(({ read }) => siteOf(read))).size,
  };
}
