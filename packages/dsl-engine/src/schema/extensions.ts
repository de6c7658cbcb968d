import { excludes, lookUp } from "../collections/index.js";
import { didYouMean, nameSome, reasonOf, type Finding } from "../findings/index.js";
import type { Dsl, Extension, JsonSchema } from "../model/dsl.js";
import { EXTENSION_ALIASES, extensionHolders, type ExtensionHolder } from "../model/extensions.js";
import type { CompilerLoader, SchemaCompiler } from "../model/schema-compiler.js";
import { child, toPlain, type MapNode, type Node, type Path } from "../yaml/node.js";
import { typedPath } from "./explain.js";

function valueFindings(at: Path, node: Node, schema: JsonSchema, compiler: SchemaCompiler): Finding[] {
  const rule = "extension-schema-violation";
  const key = String(at.at(-1));
  try {
    return compiler.check(schema, toPlain(node)).map(({ path, message, hint }) => ({
      rule,
      at: [...at, ...typedPath(node, path)],
      path: at.length,
      message: `\`${key}\` breaks its schema: ${message.replace(/^the document/, "the value")}`,
      hint,
    }));
  } catch (error) {
    const message = `the schema of \`${key}\` cannot be compiled: ${reasonOf(error)}`;
    return [{ rule, at: ["extensions", key, "schema"], message, fault: "shared" }];
  }
}

function* holderFindings(holder: ExtensionHolder, dsl: Dsl, compiler: SchemaCompiler | undefined): Generator<Finding> {
  const inScope = ({ scope = [] }: Extension): boolean => !excludes(scope, holder.scope);
  for (const key of holder.keys) {
    const at = [...holder.at, key];
    const declared = lookUp(dsl.extensions, key);
    const value = child(holder.node, key);
    if (!declared) {
      yield {
        rule: "undeclared-extension",
        severity: dsl.extensions_strict ? "error" : "warning",
        at,
        onKey: true,
        fault: "shared",
        message: `\`${key}\` is not declared`,
        hint: didYouMean(key, Object.keys(dsl.extensions)) ?? "Declare it under `extensions`.",
      };
    } else if (!inScope(declared)) {
      const message = `\`${key}\` is declared for ${nameSome(declared.scope ?? [])}, not for \`${holder.scope}\``;
      yield { rule: "extension-scope-mismatch", at, onKey: true, message, hint: "Move it, or widen its `scope`." };
    } else if (declared.schema && compiler && value) yield* valueFindings(at, value, declared.schema, compiler);
  }
  for (const [key, declared] of Object.entries(dsl.extensions)) {
    if (!declared.required || !key.startsWith("x-") || !inScope(declared) || holder.keys.includes(key)) continue;
    const message = `every \`${holder.scope}\` must have \`${key}\``;
    yield { rule: "extension-required-missing", at: holder.at, message, hint: "Add it, or narrow its `scope`." };
  }
}

/** Checks `x-` keys against their declarations, if there are any or the DSL is strict about them. */
export async function checkExtensions(root: MapNode, dsl: Dsl, schemas: CompilerLoader): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [alias, name] of EXTENSION_ALIASES) {
    if (!root.entries.has(alias)) continue;
    const message = `\`${alias}\` is deprecated`;
    findings.push({
      rule: "deprecated-property",
      at: [alias],
      onKey: true,
      message,
      hint: `Rename it to \`${name}\`.`,
    });
  }
  const declarations = Object.entries(dsl.extensions);
  for (const [key] of declarations.filter(([name]) => !name.startsWith("x-"))) {
    const message = `the extension \`${key}\` does not start with \`x-\``;
    findings.push({ rule: "x-extension-key-prefix", at: ["extensions", key], message, hint: `Name it \`x-${key}\`.` });
  }
  if (declarations.length === 0 && !dsl.extensions_strict) return findings;
  const compiler = declarations.some(([, { schema }]) => schema) ? await schemas() : undefined;
  return [...findings, ...extensionHolders(root).flatMap((holder) => [...holderFindings(holder, dsl, compiler)])];
}
