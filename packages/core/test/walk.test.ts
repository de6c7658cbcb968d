import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, needsTool, tempProject } from "#testing";
import { walk } from "@x/core/files";
import fc from "fast-check";
import { expect, test } from "vitest";

test("survives link loops and dangling links, and lists a folder under its own name", () => {
  const root = tempProject({ "z/a [1].md": "", ".git/config": "" });
  symlinkSync("..", join(root, "z/up"));
  symlinkSync("z", join(root, "alias"));
  symlinkSync("self", join(root, "self"));
  symlinkSync("gone", join(root, "dangling"));
  symlinkSync("z/a [1].md", join(root, "link.md"));
  expect(walk(root)).toEqual(["link.md", "z/a [1].md"]);
  const links = {};
  walk(root, { onLink: (path, resolves) => (links[path] = resolves) });
  expect(links).toEqual({ alias: true, dangling: false, "link.md": true, self: false, "z/up": true });
  expect(walk(root, { followLinks: false })).toEqual(["z/a [1].md"]);
});

test("nested .gitignore files decide as they do in git", (context) => {
  needsTool(context, "git");
  const root = tempProject({
    ".gitignore": "*.log\r\n/top.txt\r\ngen*/\r\n",
    "a/.gitignore": "!keep.log\nlocal/\n!gen*/\n",
    ...Object.fromEntries(
      [
        "top.txt",
        "x.log",
        "gen/a",
        "a/top.txt",
        "a/keep.log",
        "a/x.log",
        "a/local/a",
        "a/gen [1]/a",
        "a/gen [1]/x.log",
        "b/local/a",
      ].map((file) => [file, ""]),
    ),
  });
  git(root, "init");
  const listed = git(root, "ls-files", "--others", "--exclude-per-directory=.gitignore").split("\n");
  expect(listed).toContain("a/gen [1]/a");
  expect(walk(root, { gitignore: true })).toEqual(listed);
});

test("a folder given by name is read although it is ignored or skipped", () => {
  const root = tempProject({ ".gitignore": "out/\n", "out/a": "", "out/skip/b": "" });
  expect(walk(root, { from: "out", gitignore: true, skipFolder: () => true })).toEqual(["out/a"]);
});

test("a folder that cannot be read is thrown or handed over", () => {
  const root = tempProject();
  const errors = [];
  expect(walk(root, { from: "gone", onError: ({ message }) => errors.push(message) })).toEqual([]);
  expect(errors).toEqual(["gone: no such file or folder"]);
  expect(() => walk(root, { from: "gone" })).toThrow(expect.objectContaining({ code: "path-not-found" }));
});

test("any rules hide what they hide from git", (context) => {
  needsTool(context, "git");
  const names = ["a", "Ab", "a.b", "b a", "#a"];
  const files = names.flatMap((top) => names.flatMap((inner) => [`${top}/${inner}.c`, `${top}/${inner}/${top}`]));
  const root = tempProject(Object.fromEntries(files.map((file) => [file, ""])));
  git(root, "init");
  const piece = fc.constantFrom("a", "b", ".", ".c", "*", "?", "[Aa]", "[!a]", "[a-b]", "\\#", "\\ ", " a");
  const part = fc.oneof(
    fc.constantFrom("**", ...names),
    fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join("").replace(/\*+/g, "*")),
  );
  const rule = fc
    .tuple(
      fc.constantFrom("", "", "!", "/"),
      fc.array(part, { minLength: 1, maxLength: 2 }),
      fc.constantFrom("", "/", " "),
    )
    .map(([start, parts, end]) => start + parts.join("/") + end);
  const property = fc.property(fc.array(rule, { minLength: 1, maxLength: 4 }), (rules) => {
    writeFileSync(join(root, ".gitignore"), rules.join("\n"));
    const listed = git(root, "ls-files", "--others", "--exclude-per-directory=.gitignore").split("\n");
    expect(walk(root, { gitignore: true })).toEqual(listed.filter(Boolean));
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
