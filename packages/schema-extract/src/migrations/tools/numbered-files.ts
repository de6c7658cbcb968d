import { compareText } from "@x/core/text";
import { nearestFile, wholeFile, type MigrationTool, type SqlFile } from "./tool.js";
import { isDownFile } from "./up-down-files.js";

const TIMESTAMP = /^20\d{6}/;
const NUMBERED = /^[a-z_-]{0,12}?\d/i;

const numberOf = ({ name }: SqlFile): string => name.replace(/\D.*/, "");

/** Up migrations only, each starting with its number: Supabase, sqlx's simple form and home-made runners. */
export const numberedFiles: MigrationTool = {
  read(folder) {
    // `2_add_auto_rollback.sql` undoes nothing unless another file has its number.
    const isAlone = (file: SqlFile): boolean =>
      /^\d+_\w*[a-z]_(rollback|revert)\.sql$/.test(file.name) &&
      !folder.files.some((other) => other !== file && numberOf(other) === numberOf(file));
    const ups = folder.files.filter((file) => !isDownFile(file.name) || isAlone(file));
    const files = ups.filter(({ name }) => NUMBERED.test(name));
    if (files.length === 0 || files.length * 2 < ups.length) return undefined;
    if (/(^|\/)supabase\/migrations$/.test(folder.path)) {
      // Supabase compares names as text, which matters where timestamps differ in length.
      return {
        tool: "supabase",
        dialect: "postgres",
        steps: files.sort((a, b) => compareText(a.name, b.name)).map(wholeFile),
      };
    }
    if (/\bsqlx\b/.test(nearestFile(folder, "Cargo.toml") ?? "")) return { tool: "sqlx", steps: files.map(wholeFile) };
    // A home-made runner sorts by name. As a number, a timestamp without its seconds would come before all others.
    if (files.every(({ name }) => TIMESTAMP.test(name))) files.sort((a, b) => compareText(a.name, b.name));
    return { tool: "plain", steps: files.map(wholeFile) };
  },
};
