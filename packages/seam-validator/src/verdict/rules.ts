// The rule table: what each kind of finding means, its level when nothing casts doubt on it, and the next step.
export interface Rule {
  level: "blocker" | "warning";
  hint: string;
  /** The seam of `code` that it belongs to. */
  seam?: "db→backend" | "backend→frontend";
}

export const RULES = {
  // Database to backend
  "column-missing": {
    seam: "db→backend",
    level: "blocker",
    hint: "Add the column in a migration, or correct the name.",
  },
  "table-missing": {
    seam: "db→backend",
    level: "blocker",
    hint: "Create the table in a migration, or correct the name.",
  },
  "relation-missing": {
    seam: "db→backend",
    level: "blocker",
    hint: "Add a foreign key between the tables, or query them one by one.",
  },
  "function-missing": {
    seam: "db→backend",
    level: "blocker",
    hint: "Create the function in a migration, or correct the call.",
  },
  "value-not-allowed": {
    seam: "db→backend",
    level: "blocker",
    hint: "Add the value to the constraint or the enum in a migration, or correct it.",
  },
  "column-required": {
    seam: "db→backend",
    level: "blocker",
    hint: "Give the column a value, or a default in a migration.",
  },
  "column-nullable": {
    seam: "db→backend",
    level: "warning",
    hint: "Make the field required, or drop NOT NULL in a migration.",
  },
  "column-type": {
    seam: "db→backend",
    level: "blocker",
    hint: "Change the field's type, or the column's in a migration.",
  },
  "dialect-drift": {
    seam: "db→backend",
    level: "blocker",
    hint: "Add the column to the migrations of that dialect too.",
  },

  // Backend to frontend
  "endpoint-missing": { seam: "backend→frontend", level: "blocker", hint: "Add the route, or correct the call." },
  "method-mismatch": {
    seam: "backend→frontend",
    level: "blocker",
    hint: "Use a method that the route has, or add this one to it.",
  },
  "request-field": {
    seam: "backend→frontend",
    level: "blocker",
    hint: "Send the name that the server reads, or have it read this one.",
  },
  "response-field": {
    seam: "backend→frontend",
    level: "blocker",
    hint: "Read a name that the server sends, or add this one to the response.",
  },
  "trailing-slash": { seam: "backend→frontend", level: "blocker", hint: "Write the path as the route declares it." },
  "request-required": {
    seam: "backend→frontend",
    level: "blocker",
    hint: "Send the field, or make it optional on the server.",
  },
  "request-value": {
    seam: "backend→frontend",
    level: "blocker",
    hint: "Send a value that the server takes, or add this one to its type.",
  },
  "query-parameter": {
    seam: "backend→frontend",
    level: "blocker",
    hint: "Use the name that the server reads, or add the parameter to the route.",
  },

  // Plans
  "column-ambiguous": { level: "warning", hint: "Write it as table.column." },
  "no-explicit-url": { level: "warning", hint: "Write the method and the path." },
  "untyped-response": { level: "warning", hint: "Declare what the handler returns." },
  "summary-unknown": { level: "warning", hint: "Correct the summary." },
  "artifact-missing": { level: "warning", hint: "Correct the path." },

  // A gap, and the name under which a finding with a doubt is published
  unverifiable: {
    level: "warning",
    hint: "Check it by hand, then accept it with --update-baseline or under `ignore` in the configuration.",
  },
} as const satisfies Record<string, Rule>;

/** The id of each kind of finding. */
export type Check = keyof typeof RULES;
