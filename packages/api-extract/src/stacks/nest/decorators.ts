import {
  constant,
  fileOf,
  simpleName,
  summaryOf,
  type Annotation,
  type Evaluator,
  type TypeValue,
  type Value,
} from "@x/syntax";
import { mentions } from "../code.js";
import { flatten } from "../node/values.js";

/** One of Nest's decorators, applied directly or through one of the project's. */
export interface Decorator {
  name: string;
  module: string;
  line: number;
  /** Evaluated on demand. */
  args: () => Value[];
}

/** A project's decorator is run only if its file mentions something that matters here. */
const MAY_WRAP =
  /^(Controller|RequestMapping|Get|Post|Put|Patch|Delete|All|Version|HttpCode|Body|Query|Param|Use(Pipes|Interceptors|Guards)|Api\w*Response)$/;

function wrapped(value: Value, line: number, depth = 0): Decorator[] {
  return flatten(value).flatMap((option) => {
    if (option.kind !== "opaque" || !option.call || option.module === undefined || depth > 4) return [];
    const { name, args } = option.call;
    return name === "applyDecorators"
      ? args.flatMap((arg) => wrapped(arg, line, depth + 1))
      : [{ name, module: option.module, line, args: () => args }];
  });
}

/** The library decorators on something written in the class `owner`. */
export function decoratorsOf(
  evaluator: Evaluator,
  owner: TypeValue,
  { annotations }: { annotations: Annotation[] },
): Decorator[] {
  return annotations.flatMap(({ name, args, expression, line }): Decorator[] => {
    const found = evaluator.project.resolve(name, owner.declaration);
    if (!found || found.kind === "external") {
      const values = (): Value[] => args.map(({ value }) => evaluator.evaluateOn(owner, value));
      return [{ name: simpleName(found?.path ?? name), module: found?.module ?? "@nestjs/common", line, args: values }];
    }
    const file =
      found.kind === "variable" ? found.file : found.kind === "function" ? fileOf(found.declaration) : undefined;
    return file && mentions(summaryOf(file).names, MAY_WRAP)
      ? wrapped(evaluator.evaluateOn(owner, expression), line)
      : [];
  });
}

export function findDecorator(decorators: Decorator[], name: string): Decorator | undefined {
  return decorators.find((decorator) => decorator.name === name && decorator.module.startsWith("@nestjs/"));
}

/** The first argument, or an empty path where there is none. */
export function firstArgument(decorator: Decorator | undefined): Value {
  return decorator?.args()[0] ?? constant(undefined);
}
