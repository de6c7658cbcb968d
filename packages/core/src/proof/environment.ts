import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { isInside } from "../files/paths.js";
import type { Mirror } from "./copy-tree.js";

/** git sets these for its hooks. They would lead a command in the copy back to the user's repository and index. */
export const NO_REPOSITORY: NodeJS.ProcessEnv = Object.fromEntries(
  ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "OBJECT_DIRECTORY", "PREFIX"].map((name) => [
    `GIT_${name}`,
    undefined,
  ]),
);

/** Python runs this at start-up, after the `.pth` files by which editable installs name the original checkout. */
const SITE_CUSTOMIZE = `
import importlib.machinery, importlib.util, os, sys

def moved(path):
    original, copy = os.environ["X_PROOF_ORIGINAL"], os.environ["X_PROOF_COPY"]
    real = os.path.realpath(path) if os.path.isabs(path) else path
    installed = "site-packages" in real or real.startswith(os.path.realpath(sys.base_prefix) + os.sep + "lib")
    inside = (real + os.sep).startswith(original + os.sep)
    return copy + real[len(original):] if inside and not installed else path

class IntoCopy:
    def __init__(self, finder):
        self.finder = finder

    def __getattr__(self, name):
        return getattr(self.finder, name)

    def find_spec(self, name, path=None, target=None):
        spec = self.finder.find_spec(name, path, target)
        if spec is None or not spec.has_location or moved(spec.origin) == spec.origin:
            return spec
        if os.path.exists(moved(spec.origin)):
            return importlib.util.spec_from_file_location(name, moved(spec.origin))

standard = (importlib.machinery.BuiltinImporter, importlib.machinery.FrozenImporter, importlib.machinery.PathFinder)
sys.meta_path[:] = [each if each in standard or not hasattr(each, "find_spec") else IntoCopy(each) for each in sys.meta_path]
sys.path[:] = [moved(each) for each in sys.path]

# The project's or the system's own sitecustomize, which this one hides.
hidden = importlib.machinery.PathFinder.find_spec("sitecustomize", [each for each in sys.path if each != os.path.dirname(__file__)])
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
`;

/** What to add to the environment so that commands see the copy wherever they would have seen the checkout. */
export function copyEnvironment({ original, copy }: Mirror, scratch: string): NodeJS.ProcessEnv {
  const move = (path: string): string =>
    path.startsWith(original) && isInside(original, path) ? join(copy, relative(original, path)) : path;
  const moved = Object.fromEntries(
    Object.entries(process.env)
      .filter(([name, value]) => name !== "HOME" && !name.startsWith("TMP") && value?.includes(original))
      .map(([name, value = ""]) => [name, value.split(delimiter).map(move).join(delimiter)]),
  );
  const hooks = join(scratch, "python");
  mkdirSync(hooks);
  writeFileSync(join(hooks, "sitecustomize.py"), SITE_CUSTOMIZE);
  return {
    ...moved,
    ...NO_REPOSITORY,
    X_PROOF_ORIGINAL: original,
    X_PROOF_COPY: copy,
    PYTHONPATH: [hooks, moved.PYTHONPATH ?? process.env.PYTHONPATH].filter(Boolean).join(delimiter),
    // The virtual environment is the user's own, so nothing may be written or installed into it.
    PYTHONDONTWRITEBYTECODE: "1",
    UV_NO_SYNC: "1",
    PIP_DRY_RUN: "1",
  };
}
