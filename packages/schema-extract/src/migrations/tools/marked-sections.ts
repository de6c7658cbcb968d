import { posix } from "node:path";
import { compareVersions, unread, upSections, type MigrationTool } from "./tool.js";

export const NODE_PG_MIGRATE: { up: RegExp; down: RegExp } = {
  up: /^--[ -]*up migration\s*$/im,
  down: /^--[ -]*down migration\s*$/im,
};

/** Tools that keep both directions in one file, under marker comments. */
const MARKERS = [
  { tool: "goose", up: /^[ \t]*--[ \t]*\+goose\s+up\b/im, down: /^[ \t]*--[ \t]*\+goose\s+down\b/im },
  { tool: "dbmate", up: /^[ \t]*--[ \t]*migrate:up\b/m, down: /^[ \t]*--[ \t]*migrate:down\b/m },
  { tool: "sql-migrate", up: /^[ \t]*--[ \t]*\+migrate\s+up\b/im, down: /^[ \t]*--[ \t]*\+migrate\s+down\b/im },
  { tool: "node-pg-migrate", ...NODE_PG_MIGRATE },
  { tool: "play", up: /^(#|--)[ -]*!Ups/m, down: /^(#|--)[ -]*!Downs/m },
  { tool: "mybatis", up: /^--\s*\/\/\s*@DO\b/m, down: /^--\s*\/\/\s*@UNDO\b/m },
  { tool: "tern", up: /^---- tern: /m, down: /^---- create above \/ drop below ----/m },
  { tool: "plain", up: /^-- ?up\s*$/im, down: /^-- ?down\s*$/im },
];
const GOOSE_IN_GO = /^\d+_.*\.go$/;

export const markedSections: MigrationTool = {
  read({ files, others, workspace }) {
    const markers = MARKERS.find(({ tool, up, down }) =>
      files.some(({ text }) => down.test(text) || (tool !== "plain" && tool !== "node-pg-migrate" && up.test(text))),
    );
    if (!markers || files.some(({ name }) => /\bup\.sql$/.test(name))) return undefined;
    const { tool, up, down } = markers;
    const inGo = tool === "goose" ? others.filter((file) => GOOSE_IN_GO.test(posix.basename(file))) : [];
    const scripts = files
      .filter(({ name, text }) => /^\D?\d/.test(name) || up.test(text))
      .map((file) => upSections(file, up, down));
    const steps = [...scripts, ...inGo.flatMap((file) => unread(workspace, { reason: "it is written in Go", file }))];
    return { tool, steps: steps.sort((a, b) => compareVersions(a.file, b.file)) };
  },
};
