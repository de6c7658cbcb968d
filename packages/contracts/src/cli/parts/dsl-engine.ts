export { checkDsl, guardToolCall, lintDsl, validateDsl } from "@x/dsl-engine";
