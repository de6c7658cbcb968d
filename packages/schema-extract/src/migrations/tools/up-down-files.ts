import { compareVersions, nearestFile, unread, wholeFile, type MigrationFolder, type MigrationTool } from "./tool.js";

const UP_FILE = /\.(up|do)(\.[^/]*)?\.sql$/i;
/** `down` in the middle of a name is only a word, as in `3_scale_down_jobs.sql`. */
const DOWN_FILE =
  /(\.(down|undo)(\.[^/]*)?|(^|[./_-])(rollback|revert)|(^|\/)down)\.sql$|(^|\/)(down|rollbacks?|revert|undo|verify)\//i;

export function isDownFile(name: string): boolean {
  return DOWN_FILE.test(name);
}

/** These tools share one layout, so only the project's dependencies tell them apart. */
function toolName(folder: MigrationFolder): string {
  const goModule = nearestFile(folder, "go.mod") ?? "";
  if (/mattermost\/morph/.test(goModule)) return "morph";
  if (/gobuffalo\/pop|ory\/pop/.test(goModule) || folder.others.some((file) => file.endsWith(".fizz"))) return "pop";
  return /\bsqlx\b/.test(nearestFile(folder, "Cargo.toml") ?? "") ? "sqlx" : "golang-migrate";
}

/** `1_name.up.sql` beside `1_name.down.sql`: golang-migrate, sqlx, pop and morph. */
export const upDownFiles: MigrationTool = {
  read(folder) {
    const { files, others, workspace } = folder;
    const names = new Set(files.map(({ name }) => name));
    // `1_add_up.sql` is a direction only beside `1_add_down.sql`; alone, "up" may be a word of its name.
    const downTwins = new Set(
      files
        .map(({ name }) => name.replace(/([_-])up\.sql$/, "$1down.sql"))
        .filter((twin, position) => twin !== files[position]?.name && names.has(twin)),
    );
    if (downTwins.size === 0 && !files.some(({ name }) => UP_FILE.test(name))) return undefined;
    const ups = files.filter(
      ({ name }) => (UP_FILE.test(name) || /^\d/.test(name)) && !isDownFile(name) && !downTwins.has(name),
    );
    const code = others
      .filter((file) => /\.up\.(fizz|go)$/.test(file))
      .flatMap((file) => unread(workspace, { reason: "it is not SQL", file }));
    return {
      tool: toolName(folder),
      steps: [...ups.map(wholeFile), ...code].sort((a, b) => compareVersions(a.file, b.file)),
    };
  },
};
