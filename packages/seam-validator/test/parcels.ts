import { validatePlan, type PlanOptions, type PlanResult } from "@x/seam-validator";

/** Two tables and an Express API, with a library mounted under `/api/auth`. */
export const PARCELS: Record<string, string> = {
  "package.json": JSON.stringify({
    dependencies: { express: "5", "better-auth": "1", axios: "1", "drizzle-orm": "0.44" },
  }),
  "migrations/1_init.sql": `CREATE TABLE shops (id serial PRIMARY KEY, name text);
CREATE TABLE parcels (id serial PRIMARY KEY, shop_id int REFERENCES shops, tracking_code text, shipped_at timestamptz,
  weight_grams int, pickup_mode text, pickup_slot text, status text);`,
  "server/app.ts": `import express, { type Request, type Response } from "express";
import { toNodeHandler } from "better-auth/node";
interface ParcelDto { id: number; trackingCode: string }
interface NewParcel { shopId: number; weightGrams: number }
const app = express();
app.get("/api/parcels", (req: Request, res: Response<ParcelDto[]>) => res.json(all()));
app.post("/api/parcels", (req: Request<{}, ParcelDto, NewParcel>, res: Response<ParcelDto>) => res.json(one()));
app.get("/api/parcels/:id", (req: Request, res: Response<ParcelDto>) => res.json(one()));
app.post("/api/shops/:shop/labels/:id/print", (req, res) => res.sendStatus(204));
app.get("/api/settings/:kind", (req, res) => res.json(settings()));
app.all("/api/auth/*", toNodeHandler(auth));
app.listen(3000);`,
};

export const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

export const plan = (text: string, { files, ...options }: Partial<PlanOptions> = {}) =>
  validatePlan({ text, files: { ...PARCELS, ...files }, ...options });

/** Every finding and every planned name as short text. A blocker starts with `!`, and what is planned with `+`. */
export function outcome({ blockers, warnings, planned }: PlanResult): string[] {
  const text = ({ check, subject, subjects = [subject], suggestion }: PlanResult["blockers"][number]) =>
    `${check} ${subjects.join(", ")}${suggestion ? ` -> ${suggestion}` : ""}`;
  return [
    ...blockers.map((finding) => `!${text(finding)}`),
    ...warnings.map(text),
    ...planned.map((name) => `+${name}`),
  ];
}

/** With one true reference added, so that a plan whose text is rightly ignored is not an empty one. */
export const check = async (text: string, options: Partial<PlanOptions> = {}) =>
  outcome(await plan(`Read \`shops.id\`.\n\n${text}`, options));
