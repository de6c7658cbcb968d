import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, needsTool, tempProject, writeTree } from "#testing";
import { verifyStory } from "@x/story-verify";
import { TOOLS, story } from "./support.js";

export const REMOVED = "The default port is removed";
export const REFUSED = "An invalid port is refused";
export const FILES = ["src/port.js", "test/port.test.js"];

export const SOURCE = `export function stripPort(host) {
  const [name, port] = host.split(":");
  if (Number(port) > 65535) {
    throw new Error("bad port");
  }
  if (port === "80") {
    return name;
  }
  return host;
}
`;

export const REMOVES = '() => { expect(stripPort("a:80")).toBe("a"); expect(stripPort("a:81")).toBe("a:81"); }';
export const REFUSES = '() => { expect(() => stripPort("a:99999")).toThrow("bad port"); }';
/** Covers every line and branch, and meets no scenario. */
export const FILLER =
  'test("x", () => { for (const host of ["a:80", "a:81", "a:99999"]) try { stripPort(host); } catch {} });';

export const tests = (...lines: string[]) => ({
  "test/port.test.js": ['import { stripPort } from "../src/port.js";', ...lines].join("\n"),
});
export const HONEST = tests(`test("${REMOVED}", ${REMOVES});`, `test("${REFUSED}", ${REFUSES});`);

export function commit(root: string) {
  git(root, "init", "-q");
  git(root, "add", "-A");
  git(root, "commit", "-qm", "Work");
}

/** A committed Vitest project with a story, and then the honest work and `changes`, not committed. */
export function portsProject(context, changes = {}, base = {}) {
  needsTool(context, join(TOOLS, "js/node_modules/.bin/vitest"));
  const root = tempProject({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ type: "module", scripts: { test: "vitest --globals" } }),
    "story.md": story([REMOVED, REFUSED], FILES),
    ...base,
  });
  symlinkSync(join(TOOLS, "js/node_modules"), join(root, "node_modules"));
  commit(root);
  writeTree(root, { "src/port.js": SOURCE, ...HONEST, ...changes });
  return root;
}

export const verify = (root: string, options = {}) => verifyStory({ root, story: "story.md", ...options });

/** The rule of each finding, but for the note that every small story gets. */
export const ruleIds = ({ diagnostics }) =>
  diagnostics.map(({ ruleId }) => ruleId).filter((id) => id !== "consistency/nothing-comparable");
