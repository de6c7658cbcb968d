export { isDependencyPath, isGeneratedPath, isTestFile } from "./file-roles.js";
export { productChanges, withScratchCopy, type ScratchCopy } from "./scratch-copy.js";
