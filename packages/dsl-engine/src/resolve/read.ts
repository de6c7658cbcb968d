import { XError } from "@x/core/errors";
import type { Report } from "../findings/index.js";
import type { ProjectFiles } from "./files.js";
import type { Mark, Node } from "../yaml/node.js";
import { YamlError } from "../yaml/parse.js";

/** Reads a file of the DSL, reporting what is wrong with it. Throws only for a missing file that nothing names. */
export function readReported(files: ProjectFiles, file: string, report: Report, namedAt?: Mark): Node | undefined {
  try {
    return files.yaml(file, namedAt);
  } catch (error) {
    if (error instanceof YamlError)
      report({ rule: error.rule, at: [], mark: error.mark, message: error.reason, hint: error.hint });
    else if (error instanceof XError && namedAt)
      report({ rule: "ref-unresolved", at: [], mark: namedAt, message: error.reason, hint: error.hint });
    else throw error;
    return undefined;
  }
}
