import { opaque, stringOf, type Call, type Evaluator, type Opaque, type Value } from "@x/syntax";

const SETTING = /^[A-Z][A-Z\d_]*$/;

/** The class or module that `"package.module"` or `"package.module.Class"` names. */
function imported(evaluator: Evaluator, path: string, { context }: Call): Value | undefined {
  const whole = evaluator.project.module(path, context);
  const definition = whole ?? evaluator.project.module(path.replace(/[.:]\w+$/, ""), context);
  if (definition?.kind !== "module") return undefined;
  const module: Value = { kind: "module", definition };
  return whole ? module : evaluator.member(module, path.replace(/^.*[.:]/, ""));
}

function namesIn({ project }: Evaluator, source: Value): string[] {
  const type = source.kind === "object" ? source.instanceOf : source;
  if (type?.kind === "type")
    return project.ancestors(type.declaration).flatMap(({ declaration }) => declaration.fields.map(({ name }) => name));
  const body = source.kind === "module" ? project.file(`${source.definition.path}.py`)?.body : undefined;
  return (body ?? []).flatMap((statement) =>
    statement.kind === "variable" && statement.target.kind === "name" ? [statement.target.name] : [],
  );
}

/** Reads a call on `app.config`, which prefixes are often taken from. What it is given are defaults of settings. */
export function onConfigCall(evaluator: Evaluator, config: Value, call: Call, result: Opaque): void {
  const [first] = call.args;
  const text = stringOf(first);
  const set = (name: string, fallback: Value): void => {
    if (SETTING.test(name)) evaluator.assign(config, name, opaque(name, { fallback }));
  };
  if (call.name === "get" && text !== undefined) {
    const known = evaluator.member(config, text);
    result.fallback = known.kind === "opaque" ? (known.fallback ?? result.fallback) : known;
  } else if (call.name === "update" || call.name === "from_mapping") {
    for (const [name, value] of call.named) set(name, value);
  } else if (call.name === "from_object") {
    const source =
      text === undefined ? (first?.kind === "opaque" ? first.fallback : first) : imported(evaluator, text, call);
    if (source) for (const name of namesIn(evaluator, source)) set(name, evaluator.member(source, name));
  }
}
