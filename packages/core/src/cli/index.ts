export { readInput } from "./input.js";
export { postponeOptimizer } from "./optimizer.js";
export { formatOption, integerArgument, rootOption } from "./options.js";
export { runCli, type CliDefinition } from "./run.js";
export type { Report, Session } from "./session.js";
export { skipWasmOptimization } from "./wasm.js";
export { Option, type Command } from "commander";
