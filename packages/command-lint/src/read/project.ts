import { XError } from "@x/core/errors";
import { resolveRoot } from "@x/core/files";
import { pathMatcher } from "../model/levels.js";
import type { Finding, Project } from "../model/project.js";
import type { CommandLintConfig, ProjectOptions } from "../model/public-types.js";
import { loadConfig } from "./config.js";
import { detectContract } from "./contract-layout.js";
import { readContractProject } from "./contract-project.js";
import { Reader } from "./reader.js";

const WHERE_TO_LOOK = {
  contract: "The contract preset reads commands/<prefix>/*.md.",
  "claude-code":
    "It reads SKILL.md, CLAUDE.md, settings, manifests, and Markdown under commands/ and agents/ in .claude/, in plugins or in the root.",
  "agent-skills": "The agent-skills preset reads SKILL.md files.",
};

function nothingToLint(root: string, { preset = "claude-code" }: CommandLintConfig, nearMiss?: Finding): XError {
  return new XError("no-files", `found no command, agent, skill or settings to check in ${root}`, {
    hint: nearMiss
      ? `${nearMiss.file}: ${nearMiss.message}. ${nearMiss.hint}`
      : `${WHERE_TO_LOOK[preset]} Check the folder and the config.`,
  });
}

async function readByPreset(reader: Reader, config: CommandLintConfig): Promise<Project> {
  const mayBeContract = config.preset === undefined || config.preset === "contract";
  const layout = mayBeContract ? detectContract(reader, config) : undefined;
  if (layout && (layout.certain || config.preset === "contract")) {
    if (config.core !== undefined && !reader.stat(layout.core)?.isDirectory()) {
      throw new XError("config-invalid", `the core folder \`${config.core}\` does not exist`, {
        hint: "Correct `core` in the config, or leave it out.",
      });
    }
    return readContractProject(reader, config, layout);
  }
  if (mayBeContract && (config.preset ?? config.prefix ?? config.core) !== undefined)
    throw nothingToLint(reader.root, { preset: "contract" });
  const { readCollectionProject } = await import("./collection-project.js");
  return readCollectionProject(reader, config);
}

/** Reads everything that the rules and the graph need. Throws `no-files` rather than let an empty run pass. */
export async function readProject(options: ProjectOptions): Promise<Project> {
  options.signal?.throwIfAborted();
  const root = resolveRoot(options.root);
  const config = await loadConfig(root, options);
  const reader = new Reader(root, options);
  const project = await readByPreset(reader, config);
  project.problems = reader.problems.concat(project.problems);
  const isIgnored = pathMatcher(config.ignore);
  const isNearMiss = ({ ruleId }: Finding): boolean => ruleId === "skill-misplaced" || ruleId === "file-unread";
  const checked = [
    ...[...project.files].filter(([, kind]) => kind !== "resource" && kind !== "workflow").map(([file]) => file),
    ...project.problems.filter((problem) => !isNearMiss(problem)).map(({ file }) => file),
  ];
  if (checked.every(isIgnored)) throw nothingToLint(root, config, project.problems.find(isNearMiss));
  return project;
}
