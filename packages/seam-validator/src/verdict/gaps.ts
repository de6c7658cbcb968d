// A gap as a finding.
import type { Gap, GapKind } from "@x/core/facts";
import { inGap, type Mismatch } from "./mismatch.js";

interface GapWording {
  /** What was not done, as the start of a sentence. */
  title: string;
  hint: string;
  /** It is an ordinary part of a project, and is reported only if a use falls there. */
  isQuiet?: true;
}

const DESCRIBE_ROUTES = "Describe those routes in an OpenAPI file, or accept this with --update-baseline.";
const CHECK_BY_HAND = "Check it by hand, then accept it with --update-baseline.";

export const GAPS: Record<GapKind, GapWording> = {
  "file-unread": { title: "A file was not read in full", hint: "Correct the file, or list it under `ignore`." },
  "stack-unread": { title: "A part of the project was not checked", hint: CHECK_BY_HAND },
  "routes-unread": { title: "Some routes could not be read", hint: DESCRIBE_ROUTES },
  "library-routes": { title: "A library's routes are not known", hint: DESCRIBE_ROUTES, isQuiet: true },
  "prefix-unknown": { title: "The prefix of some routes is not known", hint: "Give it in x-api-extract.config.json." },
  proxy: { title: "Some requests go on to a server that was not read", hint: DESCRIBE_ROUTES, isQuiet: true },
  "sql-unread": {
    title: "A statement of a migration was not understood",
    hint: "Correct the statement, or add a dump of the schema.",
  },
  "migration-unread": { title: "A migration was not read", hint: "Add a dump of the schema." },
  "model-unread": { title: "A model was not read in full", hint: CHECK_BY_HAND },
  "table-external": {
    title: "A table is made outside the migrations",
    hint: "Add a migration or a dump that creates it.",
    isQuiet: true,
  },
  "uses-unread": { title: "Some code could not be followed", hint: CHECK_BY_HAND },
  "client-unbound": {
    title: "A client may talk to another service",
    hint: "Give its variable a value in .env.example, or list its file under `ignore`.",
    isQuiet: true,
  },
  "seam-lost": { title: "A seam was not checked", hint: CHECK_BY_HAND },
};

/** Its subject is its kind and what it covers, as in `routes-unread /api/admin`. */
export function gapMismatch(gap: Gap): Mismatch {
  const { kind, scope, reason, place } = gap;
  const covered = scope.of === "routes" ? ` ${scope.prefix}` : scope.of === "table" ? ` ${scope.table}` : "";
  const message = `${GAPS[kind].title}: ${reason.replace(/\.$/, "")}.`;
  return { rule: "unverifiable", subject: kind + covered, message, place, doubts: [inGap(gap)] };
}
