import { readdirSync } from "node:fs";
import { RUNTIME_GATES, type Criterion } from "../contract/model.js";
import { exists } from "../store/feature.js";
import { projectFiles } from "../shell/project-files.js";

interface GateDraft {
  proves: string;
  /** Script and make target names, best first. `start` never ends and `db:reset` destroys, so neither is here. */
  names: string[];
  missing: string;
}

const DRAFTS: Readonly<Record<(typeof RUNTIME_GATES)[number], GateDraft>> = {
  "RG-build": {
    proves: "The application compiles",
    names: ["build", "compile", "typecheck"],
    missing: "the real build",
  },
  "RG-migrate": {
    proves: "The migrations apply to an empty database",
    names: [
      "test:migrate",
      "migrate:test",
      "db:migrate:test",
      "migrate:check",
      "migrate",
      "db:migrate",
      "migrate:deploy",
      "migration:run",
      "prisma:migrate",
    ],
    missing: "a command that migrates a disposable database",
  },
  "RG-boot": {
    proves: "The application starts and answers a health probe",
    names: ["test:boot", "smoke:boot", "boot:check", "boot", "healthcheck"],
    missing: "a command that starts the application, probes it and ends",
  },
  "RG-smoke": {
    proves: "The main user flows work against the running application",
    names: ["smoke", "test:smoke", "test:e2e", "e2e"],
    missing: "a command that drives the running application, unmocked",
  },
};

const LOCKFILES = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
] as const;

const BUILDS: [file: RegExp, command: string][] = [
  [/^tsconfig\.json$/, "npx --no tsc -p ."],
  [/^go\.mod$/, "go build ./..."],
  [/^Cargo\.toml$/, "cargo build"],
  [/^mvnw$/, "./mvnw -q compile"],
  [/^pom\.xml$/, "mvn -q compile"],
  [/^gradlew$/, "./gradlew assemble"],
  [/\.(sln|csproj)$/, "dotnet build"],
];

export function placeholder(id: string, what: string): string {
  return `TODO(${id}): ${what}`;
}

/** The four runtime gates, with the project's own command where it has one and a placeholder where not. */
export function draftRuntimeGates(root: string): Criterion[] {
  const files = projectFiles(root);
  const scripts = files.packageScripts(".");
  const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@/.exec(files.read("package.json") ?? "")?.[1];
  const manager = declared ?? LOCKFILES.find(([file]) => exists({ root }, file))?.[1] ?? "npm";
  const targets = new Set(files.read("Makefile")?.match(/^[\w-]+(?=:(?!=))/gm));
  const rootFiles = readdirSync(root);
  const build = BUILDS.find(([file]) => rootFiles.some((name) => file.test(name)))?.[1];

  return RUNTIME_GATES.map((id) => {
    const { proves, names, missing } = DRAFTS[id];
    const script = names.find((name) => scripts?.has(name));
    const target = names.map((name) => name.replaceAll(":", "-")).find((name) => targets.has(name));
    const drafted =
      (script && `${manager} run ${script}`) ?? (target && `make ${target}`) ?? (id === "RG-build" ? build : undefined);
    return {
      id,
      description: proves,
      assertion: "The command exits 0",
      binary: true,
      verification: drafted ?? placeholder(id, missing),
    };
  });
}
