import { idKey, isRuntimeGate, isScored, kindOf, type Criterion } from "../contract/model.js";
import type { IntegrityContext } from "../integrity/context.js";
import { criteriaCiting } from "../integrity/traceability.js";
import type { Finding } from "../rules.js";

/** The waiver that spares a whole contract its proof. */
export const PROOF_WAIVER = "proof";

/** Something that the work must be shown to have brought about: an acceptance criterion, or else the contract. */
export interface Claim {
  name: string;
  /** The scored criteria that cite it and can be checked. */
  criteria: Criterion[];
  /** The id by which to waive it. */
  waiverId: string;
  isWaived: boolean;
  place: Pick<Finding, "file" | "line" | "column">;
}

export function claimsOf({ source, requirements, approval }: IntegrityContext): Claim[] {
  const waivers = new Set(approval?.waivers?.map(({ id }) => idKey(id)));
  const claim = (name: string, citing: Criterion[], ids: string[], place: Claim["place"]): Claim => ({
    name,
    criteria: citing.filter((criterion) => isScored(criterion) && kindOf(criterion) !== "judged"),
    waiverId: ids[0] ?? PROOF_WAIVER,
    isWaived: [PROOF_WAIVER, ...ids].some((id) => waivers.has(idKey(id))),
    place,
  });
  if (!requirements) return [claim("the contract", source.criteria, [], source.placeOfKey("criteria"))];
  // One that nothing cites is an error already.
  return [...criteriaCiting(source.criteria, requirements)].map(([{ id, text, line }, citing]) => {
    // A runtime gate's waiver says only that the gate may be left out.
    const ids = id === undefined ? citing.filter((each) => !isRuntimeGate(each)).map((each) => each.id) : [id];
    return claim(id ?? `"${text}"`, citing, ids, { file: requirements.file, line });
  });
}
