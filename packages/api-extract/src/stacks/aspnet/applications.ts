// One application for each project, with the ports that it listens on and what its filters and middleware do to every route.
import { posix } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { constant, dottedName, summaryOf, visit, type FunctionDeclaration, type SourceFile } from "@x/syntax";
import type { Place, Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";
import { bodiesOf, filesWith } from "../call-sites.js";
import { webSources } from "./startup.js";

const MAY_REWRITE =
  /\bObjectResult\b[^]*\bValue\b|\bIValueHttpResult\b|\bResponse\s*\.\s*Body\s*=|\bUseApiResponseAndExceptionWrapper\b/;
const SETTINGS_FILES = ["Properties/launchSettings.json", "appsettings.json", "appsettings.Development.json"];

/** A filter that looks at the value of a result may put it in an envelope. */
function unwrapsResult(method: FunctionDeclaration): boolean {
  const { names } = summaryOf(method);
  return /^(On(Result|Action)Execut\w+|InvokeAsync)$/.test(method.name) && names.has("Value");
}

function rewritesResponses(file: SourceFile): boolean {
  let replacesBody = false;
  visit(
    bodiesOf(file).flatMap(([, body]) => body),
    (node) => {
      replacesBody ||= node.kind === "assign" && dottedName(node.target)?.endsWith("Response.Body") === true;
    },
  );
  const { calls, names } = summaryOf(file);
  // A middleware that only logs a body copies it back as it is.
  const writesJson = ["Serialize", "SerializeObject", "WriteAsJsonAsync", "WriteAsync"].some((name) => calls.has(name));
  return (
    (replacesBody && writesJson) ||
    calls.has("UseApiResponseAndExceptionWrapper") ||
    names.has("IValueHttpResult") ||
    file.types.some(({ methods }) => methods.some(unwrapsResult))
  );
}

/** Each `applicationUrl`, `Urls` and Kestrel `Url` in a settings file. */
function urlsIn(settings: unknown, key: string = ""): string[] {
  if (typeof settings === "string")
    return /^(applicationUrl|Urls|ASPNETCORE_URLS|Kestrel\.Url)$/i.test(key) ? [settings] : [];
  const prefix = key.startsWith("Kestrel") ? "Kestrel." : "";
  return isRecord(settings) ? Object.entries(settings).flatMap(([name, child]) => urlsIn(child, prefix + name)) : [];
}

export class Applications {
  private readonly byFolder = new Map<string, Router>();
  private readonly rewriting: string[];

  constructor(private readonly scan: Scan) {
    this.rewriting = filesWith(scan, webSources(scan), MAY_REWRITE)
      .filter(rewritesResponses)
      .map(({ path }) => path);
  }

  /** The application of the project that holds a place. */
  of(place: Place): Router {
    const { table, workspace } = this.scan;
    const { folder } = workspace.packageOf(place.file);
    const known = this.byFolder.get(folder);
    if (known) return known;
    const modules = BuildModules.of(this.scan);
    const app = table.app("aspnet", place, {
      pathsIgnoreCase: true,
      rewritesResponses: this.rewriting.some((file) => modules.runTogether(file, place.file)),
    });
    for (const name of SETTINGS_FILES)
      for (const url of urlsIn(this.settings(posix.join(folder, name)))) table.listen(app, constant(url));
    this.byFolder.set(folder, app);
    return app;
  }

  /** A file that is not valid JSON gives no port, which leaves the application's unknown. */
  private settings(file: string): unknown {
    try {
      return parseJson(this.scan.workspace.read(file) ?? "{}", file, { lenient: true });
    } catch (error) {
      if (error instanceof XError) return undefined;
      throw error;
    }
  }
}
