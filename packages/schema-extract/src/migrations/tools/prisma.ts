import { posix } from "node:path";
import { compareText } from "@x/core/text";
import { dialectNamed } from "../../source/dialect.js";
import { wholeFile, type MigrationTool } from "./tool.js";

/** One folder a migration, in the order of their names as text. */
export const prisma: MigrationTool = {
  read({ path, files, workspace }) {
    const migrations = files.filter(({ name }) => name.endsWith("/migration.sql"));
    if (migrations.length === 0) return undefined;
    const provider = /provider\s*=\s*"(\w+)"/.exec(workspace.read(posix.join(path, "migration_lock.toml")) ?? "")?.[1];
    migrations.sort((a, b) => compareText(posix.dirname(a.name), posix.dirname(b.name)));
    return { tool: "prisma", dialect: dialectNamed(provider ?? ""), steps: migrations.map(wholeFile) };
  },
};
