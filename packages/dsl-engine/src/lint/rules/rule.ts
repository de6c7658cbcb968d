import type { Finding } from "../../findings/index.js";
import type { Team } from "../../project/team.js";

/** A rule reads a team that passed the schema. The few that must load a validator are async. */
export type LintRule = (team: Team) => Iterable<Finding> | Promise<Iterable<Finding>>;
