import type { Doubt } from "../../verdict/mismatch.js";
import type { PlanItem } from "./items.js";

export interface Span {
  start: number;
  end: number;
}

/**
 * What the form of a mention can bear. `exact` is a line of a `seams` fence, `firm` may block, `loose` may warn, and
 * `faint` may well be something else, so that it counts only if it exists.
 */
export type Grade = "exact" | "firm" | "loose" | "faint";

/** `describes` is a name that leads a bullet, a row or a heading: a plan writes both what it builds and what it needs so. */
export type Intent = "creates" | "describes" | "names" | "uses";

/** Words near a name that suggest that the plan does not depend on it. */
export type Cue = "plan-removes" | "plan-negates" | "plan-defers" | "plan-hedges" | "plan-probes" | "other-kind";

export type Exclusion = "struck-out" | "out-of-scope" | "ignored";

export interface Mention extends Span {
  item: PlanItem;
  grade: Grade;
  intent: Intent;
  /** The plan speaks of it as there already, so that it cannot mean to build it. */
  isSaidToExist?: boolean;
  cues: Cue[];
  excluded?: Exclusion;
  /** Those that a stack had about the code. */
  doubts?: Doubt[];
}

export interface RequestMention extends Mention {
  method?: string;
  /** As the plan spells it, less its base URL and query. */
  path: string;
  /** What stood before the path: a variable, a port of this machine, or what looks like another service's URL. */
  base?: "variable" | "port" | "other";
  /** It stands for the routes below it: `/api/auth/*`, or where a router is mounted. */
  isPrefix?: boolean;
  /** It is one of several methods for one path, as in `GET/PUT/DELETE /orders`, of which some take an id. */
  sharesPath?: boolean;
  /** The keys of the body that its code sends. */
  body?: string[];
}

export interface SchemaMention extends Mention {
  /** The table, or those that the column may belong to, as the plan spells them. Empty when the plan does not say. */
  tables: string[];
  /** Ends in `*` for a glob. */
  column?: string;
  /** `query` is SQL or an ORM call, `member` is `a.b`, `list` one of several columns, and `word` a name in prose. */
  form: "query" | "member" | "list" | "word";
  /** The plan calls the table new. */
  isNew?: boolean;
  /** The plan calls it a column, in that word. */
  saysColumn?: boolean;
}

export interface FieldMention extends Mention {
  /** As the plan spells it. */
  subject: string;
  side: "request" | "response";
  /** The variable or type that it is read from, as `user` in `user.name`. */
  holder?: string;
  path: string[];
}

/** A backend call that is described without its URL. */
export interface DescribedCall extends Mention {
  subject: string;
}
