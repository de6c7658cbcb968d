import { XError } from "@x/core/errors";
import { assertSchema, isRecord, parseJson } from "@x/core/json";
import type { Contract } from "../contract/model.js";
import type { Feature } from "../store/feature.js";
import { readIfPresent, updateJson } from "../store/json-file.js";
import validateApproval from "../generated/harness-approval.js";
import validateContract from "../generated/harness-contract.js";

const VERSION = 1;

export interface Approval {
  approved_at: string;
  commit?: string | null;
  reason?: string;
  /** The whole contract rather than a hash, so that any release can say what changed. */
  contract: Contract;
  scripts?: Record<string, string>;
  /** The requirements document that the criteria cover. */
  prd?: string;
}

export interface ApprovalFile {
  version: number;
  feature?: string;
  approvals: Approval[];
  waivers?: { id: string; reason: string; approved_at?: string }[];
  gates?: { id: string; files: string[]; reason?: string; approved_at?: string }[];
}

export function emptyApproval({ slug }: Feature): ApprovalFile {
  return { version: VERSION, feature: slug, approvals: [], waivers: [], gates: [] };
}

export function readApproval({ planRoot, approvalFile }: Feature): ApprovalFile | undefined {
  const text = readIfPresent(planRoot, approvalFile);
  return text === undefined ? undefined : parseApproval(text, approvalFile);
}

export function parseApproval(text: string, file: string): ApprovalFile {
  const code = "approval-invalid";
  const stored = parseJson(text, file);
  // The version comes first: a later format need not fit this schema.
  if (isRecord(stored) && Number(stored.version) > VERSION) {
    throw new XError(
      "approval-too-new",
      `has format version ${Number(stored.version)}, and this release reads up to ${VERSION}`,
      {
        file,
        hint: "Upgrade x-harness.",
      },
    );
  }
  assertSchema(validateApproval, stored, { code, file });
  const approval = stored as ApprovalFile;
  const binding = approval.approvals.at(-1);
  if (binding) assertSchema(validateContract, binding.contract, { code, file });
  return approval;
}

/** Call with the feature's lock held. */
export function writeApproval({ planRoot, approvalFile }: Feature, approval: ApprovalFile): void {
  updateJson(planRoot, approvalFile, approval);
}
