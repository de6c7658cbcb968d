export { isBundle } from "./bundles.js";
export { Evaluator } from "./evaluate/evaluator.js";
export type { Condition, EvaluatorOptions } from "./evaluate/machine.js";
export { concat, stringOf, withDefaults } from "./evaluate/strings.js";
export {
  alternatives,
  callChain,
  constant,
  either,
  isFunction,
  isNullish,
  list,
  opaque,
  truthOf,
} from "./evaluate/value.js";
export type {
  Call,
  CallSite,
  FunctionValue,
  ListValue,
  ObjectValue,
  Opaque,
  TypeValue,
  Typed,
  Value,
} from "./evaluate/value.js";
export { languageOf, type Language } from "./language.js";
export { routeNamedIn } from "./parse/template-tags.js";
export { Project, type Ancestor } from "./project.js";
export { PythonClasses, type ClassMember, type PythonClass } from "./python/classes.js";
export { argumentOf, constructionOf, libraryOf } from "./python/values.js";
export {
  boundNames,
  dottedName,
  fileOf,
  findAnnotation,
  findArgument,
  lastName,
  leadingText,
  nonNullable,
  simpleName,
  substituteType,
  typeText,
  visit,
  type SyntaxNode,
} from "./query.js";
export { importsAutomatically } from "./resolve/auto-imports.js";
export { qualifiedName, type Definition } from "./resolve/definition.js";
export { importsModule, summaryOf, type Summary } from "./summary.js";
export type * from "./tree.js";
