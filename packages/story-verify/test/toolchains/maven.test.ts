import { beforeEach, describe, expect, test } from "vitest";
import { needsTool, tempProject, writeTree } from "#testing";
import { cli, snapshot, story } from "../support.js";
import { UNRELATED_FAILURE, rates, ratesTest, testClass } from "./java-project.js";

const plugin = (name, version, body = "", group = "org.apache.maven.plugins") =>
  `<plugin><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>${body}</plugin>`;

const pom = ({ surefire = "", plugins = "", more = "" } = {}) => `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>${more}
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.10.2</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>
    ${plugin("maven-compiler-plugin", "3.13.0")}
    ${plugin("maven-surefire-plugin", "3.2.5", `<configuration>${surefire}</configuration>`)}
    ${plugins}
  </plugins></build>
</project>`;

const STORY = "ai/epics/epic-0049/story-0049-0014.md";
const SOURCE = "src/main/java/shop/Rates.java";
const SCENARIOS = ["Looks up every rate", "A isenção é zero"];

const project = (covered, files = {}) =>
  tempProject({
    "pom.xml": pom(),
    [SOURCE]: rates(100),
    "src/test/java/shop/RatesTest.java": ratesTest(covered),
    "src/test/java/shop/OtherTest.java": UNRELATED_FAILURE,
    [STORY]: story(SCENARIOS, []),
    "ai/epics/epic-0049/plans/tasks-story-0049-0014.md": `### Task 1\n- **Files:** \`${SOURCE}\`\n`,
    ...files,
  });

// The JVM reads the accent in the project's folder name by the locale.
const verify = (root, ...args) =>
  cli(root, ["--story-id", "story-0049-0014", "--epic-id", "49", ...args], {
    LC_ALL: "C.UTF-8",
    MAVEN_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
  });

beforeEach((context) => needsTool(context, "mvn"));

describe("Maven with JaCoCo", { timeout: 600_000 }, () => {
  test("a clean story passes, runs only its own tests and changes no source", () => {
    const root = project(96);
    const before = snapshot(root);
    const { status, envelope, stderr } = verify(root);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(envelope).toMatchObject({
      passed: true,
      coverageDelta: { line: 96, branch: 100, lineDelta: 1, branchDelta: 10 },
      failures: [],
      acCheckResults: [
        { hasTest: true, test: "shop.RatesTest#looksUpEveryRate", testFile: "src/test/java/shop/RatesTest.java" },
        { hasTest: true, test: "shop.RatesTest$Free#zero", matchedBy: "title" },
      ],
      tests: { passed: 2, skipped: 0 },
    });
    expect(snapshot(root, /^target/)).toEqual(before);
  });

  test("a scenario without a test fails the verdict, with exit 0", () => {
    const { status, envelope } = verify(project(96, { [STORY]: story([...SCENARIOS, "Rounds half up"], []) }));
    expect([status, envelope.passed, envelope.failures]).toEqual([0, false, ["ac: 'Rounds half up' has no test"]]);
  });

  test("coverage on the threshold passes; below it exits 3, with nothing kept from the earlier run", () => {
    const root = project(95);
    const boundary = verify(root);
    expect([boundary.status, boundary.envelope.passed, boundary.envelope.coverageDelta.lineDelta]).toEqual([
      0,
      true,
      0,
    ]);

    writeTree(root, { "src/test/java/shop/RatesTest.java": ratesTest(88) });
    const { status, envelope, lastError } = verify(root, "--parallel-tests");
    expect([status, envelope.failures, lastError]).toEqual([
      3,
      ["coverage: line 88.0 < 95"],
      "Coverage below threshold",
    ]);
    expect(envelope.coverageDelta.uncoveredLines).toEqual({ [SOURCE]: Array.from({ length: 12 }, (_, at) => 92 + at) });
  });

  test("an empty breakdown exits 1 with no envelope", () => {
    const root = project(96, { "ai/epics/epic-0049/plans/tasks-story-0049-0014.md": "# Tasks\n" });
    expect(verify(root)).toMatchObject({ status: 1, stdout: "", lastError: "Could not identify story files" });
  });

  test("a failing test exits 2 and is named", () => {
    const root = project(0, {
      "src/test/java/shop/RatesTest.java": testClass("RatesTest", "@Test void no() { fail(); }"),
    });
    const result = verify(root);
    expect(result).toMatchObject({
      status: 2,
      stdout: "",
      lastError: "Test suite failed (mvn exit 1; see target/surefire-reports/)",
    });
    expect(result.stderr).toContain("failed: shop.RatesTest#no\n");
  });

  test("only disabled tests count as none, though Maven exits 0", () => {
    const disabled = testClass("RatesTest", "@Disabled @Test void looksUpEveryRate() {}");
    const root = project(0, { "src/test/java/shop/RatesTest.java": disabled, [STORY]: story([SCENARIOS[0]], []) });
    expect(verify(root)).toMatchObject({
      status: 0,
      envelope: {
        failures: ["test: no matching classes for pattern shop.RatesTest", "ac: 'Looks up every rate' has no test"],
      },
    });
  });

  test("an argLine that drops the agent fails, whatever report lies there, and so does a missing smoke profile", () => {
    const root = project(100, {
      "pom.xml": pom({ surefire: "<argLine>-Xmx256m</argLine>" }),
      "target/site/jacoco/jacoco.xml": "<report/>",
      "project.yaml": "testing:\n  smoke_tests: true\n",
    });
    const { status, envelope } = verify(root, "--project-config", "project.yaml");
    expect([status, envelope.failures]).toEqual([
      3,
      ["coverage: report not generated", "smoke: configured but runner absent"],
    ]);
  });

  test("a pom with its own JaCoCo version, data file, reports folder and smoke profile works", () => {
    const agent = `<executions><execution><goals><goal>prepare-agent</goal></goals><configuration>
      <destFile>\${project.build.directory}/unit.exec</destFile><propertyName>agent</propertyName>
    </configuration></execution></executions>`;
    const smoke = "<profiles><profile><id>smoke</id><properties><test>Probe</test></properties></profile></profiles>";
    const root = project(97, {
      "pom.xml": pom({
        surefire: "<argLine>${agent}</argLine><reportsDirectory>target/results/unit</reportsDirectory>",
        plugins: plugin("jacoco-maven-plugin", "0.8.11", agent, "org.jacoco"),
        more: smoke,
      }),
      "src/test/java/shop/Probe.java": testClass("Probe", '@Test void up() { System.out.println("HEALTH OK"); }'),
      "x-story-verify.config.json": '{ "smoke": { "enabled": true } }',
    });
    expect(verify(root).envelope).toMatchObject({
      failures: ["smoke: Critical Path failed"],
      coverageDelta: { line: 97 },
    });
  });

  test("a reactor in a subfolder counts tests from a later module", () => {
    const module = (name, body = "") => `<project><modelVersion>4.0.0</modelVersion><artifactId>${name}</artifactId>
      <parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>${body}</project>`;
    const onCore = "<dependency><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></dependency>";
    const modules = ["core", "app", "broken"].map((name) => `<module>${name}</module>`).join("");
    const root = tempProject({
      "java/pom.xml": pom({ more: `<packaging>pom</packaging><modules>${modules}</modules>` }),
      "java/core/pom.xml": module("core"),
      [`java/core/${SOURCE}`]: rates(10),
      "java/app/pom.xml": module("app", `<dependencies>${onCore}</dependencies>`),
      "java/app/src/test/java/shop/RatesTest.java": ratesTest(10),
      "java/broken/pom.xml": module("broken"),
      "java/broken/src/main/java/Broken.java": "not Java",
      [STORY]: story(SCENARIOS, ["shop/Rates.java"]),
    });
    expect(verify(root).envelope).toMatchObject({
      failures: [],
      files: [{ path: `java/core/${SOURCE}`, line: { covered: 10, total: 10 } }],
    });
  });
});
