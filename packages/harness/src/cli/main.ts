import { runCli } from "@x/core/cli";
import manifest from "../../package.json" with { type: "json" };
import { defineApprove } from "./commands/approve.js";
import { defineAudit } from "./commands/audit.js";
import { defineBreaker } from "./commands/breaker.js";
import { defineCheck } from "./commands/check.js";
import { defineGate } from "./commands/gate.js";
import { defineInit } from "./commands/init.js";
import { defineProve } from "./commands/prove.js";

void runCli({
  name: "x-harness",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-harness init --slug notes --classification medium --prd docs/prd.md",
    "x-harness approve --slug notes",
    "x-harness check --slug notes",
    "x-harness prove --slug notes",
    "x-harness gate --slug notes --stage dev",
  ],
  define(program, session) {
    for (const define of [defineInit, defineCheck, defineProve, defineGate, defineApprove, defineBreaker, defineAudit])
      define(program, session);
  },
  onError(error, session) {
    // To Claude Code, exit 2 means "keep working", which a mistyped hook would say at every stop.
    if (!process.argv.includes("--stop-hook")) return undefined;
    session.printError(`x-harness: ${error.message}\n`);
    return 1;
  },
});
