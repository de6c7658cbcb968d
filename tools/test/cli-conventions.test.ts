import { join } from "node:path";
import { runBin, tempProject } from "#testing";
import { describe, expect, test } from "vitest";
import { readCommands } from "../api/commands.js";
import { readManifest, repoRoot } from "../workspace.js";
import { BINS, CASES, cases } from "./cli-cases.js";

// These speak another program's protocol on standard output, so they have no --format.
const PROTOCOLS = ["x-mcp", "x-dsl-engine guard", "x-contracts hook"];
const STACK_FRAME = /^\s+at .*:\d+/m;

test("every bin that reports has a case", () => {
  expect(Object.keys(CASES).sort()).toEqual(BINS.filter((folder) => !PROTOCOLS.includes(`x-${folder}`)).sort());
});

describe.each(BINS)("x-%s", (folder) => {
  test("prints its version, and help with an example", () => {
    const { version } = readManifest(join(repoRoot, "packages", folder));
    expect(runBin(folder, ["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
    expect(runBin(folder, ["--help"])).toEqual({
      status: 0,
      stdout: expect.stringMatching(new RegExp(`^Examples:\\n .*x-${folder}`, "m")),
      stderr: "",
    });
  });

  test("spells the common flags alike in every command", () => {
    const faults = readCommands(folder).flatMap(({ words, options, hasSubcommands }) => {
      if (hasSubcommands && options.every(({ term }) => /--(help|version)/.test(term))) return [];
      const name = [`x-${folder}`, ...words].join(" ");
      const option = (flag) => options.find(({ term }) => term.split(/,? /).includes(flag));
      const formats = option("--format")?.choices ?? [];
      const conventions = {
        "--root <dir>": option("--root")?.term === "--root <dir>",
        "--format json": formats.includes("json") || PROTOCOLS.includes(name),
        "sarif and github together": formats.includes("sarif") === formats.includes("github"),
        "sarif wherever --strict is": !option("--strict") || formats.includes("sarif"),
        "--config <file>": option("--config")?.term.endsWith("--config <file>") ?? true,
      };
      return Object.entries(conventions).flatMap(([convention, holds]) => (holds ? [] : `${name}: ${convention}`));
    });
    expect(faults).toEqual([]);
  });
});

describe.each(cases)("x-$folder", ({ folder, args, clean, flaw, blockingExit, ownProtocol }) => {
  const run = (root, ...more) => runBin(folder, [...args, "--root", root, ...more]);

  test.each(["text", "json", "sarif", "github"])(
    "gives the same exit codes with --format %s, and no colour in a pipe",
    (format) => {
      const results = [clean, { ...clean, ...flaw }].map((files) =>
        runBin(folder, [...args, "--format", format], { cwd: tempProject(files), env: { NO_COLOR: undefined } }),
      );
      expect(
        results.map(({ status }) => status),
        JSON.stringify(results),
      ).toEqual([0, blockingExit]);
      for (const { stdout } of results) {
        expect(stdout).not.toContain("\x1b");
        if (format === "json") expect(JSON.parse(stdout)).toBeTypeOf("object");
      }
    },
  );

  test("gives the same bytes for --root as for the working directory", () => {
    const root = tempProject({ ...clean, ...flaw });
    expect(run(root, "--format", "sarif")).toEqual(runBin(folder, [...args, "--format", "sarif"], { cwd: root }));
  });

  function expectFailure(result, code, cause) {
    expect(result.stderr).toContain(cause);
    expect(result.stderr).not.toMatch(STACK_FRAME);
    if (ownProtocol) return expect(result.status).toBeGreaterThan(0);
    expect(result.status).toBe(2);
    expect(result.stderr).toMatch(new RegExp(`^x-${folder}: `));
    expect(JSON.parse(result.stdout)).toMatchObject({ error: { code, message: expect.stringContaining(cause) } });
  }

  test("cannot run with an unknown flag, an unknown format or a missing root", () => {
    const root = tempProject(clean);
    expectFailure(run(root, "--format", "json", "--frobnicate"), "usage", "--frobnicate");
    expectFailure(run(root, "--format=json", "--format=morse"), "usage", "morse");
    expectFailure(run(join(root, "absent"), "--format", "json"), "root-not-found", "absent");
  });

  test("does not pass an empty folder", () => {
    const { status, stdout, stderr } = run(tempProject());
    expect(status, stdout + stderr).not.toBe(0);
    expect(stderr).not.toMatch(STACK_FRAME);
  });

  // x-dsl-engine keeps the YAML config of agent-contracts, and the others have no settings file.
  if (["contracts", "dsl-engine", "harness", "schema-extract"].includes(folder)) return;
  const config = `x-${folder}.config.json`;

  test("reads a config file with a BOM, a comment and $schema", () => {
    const root = tempProject({ ...clean, [config]: '\uFEFF// ours\r\n{ "$schema": "config.schema.json" }\r\n' });
    expect(run(root).status).toBe(0);
  });

  test("names the config file that has an unknown key, is not JSON or is missing", () => {
    const root = tempProject({ ...clean, [config]: '{ "frobnicate": true }', "other.json": "{ oops" });
    expectFailure(run(root, "--format", "json"), "config-invalid", config);
    expectFailure(run(root, "--format", "json", "--config", "other.json"), "json-invalid", "other.json:1");
    expectFailure(run(root, "--format", "json", "--config", "absent.json"), "path-not-found", "absent.json");
  });
});
