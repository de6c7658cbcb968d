import picomatch from "picomatch";
import type { Contract } from "../contract/model.js";
import { gatedThemes } from "../contract/themes.js";
import type { FeatureState } from "../feature/load.js";
import { ignoredChanges } from "./ignored-files.js";

/** The gate through which a person accepts changes outside the file scope. */
export const SCOPE_GATE = "scope";

const ALWAYS_FORBIDDEN = [
  ".env*",
  "*.pem",
  "*.key",
  "secrets/**",
  ".git/**",
  "node_modules/**",
  "package-lock.json",
  "yarn.lock",
  "pnpm-lock.yaml",
  "npm-shrinkwrap.json",
  "bun.lockb",
];

/** A glob with no slash tests the file's name, any other its whole path. */
function matcher(globs: readonly string[]): (file: string) => boolean {
  const tests = globs.map((written) => {
    const glob = written.trim().replaceAll("\\", "/").replace(/^\.\//, "").replace(/\/$/, "/**");
    // Only *, ** and ? are special here.
    return picomatch(glob.replace(/[|+@"]/g, "\\$&") || "**", { dot: true, basename: !glob.includes("/") });
  });
  return (file) => tests.some((test) => test(file));
}

function forbiddenBy(contracts: readonly Contract[]): (file: string) => boolean {
  return matcher([...ALWAYS_FORBIDDEN, ...contracts.flatMap(({ forbidden_files = [] }) => forbidden_files)]);
}

function gatesOf(contract: Contract): [gate: string, needsIt: (file: string) => boolean][] {
  const isForbidden = forbiddenBy([contract]);
  const isAllowed = matcher(contract.allowed_files?.length ? contract.allowed_files : ["**"]);
  const gates: ReturnType<typeof gatesOf> = [[SCOPE_GATE, (file) => isForbidden(file) || !isAllowed(file)]];
  for (const [theme, globs] of gatedThemes(contract)) gates.push([theme, matcher(globs)]);
  return gates;
}

/**
 * The changed files that no person has approved, under each gate that they need.
 * The approved contract counts too, so that editing the contract frees no file.
 */
export async function filesAwaitingApproval(
  state: FeatureState,
): Promise<{ awaiting: Map<string, string[]>; undated: string[] }> {
  const { source, approval, changes } = state;
  const contracts = [source?.contract, approval?.approvals.at(-1)?.contract].filter(
    (contract) => contract !== undefined,
  );
  const ignored = await ignoredChanges(state, forbiddenBy(contracts));
  const awaiting = new Map<string, string[]>();
  for (const [gate, needsIt] of contracts.flatMap(gatesOf)) {
    const approved = new Set(approval?.gates?.filter(({ id }) => id === gate).flatMap(({ files }) => files));
    const changed = [...(changes.files ?? []), ...(gate === SCOPE_GATE ? ignored.changed : [])];
    const files = changed.filter((file) => needsIt(file) && !approved.has(file));
    if (files.length > 0) awaiting.set(gate, [...new Set([...(awaiting.get(gate) ?? []), ...files])]);
  }
  return { awaiting, undated: ignored.undated };
}
