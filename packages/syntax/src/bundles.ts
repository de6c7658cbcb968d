import type { Workspace } from "@x/core/files";

const MIN_LENGTH = 5000;
const LIBRARY_LENGTH = 50_000;
const MINIFIED_LINE = 250;
const SHORT_PARAMETERS = /\bfunction ?[\w$]{0,3}\([a-z](, ?[a-z])*\)/g;
const MODULE_WRAPPER = /define\.amd|__webpack_require__/;
const MANY_FUNCTIONS = 100;

export function looksBundled(text: string): boolean {
  if (text.length <= MIN_LENGTH) return false;
  return (
    (text.length > LIBRARY_LENGTH && MODULE_WRAPPER.test(text)) ||
    text.length > MINIFIED_LINE * text.split("\n").length ||
    (text.match(SHORT_PARAMETERS)?.length ?? 0) > MANY_FUNCTIONS
  );
}

/** Whether a script is a bundler's output: minified, a library in a UMD or webpack wrapper, or laid out again with its short names. Following one is slow. */
export function isBundle(workspace: Workspace, path: string): boolean {
  return /\.[cm]?js$/.test(path) && workspace.perFile(path, "bundle", looksBundled) === true;
}
