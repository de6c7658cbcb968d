import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { relativePath } from "@x/core/files";
import { checkoutTop } from "@x/core/revision";
import type { Launch } from "./launch.js";
import { readUserFile, type PlannedWrite } from "./user-file.js";

const FILE = ".github/workflows/x-contracts.yml";
const NPM_INSTALL = "npm ci";
const INSTALL_BY_LOCKFILE = [
  ["pnpm-lock.yaml", "corepack enable && pnpm install --frozen-lockfile"],
  ["yarn.lock", "corepack enable && yarn install --frozen-lockfile"],
  ["package-lock.json", NPM_INSTALL],
] as const;

function workflowText(folder: string, install: string): string {
  const defaults = folder === "." ? "" : `defaults:\n  run:\n    working-directory: ${JSON.stringify(folder)}\n`;
  return `name: x-contracts
on: pull_request
permissions:
  contents: read
${defaults}jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: ${install}
      - run: node_modules/.bin/x-contracts check --since "origin/$GITHUB_BASE_REF" --format github
`;
}

/** Writes the workflow, or removes it when there is no `launch`. One that the user has changed is kept. */
export function planWorkflow(root: string, launch: Launch | undefined): PlannedWrite {
  const top = checkoutTop(root) ?? realpathSync(root);
  const folder = relativePath(top, realpathSync(root));
  const file = readUserFile(top, FILE);
  if (file.text !== undefined && !INSTALL_BY_LOCKFILE.some(([, line]) => workflowText(folder, line) === file.text))
    return { file, text: file.text, isKept: true, note: "It has changes of your own." };
  if (!launch) return { file, text: undefined };
  const isUsed = (lockfile: string): boolean => [root, top].some((place) => existsSync(join(place, lockfile)));
  const text = workflowText(folder, INSTALL_BY_LOCKFILE.find(([lockfile]) => isUsed(lockfile))?.[1] ?? NPM_INSTALL);
  const note =
    launch.source === "dependency" ? undefined : "It will fail until x-contracts is a dependency of the project.";
  return { file, text, added: text.trimEnd(), note };
}
