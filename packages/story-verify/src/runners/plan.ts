import { groupBy, unique } from "@x/core/collections";
import type { Command } from "../execute.js";
import type { Project } from "../project.js";
import { declaredTests } from "../test-source/declared-tests.js";
import type { Candidate } from "../scenarios/candidates.js";
import { cargo } from "./cargo.js";
import { companionTests } from "./companions.js";
import { customRunner } from "./custom.js";
import { go } from "./go.js";
import { gradle } from "./gradle.js";
import { jest } from "./jest.js";
import { maven } from "./maven.js";
import { nodeTest } from "./node-test.js";
import { pytest } from "./pytest.js";
import type { Build, Runner, Scope } from "./runner.js";
import { vitest } from "./vitest.js";

const RUNNERS: readonly Runner[] = [maven, gradle, vitest, jest, nodeTest, cargo, go, pytest];

/** The tool whose build lies nearest to the file. Among equals, the first. */
function ownerOf(
  project: Project,
  file: string,
  runners: readonly Runner[],
): Pick<Build, "runner" | "folder"> | undefined {
  const depth = (folder: string): number => (folder === "." ? 0 : folder.split("/").length);
  const owners = runners.flatMap((runner) => {
    const folder = runner.folderOf(project, file);
    return folder === undefined ? [] : [{ runner, folder }];
  });
  return owners.sort((a, b) => depth(b.folder) - depth(a.folder))[0];
}

/** Chooses the tests to run, and shares them and the sources out among the project's builds. */
export function planBuilds(
  project: Project,
  scope: Scope & { deleted: readonly string[] },
  candidates: readonly Candidate[],
  command?: Command,
): Build[] {
  const runners = command === undefined ? RUNNERS : [customRunner(command)];
  const owners = new Map<string, ReturnType<typeof ownerOf>>();
  const buildKey = (file: string): string | undefined => {
    if (!owners.has(file)) owners.set(file, ownerOf(project, file, runners));
    const owner = owners.get(file);
    return owner && `${owner.runner.name} ${owner.folder}`;
  };

  const storyBuilds = new Set([...scope.sources, ...scope.tests].map(buildKey));
  const companions = [...companionTests(project, [...scope.sources, ...scope.deleted])].flatMap(([source, tests]) =>
    tests.filter((test) => buildKey(test) === buildKey(source)),
  );
  // A few shared words are too weak a reason to start a build that the story does not touch.
  const named = candidates.filter(({ file, rule }) => rule !== "phrase" || storyBuilds.has(buildKey(file)));
  // A helper among the tests would fail some runners for holding none.
  const isRunnable = (file: string): boolean =>
    declaredTests(project, file).length > 0 || /(Tests?|IT|Spec|[._](test|spec))\.\w+$|(^|\/)test_[^/]*$/.test(file);
  const tests = new Set([...scope.tests, ...companions, ...named.map(({ file }) => file)].filter(isRunnable));
  const sources = new Set(scope.sources);

  const builds = [...groupBy(unique([...sources, ...tests]), buildKey).values()].flatMap((files) => {
    const owner = owners.get(files[0] ?? "");
    const among = (chosen: Set<string>): string[] => files.filter((file) => chosen.has(file));
    return owner ? [{ ...owner, sources: among(sources), tests: among(tests) }] : [];
  });
  const [only] = runners;
  return builds.length === 0 && command !== undefined && only
    ? [{ runner: only, folder: ".", sources: [], tests: [] }]
    : builds;
}
