export { lintCommands } from "@x/command-lint";
