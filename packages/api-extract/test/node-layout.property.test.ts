import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { format } from "oxfmt";
import { expect, test } from "vitest";
import { factsOf } from "./facts-support.js";

const STACKS = ["express", "fastify", "nest", "hono", "koa", "next", "sveltekit", "nitro"];
const SCRIPT = /\.[cm]?[jt]s$/;
/** Each would change a fact if it were code. */
const DECOYS = [
  'app.get("/ghost", (req, res) => res.json({ ghost: 1 }));',
  'import Koa from "koa"; import { Elysia } from "elysia"; require("@trpc/server")',
  '@Controller("ghost") app.setGlobalPrefix("ghost") registerAs( APP_INTERCEPTOR',
  'export const DELETE = () => {}; module.exports.autoPrefix = "/ghost"',
  "proxy, createServer(, require(name), return sql<",
  "don't ` \" {",
];

function filesOf(stack: string): Record<string, string> {
  const root = join(import.meta.dirname, "fixtures", stack);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    paths.map(({ parentPath, name }) => [
      relative(root, join(parentPath, name)).replaceAll("\\", "/"),
      readFileSync(join(parentPath, name), "utf8"),
    ]),
  );
}

/** The facts with no line numbers. An application's id has one too. */
async function placeless(files: Record<string, string>): Promise<unknown> {
  const { shapes, dtos, ...facts } = await factsOf(files);
  const all = { ...facts, shapes: [...shapes], dtos: [...dtos] };
  const text = JSON.stringify(all, (key, value) =>
    key === "line" || key === "column" ? undefined : key === "id" || key === "app" ? value.replace(/:\d+/, "") : value,
  );
  return JSON.parse(text);
}

const comment = fc
  .tuple(fc.constantFrom(...DECOYS), fc.boolean())
  .map(([text, isBlock]) => (isBlock ? `/* ${text} */ ` : `// ${text}\n`));
const layout = fc.record({
  // At a width of 10, nearly every token starts a line, and so may get a comment.
  style: fc.record({
    printWidth: fc.constantFrom(10, 40, 300),
    semi: fc.boolean(),
    singleQuote: fc.boolean(),
    useTabs: fc.boolean(),
  }),
  comments: fc.array(fc.option(comment, { nil: "", freq: 2 }), { minLength: 5, maxLength: 13 }),
  newline: fc.constantFrom("\n", "\r\n"),
});

test.each(STACKS)("comments and reformatting change no fact of %s but its place", async (stack) => {
  const files = filesOf(stack);
  const expected = await placeless(files);
  expect(expected.operations).not.toEqual([]);
  const holds = fc.asyncProperty(layout, async ({ style, comments, newline }) => {
    const changed = { ...files };
    for (const path of Object.keys(files).filter((name) => SCRIPT.test(name))) {
      const { code } = await format(path, files[path], style);
      const lines = code.split("\n").map((line, index) => comments[index % comments.length] + line);
      changed[path] = lines.join("\n").replaceAll("\n", newline);
    }
    expect(await placeless(changed)).toEqual(expected);
  });
  await fc.assert(holds, { seed: 20, numRuns: 8, endOnFailure: true });
});
