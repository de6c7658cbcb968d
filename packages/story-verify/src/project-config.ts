import { XError } from "@x/core/errors";
import { isRecord } from "@x/core/json";
import { parseDocument } from "yaml";

/** Whether the project's YAML sets `testing.smoke_tests`. */
export function wantsSmokeTests(text: string, file: string): boolean {
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) {
    const reason = `is not valid YAML: ${error.message.split(/ at line |\n/)[0]}`;
    throw new XError("config-invalid", reason, { file, line: error.linePos?.[0].line });
  }
  const config: unknown = document.toJS();
  const testing = isRecord(config) && isRecord(config.testing) ? config.testing : {};
  const misspelt = Object.keys(testing).find((key) => /^smoke[-_ ]?tests?$/i.test(key));
  if (misspelt !== undefined && !("smoke_tests" in testing))
    throw new XError("config-invalid", `\`testing.${misspelt}\` is not read`, { file, hint: "Write `smoke_tests`." });
  const value = testing.smoke_tests ?? false;
  // YAML 1.1, which many generators write, has more words for a boolean. A misread one would skip a gate.
  const word = typeof value === "string" || typeof value === "boolean" ? String(value).toLowerCase() : "";
  if (/^(true|yes|on|false|no|off)$/.test(word)) return /^(true|yes|on)$/.test(word);
  throw new XError("config-invalid", "`testing.smoke_tests` must be true or false", { file });
}
