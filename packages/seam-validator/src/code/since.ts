// What `--since` learns from the commit at which the branch began.
import { shapeOf } from "@x/api-extract/url";
import { memoize } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import type { Workspace } from "@x/core/files";
import { branchPoint, changedFiles, runGit } from "@x/core/git";
import { DOUBTS, type DoubtKind } from "../verdict/doubts.js";
import type { Doubt } from "../verdict/mismatch.js";
import type { Examined } from "./examine.js";
import type { SeamMismatch } from "./findings.js";

const NOT_SOURCE = /\.(png|jpe?g|gif|webp|ico|svg|pdf|zip|gz|mp[34]|woff2?|ttf|md|css|lock|snap)$/i;

export interface Base {
  /** The project as it was. The old text of each changed file is laid over the disk, so nothing is checked out. */
  workspace: Workspace;
  added: ReadonlySet<string>;
  deleted: ReadonlySet<string>;
}

export async function openBase(workspace: Workspace, ref: string): Promise<Base> {
  const { root } = workspace;
  const [commit, changes] = await Promise.all([branchPoint(root, ref), changedFiles(root, ref)]);
  const texts: [string, string | null][] = [];
  for (const { file, status } of changes.filter(
    (change) => !NOT_SOURCE.test(change.file) && workspace.kind(change.file) !== "folder",
  ))
    texts.push([file, status === "added" ? null : await runGit(root, ["show", `${commit}:./${file}`])]);
  const withStatus = (wanted: string): Set<string> =>
    new Set(changes.filter(({ status }) => status === wanted).map(({ file }) => file));
  return {
    workspace: workspace.overlay(Object.fromEntries(texts)),
    added: withStatus("added"),
    deleted: withStatus("deleted"),
  };
}

const gapKey = ({ kind, scope, place }: Gap): string => JSON.stringify([kind, scope, place.file]);

export class History {
  private readonly known: Set<string>;
  private readonly gaps: Set<string>;

  constructor(
    private readonly base: Base,
    private readonly before: Examined,
    private readonly now: Workspace,
  ) {
    // A file that was moved takes its findings along.
    this.known = new Set(before.mismatches.map((mismatch) => this.keyOf(mismatch, base.deleted)));
    this.gaps = new Set(before.gaps.map(gapKey));
  }

  private keyOf({ rule, subject, place }: SeamMismatch, moved: ReadonlySet<string>): string {
    return JSON.stringify([rule, shapeOf(subject), moved.has(place.file) ? "" : place.file]);
  }

  wasThere(mismatch: SeamMismatch): boolean {
    return this.known.has(this.keyOf(mismatch, this.base.added));
  }

  private readonly oldLines = memoize(
    (file: string) =>
      new Set(
        this.base.workspace
          .read(file)
          ?.split("\n")
          .map((line) => line.trim()),
      ),
  );
  private readonly newLines = memoize((file: string) => this.now.read(file)?.split("\n") ?? []);

  /** A use that matched at the base, and no longer does, was broken by the change, whatever could not be read then and now. */
  settle(mismatch: SeamMismatch): SeamMismatch {
    const { rule, place, seam, doubts } = mismatch;
    if (
      rule === "unverifiable" ||
      doubts.length === 0 ||
      this.wasThere(mismatch) ||
      !this.before.summary.seams.includes(seam)
    )
      return mismatch;
    const line = this.newLines(place.file)[place.line - 1]?.trim();
    if (line === undefined || !this.oldLines(place.file).has(line)) return mismatch;
    const lasts = ({ id, gap }: Doubt): boolean => {
      const kind: DoubtKind = DOUBTS[id];
      return gap
        ? gap.kind !== "client-unbound" && !this.gaps.has(gapKey(gap))
        : kind.level === "note" || kind.outlastsHistory === true;
    };
    const left = doubts.filter(lasts);
    return {
      ...mismatch,
      doubts: left,
      message: left.length > 0 ? mismatch.message : `${mismatch.message} It matched before this change.`,
    };
  }
}
