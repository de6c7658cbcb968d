// For each bin, one command that reports located findings, with a clean project and an edit that gives it a finding.
import { workspacePackages } from "../workspace.js";

const ROUTES =
  'const express = require("express");\nconst app = express();\nconst router = express.Router();\nrouter.get("/books", (request, response) => response.json([]));\n';
const TEAM =
  "version: 1\nsystem: { id: team, name: Team, default_workflow_order: [] }\nagents:\n  writer: { role_name: Writer, purpose: Writes";

export const CASES = {
  "schema-extract": {
    args: ["--strict"],
    clean: { "db/1 é.sql": "CREATE TABLE book (id int);\n" },
    flaw: { "db/1 é.sql": "CREATE TABLE book (id int);\nALTER TABLE book FROBNICATE id;\n" },
  },
  "api-extract": {
    args: ["--strict"],
    clean: { "src/app é.js": `${ROUTES}app.use("/api", router);\n` },
    flaw: { "src/app é.js": `${ROUTES}app.use(process.env.PREFIX, router);\n` },
  },
  "seam-validator": {
    args: ["code", "--backend", "api", "--frontend", "web"],
    clean: { "api/app.js": `${ROUTES}app.use("/api", router);\n`, "web/list é.js": 'fetch("/api/books");\n' },
    flaw: { "web/list é.js": 'fetch("/api/books");\nfetch("/api/boks");\n' },
  },
  "story-verify": {
    args: [
      "--story",
      "story é.md",
      "--test-results",
      "junit.xml",
      "--coverage-report",
      "lcov.info",
      "--fail-on-verdict",
    ],
    clean: {
      "story é.md":
        "# Lend\n\n## Files\n\n- `src/lend.js`\n\n## Acceptance criteria\n\n```gherkin\nScenario: lends a book\n  Given a book\n```\n",
      "package.json": "{}",
      "src/lend.js": "export const lend = () => 1;\n",
      "test/lend.test.js": 'test("lends a book", () => expect(lend()).toBe(1));\n',
      "junit.xml": '<testsuite tests="1"><testcase classname="test/lend.test.js" name="lends a book"/></testsuite>',
      "lcov.info": "SF:src/lend.js\nDA:1,1\nBRDA:1,0,0,1\nend_of_record\n",
    },
    flaw: {
      "story é.md":
        "# Lend\n\n## Files\n\n- `src/lend.js`\n\n## Acceptance criteria\n\n```gherkin\nScenario: fines a late reader\n  Given a book\n```\n",
    },
    // Its exit codes and its errors follow the protocol in docs/story-verify.md.
    blockingExit: 4,
    ownProtocol: true,
  },
  "dsl-engine": {
    args: ["validate", "team é.yaml"],
    clean: { "team é.yaml": `${TEAM} }\n` },
    flaw: { "team é.yaml": `${TEAM}, can_invoke_agents: [nobody] }\n` },
  },
  "command-lint": {
    args: ["lint", "--strict"],
    clean: {
      ".claude/agents/é writer.md":
        "---\nname: writer\ndescription: Use when a page must be written.\n---\nWrite the page.\n",
    },
    flaw: { ".claude/agents/é writer.md": "---\nname: writer\n---\nWrite the page.\n" },
  },
  contracts: {
    args: ["check"],
    clean: { "CLAUDE.md": "Read @docs/é.md first.\n", "docs/é.md": "Be brief.\n" },
    flaw: { "CLAUDE.md": "Read @docs/gone.md first.\n" },
  },
  harness: {
    args: ["audit", "--strict", "--no-save"],
    clean: { "src/lend é.js": "export const lend = () => 1;\n" },
    flaw: { "src/lend é.js": 'export const lend = () => {\n  throw new Error("not implemented");\n};\n' },
  },
};

export const BINS: string[] = workspacePackages().flatMap(({ folder, manifest }) => (manifest.bin ? folder : []));

export const cases = Object.entries(CASES).map(([folder, each]) => ({
  folder,
  blockingExit: 1,
  ownProtocol: false,
  ...each,
}));
