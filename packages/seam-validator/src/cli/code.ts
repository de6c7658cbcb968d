import { tuneV8, tuneV8ForSize, type Session } from "@x/core/cli";
import { codeDiagnostics, codeText } from "../code/report.js";
import type { CodeOptions } from "../code/types.js";
import { validateCode } from "../code/validate.js";

export interface CodeFlags extends CodeOptions {
  strict?: boolean;
  format: string;
}

export async function runCode({ strict, format, ...options }: CodeFlags, session: Session): Promise<void> {
  tuneV8({ parses: true });
  const onProgress: CodeOptions["onProgress"] = (progress) => {
    if (options.cache === undefined) tuneV8ForSize(progress);
    session.onProgress?.(progress);
  };
  const result = await validateCode({ ...options, onProgress });
  await session.report({
    format,
    root: options.root,
    json: result,
    diagnostics: codeDiagnostics(result),
    text: (rendered) => codeText(result, rendered, session.color),
    exitCode: result.status === "blocked" || (strict && result.status !== "passed") ? 1 : 0,
  });
}
