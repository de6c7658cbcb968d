// Which scripts an HTML page loads, by itself or through the templates that it extends and includes.
import { posix } from "node:path";
import { groupBy, lazy, memoize, unique } from "@x/core/collections";
import { isHtmlPage, type Workspace } from "@x/core/files";

/** The path in a script's `src`, or in the call that writes it: `{{ url_for('static', filename='js/app.js') }}`. */
const SCRIPT_SOURCE =
  /<script\b[^<>]{0,300}?\bsrc\s*=(?!\s*["']?(?:https?:)?\/\/)(?:<%[^%]*%>|[^<>]){0,300}?(?<![\w./-])([\w./-]+\.m?js)\b/gi;
const OTHER_TEMPLATE = /(?:\{%-?\s*(?:extends|include)|<%-\s*include\()\s*["']([\w./-]+)["']/g;
const MAY_HAVE_CODE = new RegExp(String.raw`<script\b|\bhx-|\bfetch\(|${OTHER_TEMPLATE.source}`, "i");

/** Whether a file is a page that runs code, unlike the template of an Angular component or of a mail. */
export function isPageWithCode(workspace: Workspace, file: string): boolean {
  return isHtmlPage(file) && workspace.search([file], MAY_HAVE_CODE).length > 0;
}

export class Pages {
  /** For each script and template, all that runs in the pages that have it. */
  private readonly together = new Map<string, Set<string>>();

  /** `files` are the pages, and the scripts that they may load. */
  constructor(workspace: Workspace, files: readonly string[]) {
    const stemOf = (path: string): string => posix.parse(path).name;
    const byStem = lazy(() => groupBy(files, stemOf));
    /** Where a server serves a folder is not known, so the file is the nearest one whose path ends alike. */
    const find = (written: string, page: string): string | undefined => {
      const path = posix.extname(written) === "" ? written + posix.extname(page) : written;
      const namesakes = (byStem().get(stemOf(path)) ?? []).filter(
        (file) => posix.extname(file) === posix.extname(path),
      );
      const beside = posix.join(posix.dirname(page), path);
      if (namesakes.includes(beside)) return beside;
      const end = posix.join("/", path);
      const alike = namesakes.filter((file) => `/${file}`.endsWith(end));
      const local = alike.filter((file) => workspace.packageOf(file) === workspace.packageOf(page));
      return alike.length === 1 ? alike[0] : local.length === 1 ? local[0] : undefined;
    };
    const namedIn = memoize((page: string) =>
      unique(
        [OTHER_TEMPLATE, SCRIPT_SOURCE].flatMap((pattern) =>
          workspace.captures(page, pattern).map(([written = ""]) => find(written, page)),
        ),
      ),
    );
    for (const page of files.filter(isHtmlPage)) {
      const loaded = new Set([page]);
      for (const file of loaded) for (const other of isHtmlPage(file) ? namedIn(file) : []) loaded.add(other);
      for (const file of loaded) {
        const known = this.together.get(file) ?? new Set<string>();
        for (const other of loaded) known.add(other);
        this.together.set(file, known);
      }
    }
  }

  isLoaded(script: string): boolean {
    return this.together.has(script);
  }

  /** The other scripts and templates of each page that a script runs in. */
  beside(script: string): string[] {
    return [...(this.together.get(script) ?? [])].filter((file) => file !== script);
  }
}
