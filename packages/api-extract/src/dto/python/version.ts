import type { SourceFile } from "@x/syntax";
import type { Scan } from "../../scan.js";

/** `pydantic>=2`, `"pydantic[email]==2.7"` or `pydantic = "^2.0"`, in a line that is no comment. */
const REQUIRES_PYDANTIC_2 = /^[^#\n]*\bpydantic(\[[^\]]*\])?[ ="^~>]+2\b/im;
/** What only Pydantic 2 exports. */
const PYDANTIC_2_NAME = /^(ConfigDict|(field|model)_(validator|serializer)|computed_field)$/;

/** Whether nothing shows that the models of a file are those of Pydantic 2. */
export function mayUsePydantic1({ workspace }: Scan, { path, imports }: SourceFile): boolean {
  if (imports.some(({ module }) => module.startsWith("pydantic.v1"))) return true;
  if (imports.some(({ module, name }) => module === "pydantic" && PYDANTIC_2_NAME.test(name))) return false;
  const { manifests, dependencies } = workspace.packageOf(path);
  return !dependencies.has("pydantic-settings") && workspace.search(manifests, REQUIRES_PYDANTIC_2).length === 0;
}
