import { join, posix } from "node:path";
import { unique } from "@x/core/collections";
import { XError } from "@x/core/errors";
import { records, stringOf } from "../parsed-values.js";
import { watchArtifacts } from "./artifacts.js";
import { isJvmFile } from "../file-kinds.js";
import { qualifiedClassName } from "../jvm-package.js";
import type { Project } from "../project.js";
import { parseXml } from "../xml.js";
import { foldersWith, launcher, type Job, type Runner } from "./runner.js";

// With no version, Maven takes the project's own. Two versions of the agent in one JVM would crash it.
const JACOCO = "org.jacoco:jacoco-maven-plugin";

function readPom(project: Project, folder: string): Record<string, unknown> {
  const file = posix.join(folder, "pom.xml");
  try {
    return records(parseXml(project.read(file), file).project)[0] ?? {};
  } catch (error) {
    // Maven will say what is wrong with it.
    if (error instanceof XError) return {};
    throw error;
  }
}

function modulesOf(project: Project, folder: string): string[] {
  const names = records(readPom(project, folder).modules).flatMap(({ module }) => [module].flat().map(stringOf));
  return names.map((name) => posix.join(folder, name.replace(/(^|\/)pom\.xml$/, ""), "."));
}

/** The outermost build that has the file's module in its reactor. */
function reactorOf(project: Project, file: string): string | undefined {
  const [nearest, ...above] = foldersWith(project, file, ["pom.xml"]);
  const chain = nearest === undefined ? [] : [nearest];
  for (const folder of above)
    if (modulesOf(project, folder).some((module) => chain.includes(module))) chain.push(folder);
  return chain.at(-1);
}

/** The data file that the build fixes for its agent, which no property can then move. */
function fixedDataFile({ project, sources }: Job): string | undefined {
  const poms = unique(sources.flatMap((file) => foldersWith(project, file, ["pom.xml"])));
  const plugins = poms
    .flatMap((folder) => records(readPom(project, folder).build))
    .flatMap((build) => [build, ...records(build.pluginManagement)])
    .flatMap((holder) => records(holder.plugins).flatMap(({ plugin }) => records(plugin)))
    .filter(({ artifactId }) => artifactId === "jacoco-maven-plugin");
  const executions = plugins.flatMap((plugin) =>
    records(plugin.executions).flatMap(({ execution }) => records(execution)),
  );
  const agents = executions.filter(
    ({ goals, phase }) =>
      [records(goals)[0]?.goal].flat().includes("prepare-agent") && phase !== "pre-integration-test",
  );
  return [...agents, ...plugins]
    .map(({ configuration }) => stringOf(records(configuration)[0]?.destFile))
    .find(Boolean);
}

export function mavenCommand(project: Project, folder: string): string[] {
  return [launcher(project, folder, "mvnw") ?? "mvn", "--batch-mode"];
}

export const maven: Runner = {
  name: "mvn",
  runsInParallel: true,
  folderOf: (project, file) => (isJvmFile(file) ? reactorOf(project, file) : undefined),
  async run(job) {
    const { project, folder, sources, tests, scratch, execute } = job;
    const classes = unique(tests.map((file) => qualifiedClassName(file, project.read(file))));
    const modules = unique([...sources, ...tests].map((file) => foldersWith(project, file, ["pom.xml"])[0] ?? folder));
    const isReactor = modules.some((module) => module !== folder);
    const fixed = fixedDataFile(job);
    // A new data file holds nothing of earlier runs, so every fork and module may append to it.
    const dataFile = fixed ?? join(scratch, "jacoco.exec");
    const common = [
      ...mavenCommand(project, folder),
      "--quiet",
      ...(isReactor
        ? ["--projects", modules.map((module) => posix.relative(folder, module) || ".").join(","), "--also-make"]
        : []),
      `-Djacoco.destFile=${dataFile}`,
      `-Djacoco.dataFile=${dataFile}`,
      `-Djacoco.append=${fixed === undefined}`,
    ];
    const written = watchArtifacts(project, folder, ["**/TEST-*.xml", "**/jacoco.xml", "**/*.exec"]);

    let run = await execute([
      ...common,
      // Some versions of Surefire leave out @Nested classes unless the filter names them.
      `-Dtest=${classes.flatMap((name) => [name, `${name}$*`]).join(",")}`,
      "-DfailIfNoTests=false",
      "-Dsurefire.failIfNoSpecifiedTests=false",
      ...(job.parallel ? ["-DforkCount=0.5C"] : []),
      `${JACOCO}:prepare-agent`,
      "test",
      ...(isReactor ? [] : [`${JACOCO}:report`]),
    ]);
    // One module's code may be tested from a later one, so a reactor's reports wait until all tests have run.
    if (isReactor && run.exitCode === 0) run = await execute([...common, `${JACOCO}:report`]);

    const files = written();
    const resultFiles = files.filter((file) => posix.basename(file).startsWith("TEST-"));
    const hasFreshData = fixed === undefined || files.some((file) => file.endsWith(".exec"));
    return {
      process: run,
      pattern: classes.join(","),
      resultFiles,
      resultsFolder: `${posix.dirname(resultFiles.at(-1) ?? posix.join(folder, "target/surefire-reports/file"))}/`,
      reportFiles: hasFreshData ? files.filter((file) => file.endsWith("/jacoco.xml")) : [],
      coverageHint: "JaCoCo's agent did not run. If the pom sets Surefire's <argLine>, begin it with @{argLine}.",
    };
  },
};
