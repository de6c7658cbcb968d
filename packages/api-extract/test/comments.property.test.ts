import { join } from "node:path";
import { openSourceTree } from "@x/core/files";
import fc from "fast-check";
import { expect, test } from "vitest";
import { factsOf } from "./facts-support.js";

/** Each would change a fact, were it code. */
const REMARKS = [
  "class Cat(Plain): pass",
  "class Cat extends Pet {} class Kit : Pet {}",
  "class Wrap implements ResponseBodyAdvice<Object> { setUseTrailingSlashMatch(true); }",
  "AddJsonOptions(o => o.JsonSerializerOptions.PropertyNamingPolicy = null); SuppressModelStateInvalidFilter",
  "func (p Pet) MarshalJSON() {} func main() { gin.New() }",
  "app.url_map.strict_slashes = False; uvicorn.run(app, port=9999)",
  '@app.get("/remark") @GetMapping("/remark") [HttpGet("remark")] r.GET("/remark", h)',
];

const withoutLines = async (files: Record<string, string>) => {
  const { shapes, dtos, ...rest } = await factsOf(files);
  return JSON.stringify({ ...rest, shapes: [...shapes], dtos: [...dtos] }).replace(/("line":|\.\w+:)\d+/g, "$1");
};

test.each(["fastapi", "flask", "django", "go", "spring", "aspnet"])(
  "comments and line endings change no fact of %s but its place",
  async (name) => {
    const tree = openSourceTree({ root: join(import.meta.dirname, "fixtures/served", name) });
    const files = Object.fromEntries(tree.list().map((path) => [path, tree.read(path) ?? ""]));
    const expected = await withoutLines(files);
    const remarks = fc.array(fc.option(fc.constantFrom(...REMARKS), { freq: 2 }), { minLength: 11, maxLength: 23 });
    const property = fc.asyncProperty(remarks, fc.constantFrom("\n", "\r\n"), async (chosen, newline) => {
      const annotated = Object.entries(files).map(([path, text]) => {
        if (!/\.(py|go|java|cs)$/.test(path)) return [path, text];
        const lines = text.split("\n").flatMap((line, index) => {
          const remark = chosen[index % chosen.length];
          return remark ? [`${path.endsWith(".py") ? "#" : "//"} ${remark}`, line] : [line];
        });
        return [path, lines.join(newline)];
      });
      expect(await withoutLines(Object.fromEntries(annotated))).toBe(expected);
    });
    await fc.assert(property, { seed: 12, numRuns: 4, endOnFailure: true });
  },
);
