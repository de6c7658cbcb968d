// The files of a plan.
import { posix } from "node:path";
import { XError } from "@x/core/errors";
import { extensionOf, relativePath, type Workspace } from "@x/core/files";
import type { LeftOut, PlanOptions } from "./types.js";

export interface PlanDocuments {
  texts: { file: string; text: string }[];
  /** OpenAPI files in a `contracts` folder, which say what is to be built. */
  contracts: string[];
  leftOut: LeftOut[];
}

const MAX_PLAN_CHARACTERS = 2 ** 21;
/** These weigh options that were not taken, or report on the work afterwards. */
const NOT_THE_PLAN =
  /(^|\/)checklists\/|(^|[/-])(research|summary|verification|validation|uat|review|discussion-log)\.md$/i;

/** Throws `input-invalid` for a text that is too long to be a plan. Call it before anything parses the text. */
export function assertPlanSize(text: string, file: string): void {
  if (text.length <= MAX_PLAN_CHARACTERS) return;
  throw new XError("input-invalid", "is larger than the limit of 2 MB", {
    file,
    hint: "Split it, and check each part.",
  });
}

function readPlanFile(workspace: Workspace, file: string): { file: string; text: string } {
  const text = workspace.read(file);
  if (text === undefined) {
    const {
      ruleId = "path-not-found",
      message = "",
      hint,
    } = workspace.diagnostics.find((failure) => failure.file === file) ?? {};
    throw new XError(ruleId, message.slice(file.length + 1) || "cannot be read", { file, hint });
  }
  assertPlanSize(text, file);
  return { file, text };
}

export function findDocuments(workspace: Workspace, { path, text }: PlanOptions): PlanDocuments {
  const name = path === undefined ? "plan" : relativePath(workspace.root, path);
  if (text !== undefined) {
    assertPlanSize(text, name);
    return { texts: [{ file: name, text }], contracts: [], leftOut: [] };
  }
  if (path === undefined) throw new XError("usage", "give the plan's `path` or its `text`");
  const files = workspace.list([path]);
  if (workspace.kind(name) === "file") return { texts: [readPlanFile(workspace, name)], contracts: [], leftOut: [] };
  const markdown = files.filter((file) => ["md", "markdown", "mdx"].includes(extensionOf(file).toLowerCase()));
  const isAside = (file: string): boolean => NOT_THE_PLAN.test(posix.relative(name, file));
  const texts = markdown.filter((file) => !isAside(file)).map((file) => readPlanFile(workspace, file));
  if (texts.length === 0)
    throw new XError("input-invalid", "holds no Markdown plan", {
      file: name,
      hint: "Give the plan's file, or the folder of one feature.",
    });
  assertPlanSize(texts.map((document) => document.text).join(""), name);
  const isContract = (file: string): boolean =>
    posix.basename(posix.dirname(file)) === "contracts" && ["yaml", "yml", "json"].includes(extensionOf(file));
  return {
    texts,
    contracts: workspace.search(files.filter(isContract), /openapi|swagger/),
    leftOut: markdown.filter(isAside).map((file) => ({
      title: posix.basename(file),
      reason: "it is research or a report, and not the plan",
      location: file,
    })),
  };
}
