// The rules on what a client sends in a body or a query.
import type {
  ApiFacts,
  DataType,
  FieldFact,
  Literal,
  Operation,
  Payload,
  PayloadField,
  ShapeFact,
} from "@x/api-extract/facts";
import { memoize } from "@x/core/collections";
import { formatPlace, type Place } from "@x/core/facts";
import { routeName } from "../../api/routes.js";
import { listNames, nearestName, wordsOf } from "../../names.js";
import type { Doubt, Mismatch } from "../../verdict/mismatch.js";
import { operationsServing, type AttemptedCall } from "./attempts.js";
import { optionsOf, respellingOf } from "./wire.js";

type SentObject = Extract<Payload, { kind: "object" }>;

/** The fields that a body, a part of one or a query may have. */
type Expected = Pick<ShapeFact, "fields" | "open" | "place"> & { isQuery?: true };

/** These mean much the same and share no letters, so `offset` may be meant for `page`. */
const PAGING = /^(page|offset|skip|cursor|limit|take|(page_?)?size|per_?page)$/i;

const EXTRA_KEY: Doubt = {
  id: "extra-key",
  reason: "the server ignores a key that it does not know, which may be meant",
};

/** `ids[]` is how a query spells the list `ids`. */
const withoutBrackets = (name: string): string => name.replace(/\[\]$/, "");

/** Spring and ASP.NET Core also take an enum's numbers, which would only clutter a message. */
const spelt = (values: readonly Literal[]): readonly Literal[] =>
  values.some((value) => typeof value === "string") ? values.filter((value) => typeof value === "string") : values;

/** Whether one name has all the words of the other, as `caseTitle` has those of `title`. */
function isWithin(a: string, b: string): boolean {
  const [shorter = [], longer = []] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  return shorter.every((word) => longer.includes(word));
}

interface Meant {
  name?: string;
  /** The same, when it is only the key spelt another way. */
  respelling?: string;
}

function nameMeantBy(key: string, fields: readonly FieldFact[], isExact: boolean): Meant {
  const namesOf = (some: readonly FieldFact[]): string[] => some.map(({ name }) => name);
  const respelling = respellingOf(key, namesOf(fields));
  if (respelling !== undefined || !isExact) return { name: respelling, respelling };
  return { name: nearestName(key, namesOf(fields.filter(({ name, required }) => required || isWithin(key, name)))) };
}

class RequestCheck {
  readonly mismatches: Mismatch[] = [];
  readonly compared = new Set<string>();
  private readonly meant = new Map<string, Meant>();

  constructor(
    private readonly call: AttemptedCall,
    private readonly operation: Operation,
    private readonly shapes: ApiFacts["shapes"],
  ) {}

  private keyOf(name: string): string {
    return withoutBrackets(this.operation.binding.ignoresCase ? name.toLowerCase() : name);
  }

  /** The fields that each key fills. A call may be seen with hundreds of bodies. */
  private readonly fieldsByKey = memoize((fields: readonly FieldFact[]) => {
    const byKey = new Map<string, FieldFact[]>();
    for (const field of fields)
      for (const key of [field.name, ...(field.aliases ?? [])].map((name) => this.keyOf(name)))
        byKey.set(key, [...(byKey.get(key) ?? []), field]);
    return byKey;
  });

  private report(mismatch: Omit<Mismatch, "place" | "evidence">, evidence: Place, places: readonly Place[] = []): void {
    for (const place of [...places, this.call.place])
      this.mismatches.push({
        ...mismatch,
        place,
        evidence: { layer: "backend", place: evidence },
        via: this.call.place,
      });
  }

  value(sent: Payload, type: DataType, path: string[], evidence: Place, places: readonly Place[] = []): void {
    const [expected, ...others] = optionsOf(type);
    if (!expected || others.length > 0) return;
    const shape = expected.kind === "object" ? this.shapes.get(expected.shape) : undefined;
    if (sent.kind === "object" && shape) return this.object(sent, shape, path);
    if (sent.kind === "list" && expected.kind === "list")
      return sent.items.forEach((item) => this.value(item, expected.of, path, evidence, places));
    // A blank is what a form starts with.
    const values = sent.kind === "literal" ? sent.values.filter((value) => value !== "") : [];
    if (!this.operation.binding.validates || path.length === 0 || expected.kind !== "scalar") return;
    const spelling = (value: unknown): string => (expected.ignoresCase ? String(value).toLowerCase() : String(value));
    const isNumeric = expected.name === "number" || expected.name === "integer";
    const isRefused = (value: unknown): boolean =>
      expected.values
        ? !expected.values.some((allowed) => spelling(allowed) === spelling(value))
        : isNumeric && Number.isNaN(Number(value));
    const refused = values.filter(isRefused);
    const isCompound = sent.kind === "list" || (sent.kind === "object" && !sent.isDeclared);
    if (refused.length === 0 && !(isCompound && evidence !== this.operation.place)) return;
    const subject = path.join(".");
    const given =
      refused.length > 0
        ? refused.map((value) => JSON.stringify(value)).join(" or ")
        : sent.kind === "list"
          ? "a list"
          : "an object";
    const wanted = expected.values
      ? `only ${listNames(spelt(expected.values).map((value) => JSON.stringify(value)))}`
      : `${expected.name === "integer" ? "an" : "a"} ${expected.name}`;
    const message = `The frontend sends ${given} as \`${subject}\` to ${routeName(this.operation)} but the server takes ${wanted}.`;
    const doubts: Doubt[] =
      refused.length < values.length
        ? [{ id: "unlikely-form", reason: "the call may never send this value, and its other values are taken" }]
        : [];
    this.report({ rule: "request-value", subject, message, doubts }, evidence, places);
  }

  object(sent: SentObject, expected: Expected, path: string[]): void {
    const fields = this.fieldsByKey(expected.fields);
    const filled = new Set(sent.fields.flatMap(({ name }) => fields.get(this.keyOf(name)) ?? []));
    const unsent = new Set(expected.fields.filter((field) => !filled.has(field)));
    const prefix = `${formatPlace(this.call.place)} ${[...path, ""].join(".")}`;
    for (const key of sent.fields) {
      const field = fields.get(this.keyOf(key.name))?.[0];
      if (field || !expected.open) this.compared.add(prefix + key.name);
      if (field) this.value(key.value, field.type, [...path, key.name], expected.place, key.places);
      else if (key.value.kind !== "absent") this.unknownKey(key, sent, expected, unsent, path);
    }
    for (const { name } of sent.isOpen ? [] : [...unsent].filter(({ required }) => required)) {
      const subject = [...path, name].join(".");
      const message = `${routeName(this.operation)} requires \`${subject}\` in the ${expected.isQuery ? "query" : "body"}, but the frontend does not send it.`;
      this.report({ rule: "request-required", subject, message, doubts: [] }, expected.place);
    }
  }

  /** A logger is called from hundreds of places with the same keys, so each answer is kept. */
  private meantBy(key: string, fields: readonly FieldFact[], isExact: boolean): Meant {
    const question = `${key} ${isExact} ${fields.map(({ name, required }) => (required ? `${name}!` : name)).join()}`;
    const meant = this.meant.get(question) ?? nameMeantBy(key, fields, isExact);
    this.meant.set(question, meant);
    return meant;
  }

  /** A field that the key was meant for leaves `unsent`, so that one slip is one finding. */
  private unknownKey(
    key: PayloadField,
    sent: SentObject,
    expected: Expected,
    unsent: Set<FieldFact>,
    path: string[],
  ): void {
    const names = [...unsent].map(({ name }) => name);
    const isExact = !expected.open && !sent.isDeclared;
    const { respelling, name: meant } = this.meantBy(key.name, [...unsent], isExact);
    const near = [...unsent].find(({ name }) => name === meant);
    const isRefused = isExact && !expected.isQuery && this.operation.binding.refusesUnknown === true;
    const isPagedOtherwise =
      isExact && expected.isQuery && PAGING.test(key.name) && names.some((name) => PAGING.test(name));
    if (!near && !isRefused && !isPagedOtherwise) return;
    if (near) unsent.delete(near);
    const fails = isRefused || (near?.required === true && !sent.isOpen);
    const doubts: (Doubt | false | undefined)[] = [
      sent.isDeclared && { id: "declared-only", reason: "only the type of what is sent is known" },
      !fails && expected.open && { id: "shape-open", reason: "the server may read more fields than were found" },
      !fails && (respelling === undefined || (sent.isOpen && !sent.isDeclared)) && EXTRA_KEY,
    ];
    const subject = [...path, key.name].join(".");
    const taken = near
      ? `\`${near.name}\``
      : `only ${listNames(
          expected.fields.map(({ name }) => name),
          20,
        )}`;
    this.report(
      {
        rule: expected.isQuery ? "query-parameter" : "request-field",
        subject,
        message: `The frontend sends \`${subject}\` to ${routeName(this.operation)} but the server ${isRefused ? "refuses that, and takes" : fails ? "requires" : "reads"} ${taken}.`,
        suggestion: near?.name,
        doubts: doubts.filter((doubt) => !!doubt),
      },
      expected.place,
      key.places,
    );
  }
}

export function checkRequest(
  call: AttemptedCall,
  shapes: ApiFacts["shapes"],
): { mismatches: Mismatch[]; compared: Set<string> } {
  const [operation, ...others] = operationsServing(call);
  // With several forms, which payload goes with which is not known.
  const isPlain =
    call.forms.length === call.targets.length &&
    call.forms.every(
      ({ match, binding, target }) =>
        match.kind === "found" && !match.takesWordForId && !binding.doubt && target.methods.length === 1,
    );
  if (!operation || others.length > 0 || !isPlain) return { mismatches: [], compared: new Set() };
  const check = new RequestCheck(call, operation, shapes);
  const { request, parameters, binding, place } = operation;
  const needsBody = !binding.optionalBody && request.kind === "object" && /^(POST|PUT|PATCH)$/.test(operation.method);
  for (const body of call.bodies)
    check.value(
      body.kind === "absent" && needsBody ? { kind: "object", fields: [], isOpen: false } : body,
      request,
      [],
      place,
    );
  const fields = parameters.filter((parameter) => parameter.in === "query");
  for (const query of call.queries)
    if (query.kind === "object") check.object(query, { fields, open: !binding.closedQuery, place, isQuery: true }, []);
  return check;
}
