// The facts against what the real frameworks did with the same source. fixtures/served/record.js asks them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readApi, type ApiFacts, type DataType, type FieldFact, type Operation } from "@x/api-extract/facts";
import { openSourceTree } from "@x/core/files";
import { expect, test } from "vitest";

interface Answer {
  query?: Record<string, string>;
  body?: unknown;
  response: unknown;
  /** The values without which the request was refused. */
  needs: string[];
  /** The strings in whose place another was refused. */
  restricts: string[];
  otherSlash: number;
}

const kindOf = (value: unknown) => (Array.isArray(value) ? "list" : typeof value);

class Comparison {
  /** Where the facts would block a client that works. */
  readonly wrong: string[] = [];
  /** The refusals that the facts foresee. */
  readonly foreseen = new Set<string>();
  /** The parts of the response that the facts leave open. */
  readonly open: string[] = [];

  constructor(
    private readonly facts: ApiFacts,
    private readonly operation: Operation,
    private readonly answer: Answer,
  ) {
    const { request, response, parameters, binding, trailingSlash } = operation;
    const query = parameters.filter((parameter) => parameter.in === "query");
    this.compareFields(query, !binding.closedQuery, answer.query ?? {}, "query");
    this.compare(request, answer.body, "body");
    this.compare(response, answer.response, "response");
    const status = answer.otherSlash;
    const isRedirect = status >= 300 && status < 400;
    const fits = { refused: status >= 400, redirected: isRedirect, "redirected-get": isRedirect };
    if (trailingSlash && !fits[trailingSlash.otherForm]) this.wrong.push(`the other slash gives ${status}`);
  }

  private compare(type: DataType, value: unknown, at: string): void {
    if (value === null || value === undefined) return;
    if (type.kind === "nullable") return this.compare(type.of, value, at);
    if (type.kind === "unknown" || type.kind === "library" || type.kind === "union") {
      if (at.startsWith("response") && typeof value === "object") this.open.push(at);
    } else if (type.kind === "scalar") this.compareScalar(type, value, at);
    else if (kindOf(value) !== (type.kind === "list" ? "list" : "object") || type.kind === "empty")
      this.wrong.push(`${at} is no ${type.kind}`);
    else if (type.kind === "object") {
      const { fields, open } = this.facts.shapes.get(type.shape)!;
      if (open && at.startsWith("response")) this.open.push(at);
      this.compareFields(fields, open, value as object, at);
    } else if ("of" in type)
      for (const [key, item] of Object.entries(value as object)) this.compare(type.of, item, `${at}.${key}`);
  }

  private compareScalar({ name, values, ignoresCase }: Extract<DataType, { kind: "scalar" }>, value, at: string): void {
    if (!at.startsWith("query") && !values && kindOf(value) !== (name === "integer" ? "number" : name))
      this.wrong.push(`${at} is no ${name}`);
    if (!values) return;
    const spell = (text) => (ignoresCase ? String(text).toLowerCase() : text);
    if (!values.map(spell).includes(spell(value))) this.wrong.push(`${at} may be ${value}`);
    if (!at.startsWith("response") && typeof value === "string")
      this.foresee(`restricts ${at}`, this.answer.restricts.includes(at));
  }

  private compareFields(fields: FieldFact[], open: boolean, object: object, at: string): void {
    const anyCase = this.operation.binding.ignoresCase && !at.startsWith("response");
    const spell = (name: string) => (anyCase ? name.toLowerCase() : name);
    const unsent = new Set(fields);
    for (const [key, value] of Object.entries(object)) {
      const field = fields.find(({ name, aliases = [] }) => [name, ...aliases].map(spell).includes(spell(key)));
      if (!field && !open) this.wrong.push(`${at} has ${key}`);
      if (!field) continue;
      unsent.delete(field);
      if (field.required) this.foresee(`needs ${at}.${key}`, this.answer.needs.includes(`${at}.${key}`));
      this.compare(field.type, value, `${at}.${key}`);
    }
    for (const { name, required } of unsent) if (required) this.wrong.push(`${at} may lack ${name}`);
  }

  private foresee(refusal: string, happened: boolean): void {
    if (happened) this.foreseen.add(refusal);
    else this.wrong.push(`it is not so that it ${refusal}`);
  }
}

test.each(["fastapi", "flask", "django", "go", "spring", "aspnet"])("%s", async (name) => {
  const root = join(import.meta.dirname, "fixtures/served", name);
  const facts = await readApi(openSourceTree({ root }));
  const answers: Record<string, Answer> = JSON.parse(readFileSync(join(root, "answers.json"), "utf8"));
  const wrong: string[] = [];
  const unknown: string[] = [];
  for (const [request, answer] of Object.entries(answers)) {
    const [method, url] = request.replace(/\/$/, "").split(" ");
    const operation = facts.operations.find(
      (found) => [method, "ANY"].includes(found.method) && found.path.replace(/\{\w+\}/, "1") === url,
    );
    if (!operation) {
      wrong.push(`${request}: it is served`);
      continue;
    }
    const compared = new Comparison(facts, operation, answer);
    wrong.push(...compared.wrong.map((claim) => `${request}: ${claim}`));
    const refusals = [...answer.needs.map((at) => `needs ${at}`), ...answer.restricts.map((at) => `restricts ${at}`)];
    const left = [...refusals.filter((refusal) => !compared.foreseen.has(refusal)), ...compared.open];
    if (answer.otherSlash >= 400 && !operation.trailingSlash) left.push("the other slash");
    if (left.length > 0) unknown.push(`${request}: ${left.join(", ")}\n`);
  }
  expect(wrong).toEqual([]);
  // Knowing less blocks nobody, but is a loss.
  await expect(unknown.join("")).toMatchFileSnapshot(join(root, "unknown.txt"));
});
