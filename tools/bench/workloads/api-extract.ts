import { checkout } from "../../checkout.js";
import { writeTree } from "../../write-tree.js";
import type { Workload } from "../workload.js";

function repository(name: string, commit: string, path: string): Workload["prepare"] {
  return () => ({ bin: "api-extract", args: [path, "--format", "json"], cwd: checkout(name, commit) });
}

/** An Express application with one router a file. Each has three routes and two DTOs. */
function synthetic(count: number): Workload["prepare"] {
  const numbers = Array.from({ length: count }, (_, n) => n);
  const router = (n: number): string => `
    import { Router, type Request, type Response } from "express";
    interface Draft${n} { title: string; tags: string[] }
    interface Item${n} extends Draft${n} { id: number }
    export const items${n} = Router();
    items${n}.get("/", (req, res: Response<Item${n}[]>) => res.json(load(req.query.page)));
    items${n}.post("/", (req: Request<{}, Item${n}, Draft${n}>, res) => res.json(save(req.body)));
    items${n}.delete("/:id", (req, res) => res.sendStatus(204));`;
  const app = [
    `import express from "express";`,
    ...numbers.map((n) => `import { items${n} } from "./routes/items${n}";`),
    "const app = express();",
    ...numbers.map((n) => `app.use("/items${n}", items${n});`),
  ];
  return (cwd) => {
    writeTree(cwd, {
      "app.ts": app.join("\n"),
      ...Object.fromEntries(numbers.map((n) => [`routes/items${n}.ts`, router(n)])),
    });
    return { bin: "api-extract", args: ["--format", "json"], cwd };
  };
}

const REALWORLD = [
  ["Express", "gothinkster/node-express-realworld-example-app", "30b68e1e881462b2f4164ea09ab4c4f5699c7b0b", "src"],
  ["NestJS", "lujakob/nestjs-realworld-example-app", "c1c2cc4e448b279ff083272df1ac50d20c3304fa", "src"],
  ["Spring", "gothinkster/spring-boot-realworld-example-app", "ee17e31aafe733d98c4853c8b9a74d7f2f6c924a", "src/main"],
  ["ASP.NET Core", "gothinkster/aspnetcore-realworld-example-app", "9feb3fb2f767f1d1ec7f2db6f2b5beb0468d4672", "src"],
  ["Gin", "gothinkster/golang-gin-realworld-example-app", "728cb04bfefc00982600676ea1ad70ff01c6e598", "."],
  ["FastAPI", "nsidnev/fastapi-realworld-example-app", "029eb7781c60d5f563ee8990a0cbfb79b244538c", "app"],
] as const;
const SMALL = "x-api-extract, 200 routers";

export default [
  ...REALWORLD.map(([framework, name, commit, path]) => ({
    name: `x-api-extract, RealWorld on ${framework}`,
    budget: { cpu: 12 },
    prepare: repository(name, commit, path),
  })),
  {
    name: "x-api-extract, all of Sonarr's src",
    budget: { cpu: 60, megabytes: 400 },
    prepare: repository("Sonarr/Sonarr", "94a8b673cc2d62f371f0c90a34dc2430792df035", "src"),
  },
  { name: SMALL, prepare: synthetic(200) },
  { name: "x-api-extract, 2,000 routers", relativeTo: [SMALL], budget: { cpu: 10 }, prepare: synthetic(2000) },
] satisfies Workload[];
