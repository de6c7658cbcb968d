// The one answer to "is this product code": not a dependency, build output or a test.
import { posix } from "node:path";
import { isManifest } from "./packages.js";
import { foldersAbove } from "./paths.js";

const NEVER_SOURCE =
  /^(node_modules|bower_components|site-packages|__pycache__|__tests?__|__mocks__|__fixtures__|testdata|\.(?!well-known$).+)$/;
const OUTPUT = /^(dist|build|out|target|obj|vendor|coverage|venv|storybook-static|staticfiles)$/;
const TESTS = /^(tests?|e2e|cypress|integrationTest|testFixtures|integration[-_]tests?)$/i;
const DOTNET_TESTS = /.\.\w*Tests?(\.\w+)?$/i;
/** Below these, `test` is a feature's name even when the feature has tests of its own. */
const FEATURE_PARENT = /(^|\/)(src\/main\/.*|routes|controllers|modules|features|pages|api)$/;
/** And two kinds of generated file, which are large: minified scripts, and the copies of its model that EF Core keeps. */
const TEST_FILE =
  /(\.((client|server)?test|spec|e2e-spec|e2e|integ|cy|stories)\.[cm]?[jt]sx?|_test\.(go|py)|(^|\/)(test_[^/]*|conftest|tests)\.py|\.min\.js|\.Designer\.cs)$/;
/** Python's models, migrations and routes are named for their subject, which may be a `lab_test`. */
const NAMED_FOR_SUBJECT =
  /(^|\/)(models|migrations|versions|api|routes|routers|views|endpoints)\/(test_[^/]*|[^/]*_test)\.py$/;
const ASIDE = /^(examples?|samples?|fixtures?|docs?|benchmarks?|scripts)$/i;

/** Whether a folder holds dependencies, build output or tests, as far as its name and its neighbours show. */
export function isOutsideProduct(folder: string, siblings: readonly string[]): boolean {
  const name = posix.basename(folder);
  if (NEVER_SOURCE.test(name) || DOTNET_TESTS.test(name)) return true;
  if (name === "bin") return siblings.some((sibling) => sibling.endsWith(".csproj"));
  const isTests = TESTS.test(name);
  if (!isTests && !OUTPUT.test(name)) return false;
  // `vendor`, `build` and `tests` are ordinary words too, so they count only where a tool would put them.
  const parent = posix.dirname(folder);
  return parent === "." || (isTests && posix.basename(parent) === "src") || siblings.some(isManifest);
}

/** The files below `from`, less tests and what lies with them: `app/tests/helpers.py` goes, `pages/tests/list.ts` stays. */
export function withoutTests(files: readonly string[], from: string): string[] {
  const isTestFolder = (folder: string): boolean =>
    folder.length > from.length && TESTS.test(posix.basename(folder)) && !FEATURE_PARENT.test(posix.dirname(folder));
  const hasSubjectBeside = (file: string): boolean =>
    files.includes(file.replace(/(?<=^|\/)test_(?=[^/]*$)|_test(?=\.py$)/, ""));
  const isProduct = (file: string): boolean =>
    NAMED_FOR_SUBJECT.test(file) && !foldersAbove(file).some(isTestFolder) && !hasSubjectBeside(file);
  const tests = new Set(files.filter((file) => TEST_FILE.test(file) && !isProduct(file)));
  const folders = [...new Set([...tests].flatMap(foldersAbove))].filter(isTestFolder);
  return files.filter((file) => !tests.has(file) && !folders.some((folder) => file.startsWith(`${folder}/`)));
}

/** Whether a folder holds samples, documents or a maintainer's scripts: `scripts` beside a manifest, but not `resources/scripts`. */
export function isAside(folder: string, isBesideManifest: boolean): boolean {
  return isBesideManifest && ASIDE.test(posix.basename(folder));
}
