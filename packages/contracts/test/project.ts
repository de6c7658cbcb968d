import { git, tempProject } from "#testing";

export const routes = (path) =>
  `const express = require("express");\nconst app = express();\napp.get("${path}", (request, response) => response.json([]));\n`;

export const APP = {
  "api/package.json": '{ "dependencies": { "express": "5" } }',
  "api/app.js": routes("/api/books"),
  "db/migrations/001_books.sql": "CREATE TABLE books (id int, title text);\n",
  "web/package.json": "{}",
  "web/list.js": 'fetch("/api/books");\n',
  "CLAUDE.md": "Be brief.\n",
};
export const WRONG_CALL = { "web/list.js": 'fetch("/api/books");\nfetch("/api/boks");\n' };
export const BROKEN_IMPORT = { "CLAUDE.md": "Read @docs/gone.md\n" };
export const seamsPlan = (line) => `# Plan\n\n\`\`\`seams\n${line}\n\`\`\`\n`;

/** A feature in progress, whose one criterion is given. */
export const feature = (criterion) => ({
  ".aioson/plans/lend/progress.json": '{ "feature": "lend", "status": "in_progress" }',
  ".aioson/plans/lend/harness-contract.json": JSON.stringify({
    feature: "lend",
    governor: {},
    criteria: [{ id: "C1", description: "Lending works", binary: true, ...criterion }],
  }),
});

export function commit(root) {
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--allow-empty", "--message", "Change");
}

export function repository(files = {}) {
  const root = tempProject({ ...APP, ...files });
  git(root, "init", "--quiet");
  commit(root);
  return root;
}
