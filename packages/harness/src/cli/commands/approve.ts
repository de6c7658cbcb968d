import { Option, type Command, type Session } from "@x/core/cli";
import { PLAIN_FORMATS, commaList, featureCommand, featureOptions, type FeatureFlags } from "../options.js";

interface ApproveFlags extends FeatureFlags {
  waive?: string[];
  reason?: string;
  prd?: string;
  gate?: string;
}

export function defineApprove(program: Command, session: Session): void {
  const example = '--slug notes --waive RG-migrate --reason "no database"';
  featureCommand(
    program,
    "approve",
    "record a person's approval of the contract, or of a human gate",
    example,
    PLAIN_FORMATS,
  )
    .option(
      "--waive <ids>",
      "runtime gates left out, acceptance criteria that need no proof, or proof; separated by commas",
      commaList,
    )
    .option("--reason <text>", "why; needed for a waiver, and to accept a weaker contract")
    .option("--prd <file>", "a requirements document that the criteria must cover")
    .addOption(new Option("--gate <id>", "pass this human gate instead: a theme, or scope").conflicts(["waive", "prd"]))
    .action(async (dir: string | undefined, flags: ApproveFlags) => {
      const { format, waive, reason, prd, gate } = flags;
      const options = { ...featureOptions(dir, flags), reason };
      const { approvalText, gateApprovalText } = await import("../render/approve.js");
      if (gate !== undefined) {
        const passed = await (await import("../../approval/approve-gate.js")).approveHumanGate({ ...options, gate });
        return session.report({ format, json: passed, text: () => gateApprovalText(passed) });
      }
      const result = await (await import("../../approval/approve.js")).approveContract({ ...options, waive, prd });
      const text = (rendered: string): string => rendered + approvalText(result);
      return session.report({ format, root: options.root, json: result, diagnostics: result.diagnostics, text });
    });
}
