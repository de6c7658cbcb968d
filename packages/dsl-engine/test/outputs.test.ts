import { chmodSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempProject, writeTree } from "#testing";
import { checkDsl, generateOutputs, initTeam } from "@x/dsl-engine";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { CONFIG, DSL, boundFiles, cleanTeam, paths, places, snapshot, teamFiles, yaml } from "./team.js";

const PROMPT = "You are the agent called {{agent.role_name}}.\nBe brief.\n";
const project = (render = {}, { change = (_dsl) => {}, template = PROMPT, others = {}, config = {} } = {}) =>
  tempProject(
    teamFiles(
      change,
      { renders: [{ template: "t.hbs", context: "agent", output: "out/{agent.id}.md", ...render }], ...config },
      { "t.hbs": template, ...others },
    ),
  );
const changes = ({ files }) => files.map(({ status, file }) => `${status} ${file}`);

describe("renders", () => {
  test.each([
    [{}, ["out/lead.md", "out/coder.md"]],
    [{ include: ["coder"] }, ["out/coder.md"]],
    [{ exclude: ["coder"] }, ["out/lead.md"]],
    [{ output: "{system.id}/{agent.role_name}" }, ["shop/Lead", "shop/Coder"]],
  ])("%j", async (render, files) => {
    const root = project(render);
    expect(changes(await generateOutputs({ root }))).toEqual(files.map((file) => `created ${file}`));
    expect(changes(await generateOutputs({ root }))).toEqual(files.map((file) => `unchanged ${file}`));
    expect(await checkDsl({ root, strict: true })).toEqual({ ok: true, diagnostics: [] });
  });

  test("cannot be up to date when there are none", async () => {
    const root = project({ include: ["codder"] });
    await expect(generateOutputs({ root, check: true })).rejects.toMatchObject({ code: "no-files" });
    expect(await generateOutputs({ root })).toEqual({ ok: true, diagnostics: [], files: [] });
    const blank = project({ skip_empty: true }, { template: "" });
    expect(await generateOutputs({ root: blank, check: true })).toEqual({ ok: true, diagnostics: [], files: [] });
    expect(await checkDsl({ root: tempProject(teamFiles()) })).toEqual({ ok: true, diagnostics: [] });
  });

  test("say when a placeholder skips entities", async () => {
    const root = project({ output: "{agent.x-file}" }, { change: (dsl) => (dsl.agents.lead["x-file"] = "l.md") });
    const result = await generateOutputs({ root });
    expect([changes(result), paths(result)]).toEqual([["created l.md"], ["output-skipped config.renders[0].output"]]);
  });

  test("with `skip_empty` remove a blank output", async () => {
    const template = "{{#if agent.dispatch_only}}text{{/if}}\n";
    const root = project({ skip_empty: true }, { template, others: { "out/coder.md": "text\n" } });
    expect(paths(await generateOutputs({ root, check: true }))).toEqual([
      "output-drift out/lead.md",
      "output-drift out/coder.md",
    ]);
    expect(changes(await generateOutputs({ root }))).toEqual(["created out/lead.md", "deleted out/coder.md"]);
    expect(snapshot(join(root, "out"))).toEqual({ "lead.md": "text\n", "coder.md.bak": "text\n" });
  });

  test.each([
    ["a path out of the project", { output: "../{agent.id}.md" }, {}, `output-invalid ${CONFIG}:5:13`],
    [
      "an id that climbs",
      {},
      { change: (dsl) => (dsl.agents["../src"] = dsl.agents.lead) },
      `output-invalid ${CONFIG}:5:13`,
    ],
    ["one path for two outputs", { output: "all.md" }, {}, `output-invalid ${CONFIG}:5:13`],
    ["an input as the output", { output: DSL, include: ["lead"] }, {}, `output-invalid ${CONFIG}:5:13`],
    ["a file in the way", {}, { others: { out: "mine" } }, `output-invalid ${CONFIG}:5:13`],
    ["a folder in the way", {}, { others: { "out/coder.md/a": "mine" } }, `output-invalid ${CONFIG}:5:13`],
    ["an unknown helper", {}, { template: "a\n  {{jion b}}" }, "template-invalid t.hbs:2:3"],
    ["an unclosed block", {}, { template: "a\n{{#if b}}\nc" }, "template-invalid t.hbs:3:1"],
    ["a built-in template", { template: "builtin:recorder" }, {}, `template-invalid ${CONFIG}:3:15`],
  ])("refuse %s, and write nothing", async (_, render, more, expected) => {
    const root = project(render, more);
    const before = snapshot(join(root, ".."));
    const result = await generateOutputs({ root });
    expect([result.ok, result.files, places(result)]).toEqual([false, [], [expected]]);
    expect(snapshot(join(root, ".."))).toEqual(before);
  });

  test("refuse a link that leads out of the project", async () => {
    const root = project();
    mkdirSync(join(root, "../elsewhere"));
    symlinkSync("../elsewhere", join(root, "out"));
    expect(paths(await generateOutputs({ root }))).toEqual(["output-invalid config.renders[0].output"]);
  });

  test("stay beside a config that lies outside the root", async () => {
    const other = project();
    await generateOutputs({ root: tempProject(), config: join(other, CONFIG) });
    expect(Object.keys(snapshot(join(other, "out")))).toEqual(["coder.md", "lead.md"]);
  });
});

describe("drift", () => {
  test("is a missing or changed file, but not other line ends", async () => {
    const root = project({}, { others: { "out/lead.md": "You are the agent called Lead.\r\nBe brief.\r\n" } });
    expect(paths(await checkDsl({ root }))).toEqual(["output-drift out/coder.md"]);
    writeTree(root, { "out/coder.md": "You are the agent called Coder.\nBe long.\n" });
    expect(places(await checkDsl({ root }))).toEqual(["output-drift out/coder.md:2:1"]);
  });

  test("includes a removed agent's file, and tells it from a person's", async () => {
    const others = {
      "out/gone.md": "You are the agent called Gone.\nBe brief.\n",
      "out/notes.md": "Mine",
      "out/README.md": "Mine",
      "out/lead.md": "Mine",
    };
    const root = project({ exclude: ["lead"] }, { others });
    await generateOutputs({ root });
    expect(snapshot(root)).toMatchObject(others);
    expect((await checkDsl({ root })).diagnostics).toMatchObject([
      { ruleId: "output-leftover", file: "out/gone.md", severity: "error" },
      { ruleId: "output-leftover", file: "out/notes.md", severity: "warning" },
    ]);
  });

  test("spares a file that the config ignores", async () => {
    const config = { lint: { ignore: [{ rule: "output-leftover", path: "out/notes.md" }] } };
    const root = project({}, { others: { "out/notes.md": "Mine" }, config });
    await generateOutputs({ root });
    expect(paths(await checkDsl({ root }))).toEqual([]);
  });

  test("does not come from the navigation index's timestamp", async () => {
    const others = { index: "at 2001-01-01T00:00:00.000Z" };
    const root = project({ context: "navigation_index", output: "index" }, { template: "at {{generated_at}}", others });
    expect(changes(await generateOutputs({ root }))).toEqual(["unchanged index"]);
  });

  test("`check` reports a fault once, though validate and lint both see it", async () => {
    const root = tempProject(teamFiles((dsl) => (dsl.tasks.change.result_handoff = "none")));
    expect(paths(await checkDsl({ root }))).toEqual(["reference-not-found tasks.change.result_handoff"]);
  });
});

describe("bindings", () => {
  const hook = {
    target: "{out}/hook.sh",
    executable: true,
    inline_template:
      "{{#each resolved_checks}}{{guardrail_id}} {{policy_rule.action}} <{{check.matcher.pattern}}>{{/each}}",
  };

  test("write outputs, groups, copies and renders", async () => {
    const checks = [{ hook: "pre-push", script: "a" }, { script: "b" }, { hook: "pre-push", script: "c" }];
    const binding = {
      guardrail_impl: { careful: { checks } },
      outputs: {
        hooks: {
          target: "{out}/git/",
          group_by: "hook",
          inline_template: "{{current_group}}:{{#each resolved_checks}}{{check.script}}{{/each}}",
        },
        copy: { target: "{out}/tool.bin", source: "tool.bin" },
      },
      renders: [
        {
          context: "tool",
          output: "{out}/{tool.id}",
          inline_template: "{{tool.kind}} {{binding.software}} {{paths.out}}",
        },
      ],
    };
    const root = tempProject(boundFiles(binding, { others: { "tool.bin": "\0\r\n" } }));
    await generateOutputs({ root });
    expect(snapshot(join(root, "out"))).toEqual({
      "git/pre-push": "pre-push:ac",
      "git/default": "default:b",
      "tool.bin": "\0\r\n",
      runner: "cli editor out",
    });
  });

  test("are compared by `check`, permissions included", async () => {
    const root = tempProject(boundFiles({ outputs: { hook } }));
    const file = join(root, "out/hook.sh");
    expect(paths(await checkDsl({ root }))).toEqual(["output-drift out/hook.sh"]);
    await generateOutputs({ root });
    expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["careful block <rm -rf>", 0o755]);
    chmodSync(file, 0o644);
    expect((await checkDsl({ root })).diagnostics).toMatchObject([{ message: "`out/hook.sh` is not executable" }]);
  });

  test.each([{ check: true }, { dryRun: true }])("%j writes no template and no guardrail", async (options) => {
    const config = { renders: [{ template: "t.hbs", context: "system", output: "a.md" }] };
    const root = tempProject(boundFiles({ outputs: { hook } }, { config, others: { "t.hbs": "text" } }));
    const before = snapshot(root);
    expect(changes(await generateOutputs({ root, ...options }))).toEqual(["created a.md", "created out/hook.sh"]);
    expect(snapshot(root)).toEqual(before);
  });

  test("can extend one another, and be chosen by name", async () => {
    const child = yaml({
      software: "other",
      version: 1,
      extends: "./binding.yaml",
      outputs: { hook: { target: "{out}/other.sh" } },
    });
    const root = tempProject(
      boundFiles(
        { outputs: { hook } },
        { config: { bindings: ["binding.yaml", "child.yaml"] }, others: { "child.yaml": child } },
      ),
    );
    await generateOutputs({ root, bindings: ["other"] });
    expect(snapshot(join(root, "out"))).toEqual({ "other.sh": "careful block <rm -rf>" });
    await expect(generateOutputs({ root, bindings: ["othr"] })).rejects.toMatchObject({ code: "binding-not-found" });
  });

  test.each([
    [{}, { active_guardrail_policy: undefined }, true, "no-active-policy config.bindings"],
    [{}, { active_guardrail_policy: "none" }, false, "binding-invalid config.active_guardrail_policy"],
    [{}, { paths: {} }, false, "binding-invalid binding.editor.outputs.hook.target"],
    [{ guardrail_impl: { none: { checks: [] } } }, {}, false, "binding-invalid binding.editor.guardrail_impl.none"],
    [{ outputs: { hook: { ...hook, source: "a" } } }, {}, false, "binding-invalid binding.editor.outputs.hook"],
    [{ version: 2 }, {}, false, "binding-invalid binding.editor.version"],
  ])("write nothing with %j and %j", async (binding, config, ok, expected) => {
    const root = tempProject(boundFiles({ outputs: { hook }, ...binding }, { config }));
    const result = await generateOutputs({ root });
    expect([result.ok, result.files, paths(result)]).toEqual([ok, [], [expected]]);
    expect((await checkDsl({ root })).diagnostics.filter(({ path }) => expected.endsWith(` ${path}`))).toHaveLength(1);
  });

  test("leave out a guardrail that the policy does not enforce", async () => {
    const root = tempProject(
      boundFiles({ outputs: { hook } }, { change: (dsl) => (dsl.guardrail_policies.standard.rules = []) }),
    );
    expect(paths(await generateOutputs({ root }))).toEqual([
      "guardrail-not-enforced binding.editor.guardrail_impl.careful",
    ]);
    expect(snapshot(join(root, "out"))).toEqual({ "hook.sh": "" });
  });
});

describe("teams", () => {
  const offer = {
    version: 1,
    accepts: { workflows: { build: { input_handoff: "request", output_handoff: "result" } } },
    exposes: { artifacts: ["code"] },
  };
  const twoTeams = () =>
    tempProject({
      [CONFIG]: yaml({
        teams: { shop: { dsl: "shop.yaml", interface_output: "shop.api.yaml" }, qa: { dsl: "qa.yaml" } },
      }),
      "shop.yaml": yaml({ ...cleanTeam(), team_interface: offer }),
      "qa.yaml": yaml({ ...cleanTeam(), imports: { shop: { interface: "shop.api.yaml" } } }),
    });

  test("an interface is generated, imported and kept current", async () => {
    const root = twoTeams();
    expect(paths(await checkDsl({ root }))).toEqual([
      "import-file-missing imports.shop.interface",
      "output-drift shop.api.yaml",
    ]);
    await generateOutputs({ root, only: ["interface"] });
    const text = readFileSync(join(root, "shop.api.yaml"), "utf8");
    expect(parse(text)).toEqual({
      team_id: "shop",
      team_name: "Shop",
      version: 1,
      generated_at: expect.stringMatching(/^\d{4}-.*Z$/),
      accepts: offer.accepts,
      handoff_types: cleanTeam().handoff_types,
      exposes: { artifacts: { code: { type: "code", states: [] } } },
    });
    expect(changes(await generateOutputs({ root }))).toEqual(["unchanged shop.api.yaml"]);
    expect(paths(await checkDsl({ root }))).toEqual([]);
    writeTree(root, { "shop.api.yaml": text.replace("Shop", "Store") });
    expect((await checkDsl({ root })).diagnostics).toMatchObject([{ ruleId: "output-drift", team: "shop" }]);
  });

  test("a single team's interface is checked once it exists", async () => {
    const root = tempProject(teamFiles((dsl) => (dsl.team_interface = offer)));
    expect(paths(await checkDsl({ root }))).toEqual([]);
    writeTree(root, { "team-interface.yaml": "team_id: old" });
    expect(paths(await checkDsl({ root }))).toEqual(["output-drift team-interface.yaml"]);
  });
});

describe("init", () => {
  test("writes a team that passes `check --strict`, with subagents that Claude Code can read", async () => {
    const root = tempProject();
    const { files } = await initTeam({ root });
    const written = snapshot(root);
    expect(Object.keys(written).sort()).toEqual(files.toSorted());
    expect(await checkDsl({ root, strict: true })).toEqual({ ok: true, diagnostics: [] });
    expect(parse(written[".claude/agents/reviewer.md"].split("---")[1])).toEqual({
      name: "reviewer",
      description: expect.stringMatching(/^Reviews a change/),
      tools: "Read, Grep, Glob, Bash",
    });
    expect(written["AGENTS.md"]).toContain("sequenceDiagram");
  });

  test("leaves a project's AGENTS.md alone, now and at the next render", async () => {
    const root = tempProject({ "AGENTS.md": "Mine" });
    await initTeam({ root });
    await generateOutputs({ root });
    expect(snapshot(root)).toMatchObject({
      "AGENTS.md": "Mine",
      "AGENTS.team.md": expect.stringContaining("## Agents"),
    });
  });

  test.each([DSL, CONFIG])("writes nothing when %s exists", async (file) => {
    const root = tempProject({ [file]: "Mine" });
    await expect(initTeam({ root })).rejects.toMatchObject({ code: "file-exists" });
    expect(snapshot(root)).toEqual({ [file]: "Mine" });
  });
});

describe("a file at an output's path", () => {
  const MINE = "# Coder\n\nAlways ask Maria before touching the billing code.\n";
  const read = (root, file) => readFileSync(join(root, file), "utf8");

  test("is copied when it was written by hand, and no copy is ever replaced", async () => {
    const root = project({}, { others: { "out/coder.md": MINE, "out/coder.md.bak": "older" } });
    const before = snapshot(root);
    expect(paths(await generateOutputs({ root, dryRun: true }))).toEqual(["output-backed-up out/coder.md"]);
    expect(snapshot(root)).toEqual(before);

    const result = await generateOutputs({ root });
    expect([result.ok, paths(result)]).toEqual([true, ["output-backed-up out/coder.md"]]);
    expect(result.files[1]).toEqual({ file: "out/coder.md", status: "updated", backup: "out/coder.md.bak.2" });
    expect([read(root, "out/coder.md.bak"), read(root, "out/coder.md.bak.2")]).toEqual(["older", MINE]);
    expect(await checkDsl({ root, strict: true })).toEqual({ ok: true, diagnostics: [] });
  });

  const rename = (root) => writeTree(root, { [DSL]: read(root, DSL).replace("role_name: Coder", "role_name: Hacker") });

  test("is only regenerated when it is exactly the earlier output, whatever its line ends", async () => {
    const root = project();
    await generateOutputs({ root });
    writeTree(root, { "out/coder.md": read(root, "out/coder.md").replaceAll("\n", "\r\n") });
    rename(root);
    const { diagnostics, files } = await generateOutputs({ root });
    expect([diagnostics, files[1]]).toEqual([[], { file: "out/coder.md", status: "updated" }]);
  });

  test("is copied after the smallest edit", async () => {
    const root = project();
    await generateOutputs({ root });
    const edited = `${read(root, "out/coder.md")}!`;
    writeTree(root, { "out/coder.md": edited });
    expect(paths(await generateOutputs({ root }))).toEqual(["output-backed-up out/coder.md"]);
    expect(read(root, "out/coder.md.bak")).toBe(edited);
  });

  test.each([
    ["no record", undefined],
    ["a damaged record", "<<<<<<< ours\n\0nonsense"],
  ])("with %s is still current, and goes on record at the next render", async (_, record) => {
    const root = project();
    await generateOutputs({ root });
    rmSync(join(root, "agent-contracts.sum"));
    if (record) writeTree(root, { "agent-contracts.sum": record });
    expect(await checkDsl({ root, strict: true })).toEqual({ ok: true, diagnostics: [] });
    await generateOutputs({ root });
    rename(root);
    expect(paths(await generateOutputs({ root }))).toEqual([]);
  });

  test.each([
    [true, "out/coder.md.bak"],
    [false, undefined],
  ])("is copied before `skip_empty` deletes it, if it was edited: %j", async (isEdited, backup) => {
    const root = project({ skip_empty: true });
    await generateOutputs({ root });
    writeTree(root, { "t.hbs": "", ...(isEdited && { "out/coder.md": MINE }) });
    expect((await generateOutputs({ root })).files[1]).toEqual({ file: "out/coder.md", status: "deleted", backup });
    if (backup) expect(read(root, backup)).toBe(MINE);
  });

  test("is as it was after a run that fails half way", async () => {
    const root = project({ output: "out/{agent.id}/prompt.md" }, { others: { "out/coder/prompt.md": MINE } });
    const before = snapshot(root);
    const onProgress = ({ phase, done, total }) => {
      if (phase === "writing" && done === total - 1) throw new Error("the disk is full");
    };
    await expect(generateOutputs({ root, onProgress })).rejects.toThrow("the disk is full");
    expect([snapshot(root), readdirSync(join(root, "out"))]).toEqual([before, ["coder"]]);
  });
});
