import { posix } from "node:path";
import { dialectNamed } from "../../source/dialect.js";
import { wholeFile, type MigrationTool, type SqlFile } from "./tool.js";
import type { MigrationHistory } from "../../history/history.js";
import type { SqlScript } from "../../ddl/session.js";

interface Journal {
  dialect?: unknown;
  entries: ({ tag?: unknown } | null)[];
}

function parseJournal(text: string): Journal | undefined {
  try {
    const journal = JSON.parse(text) as Journal | null;
    return Array.isArray(journal?.entries) ? journal : undefined;
  } catch {
    return undefined;
  }
}

function script(file: SqlFile): SqlScript {
  // `drizzle-kit pull` writes the existing schema as a first migration inside a comment.
  const isPulled = file.text.startsWith("-- Current sql file was generated after introspecting");
  const text = isPulled ? file.text.replace(/^\/\*$/m, "").replace(/\*\/\s*$/, "") : file.text;
  return { ...wholeFile(file), text: text.replaceAll("--> statement-breakpoint", ";") };
}

/** The journal says which files run, and in what order. Since version 1 each migration is a folder with a snapshot. */
export const drizzle: MigrationTool = {
  read({ path, files, others, workspace }) {
    const journalFile = posix.join(path, "meta/_journal.json");
    const text = workspace.read(journalFile);
    if (text === undefined) {
      const hasSnapshots =
        others.some((file) => file.endsWith("/snapshot.json")) &&
        files.some(({ name }) => name.endsWith("/migration.sql"));
      return hasSnapshots ? { tool: "drizzle", steps: files.map(script) } : undefined;
    }
    const journal = parseJournal(text);
    if (!journal) {
      const reason = "the journal is not valid, so every file runs in the order of its name";
      return { tool: "drizzle", steps: [{ reason, file: journalFile }, ...files.map(script)] };
    }
    const byName = new Map(files.map((file) => [file.name, file]));
    const steps = journal.entries.flatMap((entry): MigrationHistory["steps"] => {
      const name = `${String(entry?.tag)}.sql`;
      const file = byName.get(name);
      if (file) return [script(file)];
      // One that exists was not asked for.
      return workspace.kind(posix.join(path, name))
        ? []
        : [{ reason: `the journal lists ${name}, which is missing`, file: journalFile }];
    });
    return { tool: "drizzle", dialect: dialectNamed(String(journal.dialect)), steps };
  },
};
