// A context path that Java code sets, on the web server's factory or as a property.
import { Evaluator, stringOf, summaryOf, typeText, type Call, type FunctionDeclaration, type Value } from "@x/syntax";
import { placeOf } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { callSites, filesWith, sourcesOf } from "../call-sites.js";
import { injected } from "./placeholders.js";
import type { Prefix } from "./prefixes.js";

export const CONTEXT_PATH = "server.servlet.context-path";

export interface CodedContextPath extends Prefix {
  /** The settings files win over it. */
  isDefault: boolean;
}

const MAY_SET_PATH = /\bsetContextPath\b|"server\.(servlet\.)?context-?[pP]ath["=]/;
const SERVER_FACTORY = /WebServerFactory|EmbeddedServletContainer/;
const KEY = /^server\.(?:servlet\.)?context-?[pP]ath(?:=(.*))?$/;

function setsPath(method: FunctionDeclaration): boolean {
  const { calls, strings } = summaryOf(method);
  return calls.has("setContextPath") || [...strings].some((text) => KEY.test(text));
}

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
  const found: CodedContextPath[] = [];
  for (const file of filesWith(scan, sourcesOf(scan, ".java"), MAY_SET_PATH)) {
    const hasFactory = [...summaryOf(file).names].some((name) => SERVER_FACTORY.test(name));
    const before = found.length;
    const onCall = (call: Call): void => {
      const value = pathSetBy(call, hasFactory);
      if (!value) return;
      const text = stringOf(injected(scan, value, call)) ?? scan.setting(CONTEXT_PATH);
      found.push({ text, place: placeOf(call), isDefault: isDefault(call) });
    };
    new Evaluator(scan.project, { lazy: true, onCall }).explore(file, setsPath);
    // The call is in a branch that the run did not take.
    const [unreached] = hasFactory && found.length === before ? callSites(scan, [file.path], "setContextPath") : [];
    if (unreached) found.push({ text: scan.setting(CONTEXT_PATH), place: unreached.place, isDefault: false });
  }
  return found;
}
