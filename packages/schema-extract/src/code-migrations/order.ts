import { compareText } from "@x/core/text";
import type { CodeMigration } from "./tool.js";

function unordered({ file }: CodeMigration, reason: string): CodeMigration {
  return { file, order: "", run: (database) => database.unreadAnywhere(reason, { file, line: 1 }) };
}

/**
 * Puts each migration after those that it names in `after`, and otherwise by `order`. A parent that is missing, or a
 * circle, is a step that reports it. Migrations that name no parents stay as they are.
 */
export function inGraphOrder(migrations: readonly CodeMigration[]): CodeMigration[] {
  if (migrations.every(({ after }) => after === undefined)) return [...migrations];
  const byId = new Map(migrations.map((migration) => [migration.id, migration]));
  const sorted: CodeMigration[] = [];
  const entered = new Set<CodeMigration>();
  const done = new Set<CodeMigration>();
  // A history may be thousands of migrations deep, so the walk keeps its own stack.
  const pending = migrations.toSorted((a, b) => compareText(b.order, a.order));
  for (let migration = pending.at(-1); migration; migration = pending.at(-1)) {
    const ids = migration.after ?? [];
    if (!entered.has(migration)) {
      entered.add(migration);
      const parents = ids.flatMap((id) => byId.get(id) ?? []).filter((parent) => !entered.has(parent));
      pending.push(...parents.sort((a, b) => compareText(b.order, a.order)));
      continue;
    }
    pending.pop();
    if (done.has(migration)) continue;
    for (const id of ids) {
      const parent = byId.get(id);
      if (!parent) sorted.push(unordered(migration, `it follows ${id}, which is missing`));
      else if (!done.has(parent)) sorted.push(unordered(migration, `it and ${id} each follow the other`));
    }
    done.add(migration);
    sorted.push(migration);
  }
  return sorted;
}
