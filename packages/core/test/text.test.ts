import { join } from "node:path";
import { tempProject } from "#testing";
import { closestWord, similarity } from "@x/core/suggest";
import { compareText, countOf, decodeText, positionFinder, readText } from "@x/core/text";
import fc from "fast-check";
import { expect, test } from "vitest";

const utf16be = (text) => Buffer.from(text, "utf16le").swap16();
const lines = fc.array(fc.string({ unit: "grapheme" }), { maxLength: 6 });

test("any text survives every Unicode encoding and line end", () => {
  const encoders = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => utf16be(`\ufeff${text}`),
  ];
  fc.assert(
    fc.property(lines, fc.constantFrom("\n", "\r\n", "\r"), fc.constantFrom(...encoders), (rows, end, encode) => {
      expect(decodeText(encode(rows.join(end)))).toBe(rows.join("\n"));
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each([
  ["UTF-8 with a stray Latin-1 byte", Buffer.concat([Buffer.from("表 "), Buffer.of(0xe9)]), "表 \ufffd"],
  ["text with a stray NUL", Buffer.from(`${"a\n".repeat(99)}\0`), `${"a\n".repeat(99)}\0`],
  ["an empty file", Buffer.alloc(0), ""],
])("reads %s", (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});

test.each([
  ["gone.txt", "path-not-found", "gone.txt: no such file or folder"],
  ["dir", "file-unreadable", "dir: cannot be read: it is a folder, not a file"],
  ["big.txt", "file-too-large", "big.txt: is larger than the limit of 1 MB"],
])("says why %s cannot be read", (file, code, message) => {
  const root = tempProject({ "dir/a.png": Buffer.of(0x89, 0x50, 0, 0, 1), "big.txt": "x".repeat(2 ** 20 + 1) });
  expect(() => readText(join(root, file), file, 2 ** 20)).toThrow(expect.objectContaining({ code, message, file }));
});

test("a position agrees with counting lines", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("a", "\n") }), fc.nat(), (text, pick) => {
      const offset = pick % (text.length + 1);
      const before = text.slice(0, offset).split("\n");
      expect(positionFinder(text)(offset)).toEqual({ line: before.length, column: before.at(-1).length + 1 });
    }),
    { seed: 1 },
  );
});

test("orders and counts without a locale", () => {
  expect(["é", "a", "Z"].sort(compareText)).toEqual(["Z", "a", "é"]);
  expect([countOf(1, "table"), countOf(0, "table"), countOf(2, "index", "indexes")]).toEqual([
    "1 table",
    "0 tables",
    "2 indexes",
  ]);
});

test("suggests only a close word, and the closest", () => {
  expect(closestWord("EMIAL", ["name", "email"])).toBe("email");
  expect(closestWord("user_ids", ["user_idx1", "user_id"])).toBe("user_id");
  expect(closestWord("id", ["at", "ip"])).toBeUndefined();
  expect([similarity("", ""), similarity("ab", "ax"), similarity("a", "b")]).toEqual([1, 0.5, 0]);
});
