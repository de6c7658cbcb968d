import { formatOption, Option, rootOption, runCli, tuneV8 } from "@x/core/cli";
import manifest from "../../package.json" with { type: "json" };
import type { ExtractSchemaOptions } from "../index.js";

interface Flags extends Pick<ExtractSchemaOptions, "root" | "from" | "dialect" | "defaultSchema"> {
  format: string;
  strict?: boolean;
}

void runCli({
  name: "x-schema-extract",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-schema-extract db/migrations",
    "x-schema-extract . --format json",
    "x-schema-extract schema.sql --dialect mysql --format mermaid",
  ],
  define(program, session) {
    program
      .argument("[path...]", "files and folders to read (default: the whole project)")
      .addOption(new Option("--from <source>", "read only this kind of source").choices(["migrations", "models"]))
      .addOption(
        new Option("--dialect <dialect>", "the SQL dialect (default: detected)").choices([
          "postgres",
          "mysql",
          "sqlite",
          "mssql",
        ]),
      )
      .option("--default-schema <name>", "the schema that unqualified names are in")
      .option("--strict", "exit 1 on warnings too")
      .addOption(rootOption())
      .addOption(formatOption(["text", "json", "mermaid", "sarif", "github"]))
      .action(async (paths: string[], { format, strict, ...options }: Flags) => {
        const { extractSchema, toMermaid, toText } = await import("./library.js");
        tuneV8({ parses: false });
        const inventory = await extractSchema({ ...options, paths, onProgress: session.onProgress });
        const { diagnostics } = inventory;
        // With nothing to show, a warning means that the schema was not read.
        const warningsFail = strict || Object.keys({ ...inventory.tables, ...inventory.views }).length === 0;
        const fails = diagnostics.some(
          ({ severity }) => severity === "error" || (warningsFail && severity === "warning"),
        );
        const text = (rendered: string): string => {
          if (format !== "mermaid") return toText(inventory, rendered, session.color);
          // The diagram alone goes to standard output, so that it can be saved.
          session.printError(rendered);
          return toMermaid(inventory);
        };
        await session.report({
          format,
          root: options.root,
          json: inventory,
          diagnostics,
          text,
          exitCode: fails ? 1 : 0,
        });
      });
  },
});
