export { readInput } from "./input.js";
export { formatOption, integerArgument, rootOption } from "./options.js";
export { runCli, type CliDefinition } from "./run.js";
export type { Report, Session } from "./session.js";
export { tuneV8, tuneV8ForSize } from "./tuning.js";
export { Option, type Command } from "commander";
