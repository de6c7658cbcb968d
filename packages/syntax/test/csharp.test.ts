import { Evaluator } from "@x/syntax";
import { describe, expect, test } from "vitest";
import { emitted, open } from "./support.js";

test("an extension method does not take a call whose arguments it cannot accept", async () => {
  const files = {
    "Program.cs": 'app.Emit(() => 1, "/a"); app.Emit("/b", () => 1);',
    "Extensions.cs":
      "static class E { static void Emit(this App app, Delegate run, string path) => app.Emit(path, run); }",
  };
  expect(await emitted(files)).toEqual(["/a, <>", "/b, <>"]);
});

test("of extension methods with one name, the nearest is called", async () => {
  const extension = (text: string) => `static class E { static void Run(this App app) => Emit("${text}"); }`;
  expect(await emitted({ "b/Program.cs": "app.Run();", "a/E.cs": extension("a"), "b/E.cs": extension("b") })).toEqual([
    "b",
  ]);
});

test("null patterns are decided, and a declaration pattern binds its name", async () => {
  const source = `string none = null; var some = "a";
    Emit(none is null ? "yes" : "no", some is not null ? "yes" : "no");
    if (some is string text) Emit(text);`;
  expect(await emitted({ "Program.cs": source })).toEqual(["yes, yes", "a"]);
});

test("what is in a namespace that is not in scope is neither used nor parsed", async () => {
  const inNamespace = (name: string, text: string) =>
    `namespace ${name}; class Paths { public const string Root = "${text}"; } static class E { static void Run(this App app) => Emit("${text}"); }`;
  const files = {
    "Program.cs": "using Used; app.Run(); Emit(Paths.Root);",
    "A.cs": `${inNamespace("Unused", "unused")} class {`,
    "B.cs": inNamespace("Used", "used"),
  };
  expect(await emitted(files)).toEqual(["used", "used"]);
  const project = await open(files);
  project.resolve("Paths", project.file("Program.cs"));
  expect(project.diagnostics).toEqual([]);
});

describe("a file that is opened for a type has its bodies parsed as they are read", () => {
  const padding = `        var unused = "${"x".repeat(2000)}";`;
  const withBodies = (used: string, unused: string) => ({
    "Program.cs": "Paths.Used();",
    "Paths.cs": `public static class Paths\n{\n    public static void Unused()\n    {\n${padding}\n${unused}\n    }\n\n    public static void Used()\n    {\n${used}\n    }\n}\n`,
  });
  const errorsAfterRunning = async (files) => {
    const project = await open(files);
    new Evaluator(project).run(project.file("Program.cs"));
    const whileRunning = project.diagnostics.map(({ line }) => line);
    return [whileRunning, project.file("Paths.cs").errorLines];
  };

  test.each([
    "        Emit(1);",
    '        var text = @"\n    }\n"; // }',
    "        if (a) {\n    }",
    "#if DEBUG\n        if (a) { }\n#endif",
  ])("whatever braces the others hold: %j", async (unused) => {
    expect(await emitted(withBodies('        Emit("/a" + "}");', unused))).toEqual(["/a}"]);
  });

  test("a syntax error is reported when its body is read, or the file is asked for", async () => {
    expect(await errorsAfterRunning(withBodies("        var = = 1;", ""))).toEqual([[11], [11]]);
    expect(await errorsAfterRunning(withBodies("", "        var = = 1;"))).toEqual([[], [6]]);
  });
});
