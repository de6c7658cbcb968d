import { assertSchema, readConfig } from "@x/core/json";
import { escapeRegExp } from "@x/core/text";
import picomatch from "picomatch";
import validate from "../generated/config.js";
import type { Judged } from "./findings.js";
import type { CodeConfig, CodeOptions } from "./types.js";

/** The options, laid over the configuration file. */
export function settingsOf(options: CodeOptions, root: string | undefined): CodeConfig {
  const { db, backend, frontend, basePath, stripPath, wrappers, severity, doubts, ignore, baseline } = options;
  const given = Object.fromEntries(
    Object.entries({ db, backend, frontend, basePath, stripPath, wrappers, severity, doubts, ignore, baseline }).filter(
      ([, value]) => value !== undefined,
    ),
  );
  assertSchema(validate, given, { code: "config-invalid" });
  const stored =
    root === undefined
      ? undefined
      : (readConfig({ root, tool: "x-seam-validator", file: options.config, validate }) as CodeConfig | undefined);
  return { ...stored, ...given };
}

function wildcardPattern(text: string): RegExp {
  const literals = text.split(/\*+/).map(escapeRegExp);
  return new RegExp(`^${literals.join(".*")}$`);
}

function ignoreRule({ check, subject, file }: NonNullable<CodeConfig["ignore"]>[number]): (finding: Judged) => boolean {
  const subjects = wildcardPattern(subject ?? "*");
  const files = file === undefined ? () => true : picomatch([file, `${file.replace(/\/$/, "")}/**`], { dot: true });
  return ({ check: published, mismatch }) =>
    (check === undefined || check === published || check === mismatch.rule) &&
    subjects.test(mismatch.subject) &&
    [mismatch.place, mismatch.via].some((place) => place && files(place.file));
}

export function ignoredBy({ ignore = [] }: CodeConfig): (finding: Judged) => boolean {
  const rules = ignore.map(ignoreRule);
  return (finding) => rules.some((matches) => matches(finding));
}
