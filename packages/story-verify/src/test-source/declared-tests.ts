import { fileKind, isJvmFile, isScriptFile } from "../file-kinds.js";
import type { Project } from "../project.js";

const TEXT = String.raw`(?:"((?:[^"\\\n]|\\.){1,400})"|'((?:[^'\\\n]|\\.){1,400})'|\x60([^\x60]{1,400})\x60)`;
const pattern = (source: string): RegExp => new RegExp(source, "gu");

const PATTERNS: [(file: string) => boolean, RegExp][] = [
  [isScriptFile, pattern(String.raw`(?:\b(?:it|test|describe|suite)(?:\.\w+){0,3}|[\]\x60]\))\(\s*${TEXT}`)],
  [
    isJvmFile,
    pattern(String.raw`@(?:DisplayName|Tag)\(\s*${TEXT}|\b(?:void|fun|def) +(?:([\p{L}\p{N}_$]+)|${TEXT}) *\(`),
  ],
  [(file) => file.endsWith(".cs"), pattern(String.raw`DisplayName *= *${TEXT}|\b(?:void|Task) +([\p{L}\p{N}_]+) *\(`)],
  [(file) => file.endsWith(".go"), pattern(String.raw`\bfunc +(Test[\p{L}\p{N}_]*)\(|(?:\.Run\(|\bname: *)${TEXT}`)],
  [(file) => file.endsWith(".py"), pattern(String.raw`\bdef +(test[\p{L}\p{N}_]*)`)],
  [(file) => file.endsWith(".rs"), pattern(String.raw`#\[(?:\w+::)?(?:rs)?test\b[^{}]{0,400}?\bfn +([\p{L}\p{N}_]+)`)],
];

/**
 * The names that a file seems to give its tests. A quick scan is enough, since it only chooses files to run and
 * words hints: whether a test exists and passed is taken from the results.
 */
export function declaredTests(project: Project, file: string): string[] {
  const found = PATTERNS.find(([applies]) => applies(file))?.[1];
  if (!found) return [];
  return [...project.read(file).matchAll(found)].flatMap((match) => match.slice(1).find(Boolean) ?? []);
}

export interface DeclaredTest {
  name: string;
  file: string;
}

/** Those of every test file in the project. Rust keeps its unit tests in the source files. */
export function allDeclaredTests(project: Project): DeclaredTest[] {
  return project
    .files()
    .filter((file) => fileKind(file) === "test" || file.endsWith(".rs"))
    .flatMap((file) => declaredTests(project, file).map((name) => ({ name, file })));
}
