// Scripts that configure a client for all the others, such as a `main.ts` that sets `axios.defaults.baseURL`.
import { importsModule, summaryOf, type Evaluator, type FunctionDeclaration, type SourceFile } from "@x/syntax";

export const MAY_SET_UP: RegExp =
  /\.\s*defaults\s*\.\s*(baseURL|params|transform)|\.\s*interceptors\b|HttpInterceptor|\bOpenAPI\s*\.\s*BASE\b|\.\s*setConfig\(/;

/** What a package's set-up may do to requests in ways that are not followed. */
export interface Unfollowed {
  base: boolean;
  payloads: boolean;
}

const addsInterceptor = (declaration: FunctionDeclaration): boolean => summaryOf(declaration).names.has("interceptors");

/** Runs the scripts before the one that is traced, as the application would have. */
export function runSetup(evaluator: Evaluator, files: readonly SourceFile[]): Unfollowed {
  const unfollowed = { base: false, payloads: false };
  for (const file of files) {
    const { names, calls } = summaryOf(file);
    if (importsModule(file, /^@angular\/common\/http$/)) {
      // Angular's interceptors change a request by cloning it.
      unfollowed.base ||= calls.has("clone") && names.has("url") && !names.has("setHeaders");
      unfollowed.payloads ||= calls.has("clone") && ["body", "params", "setParams"].some((name) => names.has(name));
    } else evaluator.explore(file, addsInterceptor, true);
  }
  return unfollowed;
}
