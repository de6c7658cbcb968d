// The copy reads tree-sitter's memory, so it is held to what the library's own interface says.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { loadRuntime, parseNodes } from "../src/parse/grammars.js";

const LONG = `"${"é𝒳".repeat(4000)}"`;
const SAMPLES = {
  typescript: `import a, { type B } from "./a";\n/* c */ @D() export class C<T> extends E { x?: T = ${LONG}; async m({ a, ...b }: B) { for (const [k] of a?.b ?? []) return \`\${k}\` } }\n`,
  tsx: "export default () => <A b={c} {...d}>text <e.F /> {/* g */ h ? 1 : null}</A>; // i\nlet get = (x) => x in y",
  java: 'package p;\n@A(b = "c") record R<T>(int a) implements I { /** d */ static List<T> f(int... x) throws E { return switch (a) { case 1 -> null; }; } }',
  c_sharp:
    'namespace N;\n[A("b")] public class C(int a) : B { public string? P { get; init; } = $"{a}x"; // c\n int F<T>() => a is > 1 and not 3 ? 1 : 2; }',
  go: 'package p\nimport x "a/b"\ntype T[K any] struct { *B; a, b []K `json:"a"` } // c\nfunc (t *T[K]) F() (n int, err error) { if v, ok := m["k"]; !ok { return } }\n',
  python:
    'from . import a as b\n@c(d=1)\nclass C(B):\n    # e\n    x: int = f"{y!r} z"\n    async def f(self, *a, **k) -> T:\n        return [i for i in a if i not in k]\n',
};

const isComment = ({ type }) => /^(\w+_)?comment$/.test(type);

const ofLibrary = (node, fieldName) => ({
  at: [node.type, fieldName, node.startIndex, node.endIndex, node.startPosition.row + 1, node.startPosition.column + 1],
  tokens: node.children.filter((child) => !child.isNamed).map(({ type }) => type),
  children: node.children.flatMap((child, index) =>
    child.isNamed && !isComment(child) ? [ofLibrary(child, child.isExtra ? null : node.fieldNameForChild(index))] : [],
  ),
});

const ofCopy = (node) => ({
  at: [node.type, node.fieldName, node.start, node.end, node.line, node.column],
  tokens: node.tokens,
  children: node.children.map(ofCopy),
});

const errorLines = (node) => [
  ...(node.isError || node.isMissing ? [node.startPosition.row + 1] : []),
  ...node.children.flatMap(errorLines),
];

test.each(Object.entries(SAMPLES))(
  "a copied %s tree is the library's, for whole and damaged code",
  async (grammar, sample) => {
    await Promise.all([loadRuntime(), Parser.init()]);
    const wasm = readFileSync(new URL(`../dist/grammars/tree-sitter-${grammar}.wasm`, import.meta.url));
    const parser = new Parser().setLanguage(await Language.load(wasm));
    const cut = fc.tuple(fc.nat(150), fc.nat(6), fc.constantFrom("", "(", "}", "\n", " ".repeat(300), "§"));
    const property = fc.property(fc.array(cut, { maxLength: 2 }), (cuts) => {
      const text = cuts.reduce(
        (code, [at, length, added]) => code.slice(0, at) + added + code.slice(at + length),
        sample,
      );
      const copy = parseNodes(grammar, text);
      const tree = parser.parse(text);
      expect(ofCopy(copy.root)).toEqual(ofLibrary(tree.rootNode, null));
      expect(copy.errorLines).toEqual([...new Set(errorLines(tree.rootNode))]);
      tree.delete();
    });
    fc.assert(property, { seed: 7, numRuns: 40, examples: [[[]]] });
  },
);
