const TEST_NAME =
  /[.-](test|spec|e2e-spec|cy)\.[cm]?[jt]sx?$|_test\.(go|py|dart)$|(^|\/)(test_[^/]*|conftest|tests)\.(py|rs)$/;
const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|__fixtures__|testdata|e2e|src\/\w+Test|src\/testFixtures|[^/]+\.\w*Tests?)\//;
const TEST_SUPPORT =
  /(^|\/)(__snapshots__|cypress)\/|^spec\/|(^|\/)test\.[cm]?[jt]s$|_(spec|test)\.(rb|exs)$|\.(feature|bats)$/;
const BUILD_SETUP = new RegExp(
  `(^|/)(${[
    String.raw`package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|(yarn|bun|uv|poetry|Cargo)\.lock|tsconfig[\w.-]*\.json`,
    String.raw`(vite|vitest|jest|playwright|cypress|babel)[\w.-]*\.(config|setup|workspace)\.\w+|\.mocharc\.\w+`,
    String.raw`pom\.xml|(build|settings)\.gradle(\.kts)?|libs\.versions\.toml|(mvn|gradle)w|(\.mvn|gradle/wrapper)/.+`,
    String.raw`go\.(mod|sum|work)|Cargo\.toml|[^/]+\.(csproj|sln)|Makefile|[Jj]ustfile`,
    String.raw`pyproject\.toml|(pytest|tox)\.ini|setup\.(cfg|py)|requirements[\w-]*\.txt|\.gitignore`,
  ].join("|")})$`,
);
const DEPENDENCIES = /(^|\/)(node_modules|\.?venv|site-packages|\.yarn|\.pnp\.\w+)(\/|$)/;
const CACHE =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.(gradle|turbo|cache|tox|nox|worktrees)|\.claude\/worktrees)(\/|$)/;
const OUTPUT =
  /(^|\/)(dist|build|out|target|obj|bin|coverage|\.(next|nuxt|output|svelte-kit)|[^/]+\.tsbuildinfo)(\/|$)/;

/** By its name, or with `byFolder` also by the folder that holds it. */
export function isTestFile(file: string, { byFolder }: { byFolder: boolean }): boolean {
  // Below src/main, `test` is only a package's name.
  if (/(^|\/)src\/main\/(java|kotlin|scala|groovy)\//.test(file)) return false;
  return TEST_NAME.test(file) || (byFolder && TEST_FOLDER.test(file));
}

/** Tests, and what runs them. With a new script or test library taken away, any test would fail. */
export function isMeansOfTesting(file: string): boolean {
  return isTestFile(file, { byFolder: true }) || TEST_SUPPORT.test(file) || BUILD_SETUP.test(file);
}

export function isDependencyPath(path: string): boolean {
  return DEPENDENCIES.test(path);
}

export function isCachePath(path: string): boolean {
  return CACHE.test(path);
}

/** Whether a path that git ignores is a cache or a build's output. */
export function isGeneratedPath(path: string): boolean {
  return CACHE.test(path) || OUTPUT.test(path);
}
