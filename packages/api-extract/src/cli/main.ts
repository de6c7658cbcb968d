import { formatOption, rootOption, runCli, tuneV8 } from "@x/core/cli";
import manifest from "../../package.json" with { type: "json" };

interface Flags {
  root?: string;
  format: string;
  config?: string;
  strict?: boolean;
}

void runCli({
  name: "x-api-extract",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-api-extract src",
    "x-api-extract backend --format json",
    "x-api-extract src --format openapi > openapi.json",
  ],
  define(program, session) {
    program
      .argument("[path...]", "files and folders to read (default: the root)")
      .addOption(rootOption())
      .addOption(formatOption(["text", "json", "openapi", "sarif", "github"]))
      .option("--config <file>", "supplies unresolved prefixes (default: x-api-extract.config.json in the root)")
      .option("--strict", "exit 1 when there is a warning")
      .action(async (paths: string[], { root, format, config, strict }: Flags) => {
        const [{ extractApi }, { toOpenApi }, { formatInventory }] = await Promise.all([
          import("../extract.js"),
          import("../openapi/write.js"),
          import("../text.js"),
        ]);
        tuneV8({ parses: true });
        const inventory = await extractApi({
          root,
          paths: paths.length > 0 ? paths : undefined,
          config,
          onProgress: session.onProgress,
        });
        const { diagnostics } = inventory;
        const hasWarnings = diagnostics.some(({ severity }) => severity !== "info");
        // An OpenAPI document has no place for them.
        if (format === "openapi" && hasWarnings) session.printError("There are warnings; --format text shows them.\n");
        await session.report({
          format: format === "openapi" ? "json" : format,
          root,
          json: format === "openapi" ? toOpenApi(inventory) : inventory,
          diagnostics,
          text: (rendered) => formatInventory(inventory, rendered),
          exitCode: inventory.endpoints.length === 0 || (strict && hasWarnings) ? 1 : undefined,
        });
      });
  },
});
