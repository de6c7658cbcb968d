// A context path that Java code sets, on the web server's factory or as a property.
import { Evaluator, stringOf, typeText, type Call, type Value } from "@x/syntax";
import { placeOf } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { injected } from "./placeholders.js";
import type { Prefix } from "./prefixes.js";

export const CONTEXT_PATH = "server.servlet.context-path";

export interface CodedContextPath extends Prefix {
  /** The settings files win over it. */
  isDefault: boolean;
}

const SETS_PATH = /\.setContextPath\(|"server\.(servlet\.)?context-?[pP]ath["=]/;
const SERVER_FACTORY = /WebServerFactory|EmbeddedServletContainer/;
const KEY = /^server\.(?:servlet\.)?context-?[pP]ath(?:=(.*))?$/;

function pathSetBy({ name, args }: Call, hasFactory: boolean): Value | undefined {
  if (name === "setContextPath") return hasFactory ? args[0] : undefined;
  if (!/^(setProperty|put|singletonMap|of|properties)$/.test(name)) return undefined;
  const at = args.findIndex((arg) => KEY.test(stringOf(arg) ?? ""));
  const inline = KEY.exec(stringOf(args[at]) ?? "")?.[1];
  return at < 0 ? undefined : inline === undefined ? args[at + 1] : { kind: "literal", value: inline };
}

/** A system property and a customizer come after the settings files. A factory that a bean makes comes before them. */
function isDefault({ name, receiver, context }: Call): boolean {
  if (name !== "setContextPath") return receiver?.kind !== "opaque" || receiver.name !== "System";
  return (
    context.kind === "function" && context.returnType !== undefined && typeText(context.returnType).endsWith("Factory")
  );
}

export function codedContextPaths(scan: Scan): CodedContextPath[] {
  const sources = scan.workspace.list().filter((path) => path.endsWith(".java"));
  const found: CodedContextPath[] = [];
  for (const file of scan.matching(sources, SETS_PATH).flatMap((path) => scan.project.file(path) ?? [])) {
    const hasFactory = SERVER_FACTORY.test(file.text);
    const before = found.length;
    const onCall = (call: Call): void => {
      const value = pathSetBy(call, hasFactory);
      if (!value) return;
      const text = stringOf(injected(scan, value, call)) ?? scan.setting(CONTEXT_PATH);
      found.push({ text, place: placeOf(call), isDefault: isDefault(call) });
    };
    new Evaluator(scan.project, { lazy: true, onCall }).explore(file, ({ text }) => SETS_PATH.test(text));
    // The call is where it cannot be run, as in an anonymous class.
    const line = file.text.split("\n").findIndex((text) => /^[^/*]*\.setContextPath\(/.test(text)) + 1;
    if (hasFactory && line > 0 && found.length === before)
      found.push({ text: scan.setting(CONTEXT_PATH), place: { file: file.path, line }, isDefault: false });
  }
  return found;
}
