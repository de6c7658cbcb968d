// Paths whose SQL is not the product's schema.
import { posix } from "node:path";

const SAMPLE_DATA =
  /^(seeds?|seeders?|fixtures?|stubs?|mocks?|test([-_]\w+|helpers?|utils?)|\w+[-_](tests?|fixtures?))$/i;
const DOCUMENTS = /^(queries|examples?|samples?|demos?|docs?|backups?|archived?|benchmarks?|snapshots?)$/i;
/** `seed.sql`, `seed-users.ts` and `dev_fixtures.py`, but not `schema_and_seed.sql` or the migration `002_seed.sql`. */
const SAMPLE_FILE = /^(?!\d|v\d|.*(schema|init|setup|migrat))(test|(.*[._-])?(seed(s|er)?|fixtures?))[._-]/i;
/** Below these, such a word is the name of a service or of a Java package. */
const NAMES_PROJECTS = /^(apps|packages|services|modules|com|org)$/;

function hasPart(path: string, name: RegExp): boolean {
  return path.split("/").some((part, depth, parts) => name.test(part) && !NAMES_PROJECTS.test(parts[depth - 1] ?? ""));
}

/** Whether a file or folder holds seeds or fixtures. The tables that those make are never taken for the schema. */
export function isSampleData(path: string): boolean {
  return hasPart(path, SAMPLE_DATA) || (posix.extname(path) !== "" && SAMPLE_FILE.test(posix.basename(path)));
}

/** Whether it holds documents, examples or old copies, which count only when a project has no other schema. */
export function isDocument(path: string): boolean {
  return hasPart(path, DOCUMENTS);
}
