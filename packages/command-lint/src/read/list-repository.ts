import { unique } from "@x/core/collections";
import { compareText } from "@x/core/text";
import type { Reader } from "./reader.js";

const DEPENDENCIES = /(^|\/)(node_modules|bower_components|site-packages|\.?venv|__pycache__)$/;
/** Test data is often broken on purpose. Deeper down, a folder called `test` is more likely a skill or a namespace. */
const TEST_DATA =
  /^tests?$|(^|\/)(src\/test|__tests__|__fixtures__|testdata|test[-_]fixtures)$|(^|\/)(tests?|specs?|e2e|evals?)\/(.+\/)?(fixtures|golden)$/;
const CLAUDE_STATE = /(^|\/)\.claude\/(worktrees|projects)$/;
/** Folders that agents load from, and that projects often tell git to ignore. */
const AGENT_FOLDER = /(^|\/)\.(claude|agents|codex|cursor|gemini|opencode)$/;

const ROOT_FILES = [
  "CLAUDE.md",
  "CLAUDE.local.md",
  "AGENTS.md",
  ".mcp.json",
  ".claude-plugin/plugin.json",
  ".claude-plugin/marketplace.json",
  ".claude/CLAUDE.md",
  ".claude/settings.json",
  ".claude/settings.local.json",
];

/** The files that Claude Code loads from fixed places in the root, whether or not git ignores them. */
export function rootFiles(reader: Reader): string[] {
  return ROOT_FILES.filter((file) => reader.kind(file) === "file");
}

/** The files in which commands, agents and skills may be found. */
export function listRepository(reader: Reader): string[] {
  const isSkipped = (folder: string): boolean =>
    DEPENDENCIES.test(folder) ||
    CLAUDE_STATE.test(folder) ||
    (TEST_DATA.test(folder) && !reader.stat(`${folder}/SKILL.md`));
  const agentFolders: string[] = [];
  const tracked = reader.list(".", {
    gitignore: true,
    skipFolder(folder) {
      if (!AGENT_FOLDER.test(folder)) return isSkipped(folder);
      agentFolders.push(folder);
      return true;
    },
  });
  const ignorable = agentFolders.flatMap((folder) => reader.list(folder, { skipFolder: isSkipped }));
  return unique([...tracked, ...ignorable, ...rootFiles(reader)]).sort(compareText);
}
