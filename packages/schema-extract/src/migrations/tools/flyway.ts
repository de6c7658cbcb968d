import { posix } from "node:path";
import { compareText } from "@x/core/text";
import { compareVersions, unread, wholeFile, type MigrationTool } from "./tool.js";

const VERSIONED = /^([VB])(\d[\d._]*?)(?:__.*)?\.(sql|java|kt|scala|groovy)$/;
const REPEATABLE = /^R__.*\.sql$/;

export function isFlywayName(path: string): boolean {
  return VERSIONED.test(posix.basename(path)) && path.includes("__");
}

function parseName(path: string): { isBaseline: boolean; version: string } | undefined {
  const [, prefix, version] = VERSIONED.exec(posix.basename(path)) ?? [];
  return version
    ? { isBaseline: prefix === "B", version: version.replaceAll("_", ".").replace(/(\.0+)+$/, "") }
    : undefined;
}

/** Versioned files by number, from the latest baseline if there is one, then repeatable files. Undo files never run. */
export const flyway: MigrationTool = {
  read({ files, others, workspace }) {
    if (!files.some(({ path }) => isFlywayName(path) || REPEATABLE.test(posix.basename(path)))) return undefined;
    const versioned = [
      ...files.map(wholeFile),
      ...others.filter(isFlywayName).flatMap((file) => unread(workspace, { reason: "it is a class, not SQL", file })),
    ]
      .flatMap((step) => {
        const name = parseName(step.file);
        return name ? [{ step, ...name }] : [];
      })
      .sort((a, b) => compareVersions(a.version, b.version) || Number(a.isBaseline) - Number(b.isBaseline));
    const start = Math.max(
      versioned.findLastIndex(({ isBaseline }) => isBaseline),
      0,
    );
    const repeatable = files
      .filter(({ path }) => REPEATABLE.test(posix.basename(path)))
      .sort((a, b) => compareText(posix.basename(a.path), posix.basename(b.path)));
    return { tool: "flyway", steps: [...versioned.slice(start).map(({ step }) => step), ...repeatable.map(wholeFile)] };
  },
};
