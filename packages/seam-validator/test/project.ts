import { validateHandoff, type HandoffOptions, type HandoffResult } from "@x/seam-validator";

/** A small shop: two migrations, TypeORM models and an Express API. */
export const SHOP: Record<string, string> = {
  "db/1_init.sql": `CREATE TABLE customers (id serial PRIMARY KEY, email text NOT NULL UNIQUE, full_name text, fax text, prefs jsonb);
CREATE TABLE orders (id serial PRIMARY KEY, customer_id int REFERENCES customers, status text, total_cents int, created_at timestamptz);`,
  "db/2_sessions.sql": `CREATE TABLE user_sessions (
  id serial PRIMARY KEY,
  customer_id int NOT NULL REFERENCES customers,
  token text NOT NULL,
  expires_at timestamptz
);
ALTER TABLE customers RENAME full_name TO display_name;
ALTER TABLE customers DROP fax;`,
  "src/order.entity.ts": `import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from "typeorm";
@Entity("customers") export class Customer { @PrimaryColumn() id: number; @Column() email: string }
@Entity("orders") export class Order {
  @PrimaryColumn() id: number;
  @Column({ name: "total_cents" }) amount: number;
  @ManyToOne(() => Customer) @JoinColumn({ name: "customer_id" }) buyer: Customer;
  isLarge() { return this.amount > 100 }
}`,
  "src/types.ts": `export interface LoginRequest { email: string; password: string }
export interface UserProfile { id: number; email: string; name: string }
export interface LoginResponse { token: string; expiresAt: string; user: UserProfile }
export interface OrderDto { id: number; status: string; totalCents: number }`,
  "src/auth.ts": `import { Router, type Request, type Response } from "express";
import type { LoginRequest, LoginResponse, UserProfile } from "./types";
export const auth = Router();
auth.post("/login", (req: Request<{}, LoginResponse, LoginRequest>, res: Response<LoginResponse>) => res.json(login(req.body)));
auth.get("/me", (req: Request, res: Response<UserProfile>) => res.json(me(req)));`,
  "src/app.ts": `import express, { type Request, type Response } from "express";
import { auth } from "./auth";
import type { OrderDto } from "./types";
const app = express();
app.use("/api/auth", auth);
app.get("/api/orders", (req: Request, res: Response<OrderDto[]>) => res.json(all()));
app.get("/api/orders/:id", (req: Request, res: Response<OrderDto>) => res.json(one()));
app.patch("/api/orders/:id", (req: Request, res: Response<OrderDto>) => res.json(one()));
app.get("/api/stats", (req, res) => res.json(stats()));
app.get("*", (req, res) => res.sendFile("index.html"));`,
};

/** The shop, with the database clients that a plan's code may use. */
export const WITH_CLIENTS: Record<string, string> = {
  ...SHOP,
  "package.json": JSON.stringify({ dependencies: { express: "5", typeorm: "0.3", knex: "3", "@prisma/client": "6" } }),
  "go.mod": "module shop\n\nrequire gorm.io/gorm v1.25.0",
};

export function handoff(
  checkpoint: "db" | "api",
  nextAgentScope: string | string[],
  more: Partial<HandoffOptions> & { summary?: string; artifacts?: string[] } = {},
) {
  const { summary, artifacts = [checkpoint === "db" ? "db/2_sessions.sql" : "src/auth.ts"], ...options } = more;
  return validateHandoff({
    checkpoint: checkpoint === "db" ? "db→backend" : "backend→frontend",
    completedAgent: { artifacts, contextForNext: summary },
    nextAgentScope,
    files: SHOP,
    ...options,
  });
}

/** Every finding as short text. A blocker starts with `!`. */
export function findings({ blockers, warnings, discrepancies }: HandoffResult): string[] {
  return [...blockers, ...warnings, ...discrepancies].map(
    (finding, index) =>
      `${index < blockers.length ? "!" : ""}${finding.check} ${finding.subject}${finding.suggestion ? ` -> ${finding.suggestion}` : ""}`,
  );
}

export const noted = ({ notes }: Pick<HandoffResult, "notes">): string[] => notes.map(({ subject }) => subject);
