import { validateCode, type CodeOptions, type CodeResult } from "@x/seam-validator";
import { SHOP } from "./project.js";

/** Every finding as short text. A blocker starts with `!`, and the names that share a finding follow in brackets. */
export function codeFindings({ blockers, warnings }: CodeResult): string[] {
  return [...blockers, ...warnings].map(
    ({ check, subject, location, subjects }, index) =>
      `${index < blockers.length ? "!" : ""}${check} ${subject} @${location}${subjects ? ` [${subjects.join(", ")}]` : ""}`,
  );
}

const BACKEND = Object.fromEntries(
  ["src/app.ts", "src/auth.ts", "src/types.ts"].map((file) => [`server/${file}`, SHOP[file]]),
);

/** The shop's backend with these scripts in `web/`. */
export function checkWeb(web: string | Record<string, string>, { files, ...options }: CodeOptions = {}) {
  const scripts = Object.entries(typeof web === "string" ? { "a.ts": web } : web).map(([file, text]) => [
    `web/${file}`,
    text,
  ]);
  return validateCode({
    files: { ...BACKEND, "web/package.json": '{"dependencies":{"vue":"3"}}', ...Object.fromEntries(scripts), ...files },
    ...options,
  });
}

export const calls = async (web: string | Record<string, string>) =>
  (await checkWeb(web)).calls.map(({ method, path, resolved }) => `${method} ${path}${resolved ? "" : " ?"}`);
