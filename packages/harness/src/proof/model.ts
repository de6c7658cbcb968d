/** How a criterion that passes now fares without the change. Only `failed` is proof. */
export interface BaseResult {
  id: string;
  without_change: "failed" | "passed" | "unknown";
  detail: string;
}

export interface ProvedClaim {
  /** An acceptance criterion, or "the contract" when there are no requirements. */
  claim: string;
  status: "proved" | "waived" | "unproved";
  /** The ids of the criteria that fail without the change. */
  proved_by: string[];
}

export interface Proof {
  /** The commit from which the work started; null when there is none. */
  base: string | null;
  claims: ProvedClaim[];
  criteria: BaseResult[];
}
