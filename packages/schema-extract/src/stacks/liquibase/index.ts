import type { Stack } from "../stack.js";

const CHANGELOG_PATH = /(change-?(log|set)|liquibase|master|migration|\bdb\/).*\.(xml|ya?ml|json)$/i;

export const liquibase: Stack = {
  name: "liquibase",
  // It is often run from its own command line, with no manifest.
  enabledBy: { files: /\.(sql|xml|ya?ml|json)$/i },
  migrations: {
    async find(sources, files) {
      // Drizzle's snapshots are many and large.
      const changelogs = files.filter(
        (file) =>
          CHANGELOG_PATH.test(file) &&
          !file.endsWith("snapshot.json") &&
          /<databaseChangeLog\b|^[\s{"]*databaseChangeLog"?\s*:/m.test(sources.workspace.read(file) ?? ""),
      );
      const scripts = files.filter((file) => /(?<![./]down)\.sql$/i.test(file));
      const isFormatted = (file: string): boolean => /^\s*--\s*liquibase/i.test(sources.workspace.read(file) ?? "");
      if (changelogs.length === 0 && !scripts.some(isFormatted)) return [];
      return (await import("./changelogs.js")).readChangelogs(sources, changelogs, scripts);
    },
  },
};
