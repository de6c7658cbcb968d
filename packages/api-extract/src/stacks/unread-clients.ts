// Clients that are recognised, and whose calls are not read.
import type { Gap } from "@x/core/facts";
import { extensionOf, type Workspace } from "@x/core/files";

const UNREAD_PAGE = /\.(cshtml|razor|jsp|ftlh?|astro|pug)$/;
const SENDS = /\bfetch\(|\baxios[.(]|\$\.(ajax|get|getJSON|post)\(|\bhx-(get|post|put|patch|delete)\b/;

function gapAt(file: string | undefined, reason: string, hint: string): Gap[] {
  return file === undefined
    ? []
    : [{ kind: "stack-unread", scope: { of: "uses" }, reason, place: { file, line: 1 }, hint }];
}

function flutterClient(workspace: Workspace): Gap[] {
  const calling = workspace
    .packages()
    .filter(({ dependencies }) => ["dio", "http", "chopper"].some((name) => dependencies.has(name)));
  const manifests = calling.flatMap((found) => found.manifests).filter((file) => file.endsWith("pubspec.yaml"));
  return gapAt(
    manifests.find((manifest) => !workspace.isAside(manifest)),
    "a Flutter client makes calls, and is not supported",
    "Generate its client from `x-api-extract --format openapi`, so that the Dart compiler checks its calls.",
  );
}

function unreadPages(workspace: Workspace, files: readonly string[]): Gap[] {
  const pages = files.filter((file) => UNREAD_PAGE.test(file) && !workspace.isAside(file));
  const [first] = workspace.search(pages, SENDS);
  return gapAt(
    first,
    `.${extensionOf(first ?? "")} pages make calls, and are not read`,
    "Move their scripts into .js files.",
  );
}

export function unreadClients(workspace: Workspace, files: readonly string[]): Gap[] {
  return [...flutterClient(workspace), ...unreadPages(workspace, files)];
}
