export { assertReadable, confineReads, permitReads } from "./confine.js";
export {
  extensionOf,
  foldersAbove,
  isHtmlPage,
  parentOf,
  realPath,
  relativePath,
  resolveInside,
  resolveRoot,
} from "./paths.js";
export type { Overlay } from "./overlay.js";
export { isManifest, type Package } from "./packages.js";
export { openSourceTree, type Lookup, type Workspace } from "./workspace.js";
export { searchMany } from "./search.js";
export { walk, type WalkOptions } from "./walk.js";
export { writeFileAtomic } from "./write.js";
