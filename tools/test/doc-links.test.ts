import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { tempProject } from "#testing";
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { repoRoot, workspacePackages } from "../workspace.js";

const parse = (file) => new MarkdownIt({ html: true }).parse(readFileSync(file, "utf8"), {});

function anchors(file) {
  const slugger = new Slugger();
  const tokens = parse(file);
  const headings = tokens.filter((_, index) => tokens[index - 1]?.type === "heading_open");
  const text = ({ children }) => children.map(({ type, content }) => (type === "html_inline" ? "" : content)).join("");
  return headings.map((heading) => slugger.slug(text(heading)));
}

function brokenLinks(file) {
  return parse(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .map(String)
    .filter((link) => !/^[a-z]+:/i.test(link))
    .filter((link) => {
      const [path, anchor] = link.split("#").map(decodeURIComponent);
      const target = path ? resolve(dirname(file), path) : file;
      return (
        !existsSync(target) || (anchor !== undefined && target.endsWith(".md") && !anchors(target).includes(anchor))
      );
    });
}

const pages = [
  ...readdirSync(repoRoot),
  ...readdirSync(join(repoRoot, "docs"), { recursive: true, encoding: "utf8" }).map((file) => `docs/${file}`),
  ...readdirSync(join(repoRoot, "examples")).map((folder) => `examples/${folder}/README.md`),
  ...workspacePackages().map(({ folder }) => `packages/${folder}/README.md`),
].filter((page) => page.endsWith(".md") && existsSync(join(repoRoot, page)));

test.each(pages)("the relative links in %s resolve", (page) => {
  expect(brokenLinks(join(repoRoot, page))).toEqual([]);
});

test("a missing file or heading is a broken link, and code is no link", () => {
  const root = tempProject({
    "a.md":
      "# Top\n[1](b%20c.md#the---root-flag) [2](#top) [3](gone.md) [4](b%20c.md#gone) `[5](code.md)` ![6](gone.png)",
    "b c.md": "## The `--root` flag",
  });
  expect(brokenLinks(join(root, "a.md"))).toEqual(["gone.md", "b%20c.md#gone", "gone.png"]);
});

test("every check, doubt and kind of gap of the seam validator is explained", async () => {
  const folder = join(repoRoot, "docs/seam-validator");
  const docs = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("\n");
  const { DOUBTS } = await import("../../packages/seam-validator/src/verdict/doubts.js");
  const { GAPS } = await import("../../packages/seam-validator/src/verdict/gaps.js");
  const { RULES } = await import("../../packages/seam-validator/src/verdict/rules.js");
  expect([RULES, DOUBTS, GAPS].flatMap(Object.keys).filter((id) => !docs.includes(`\`${id}\``))).toEqual([]);
});
