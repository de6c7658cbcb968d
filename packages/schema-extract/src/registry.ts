import { alembic } from "./stacks/alembic/index.js";
import { django } from "./stacks/django/index.js";
import { drizzle } from "./stacks/drizzle/index.js";
import { efcore } from "./stacks/efcore/index.js";
import { ent } from "./stacks/ent/index.js";
import { flyway } from "./stacks/flyway/index.js";
import { gorm } from "./stacks/gorm/index.js";
import { jpa } from "./stacks/jpa/index.js";
import { knex } from "./stacks/knex/index.js";
import { kysely } from "./stacks/kysely/index.js";
import { liquibase } from "./stacks/liquibase/index.js";
import { mongoose } from "./stacks/mongoose/index.js";
import { nodePgMigrate } from "./stacks/node-pg-migrate/index.js";
import { plainClasses } from "./stacks/plain-classes/index.js";
import { prisma } from "./stacks/prisma/index.js";
import { sequelize } from "./stacks/sequelize/index.js";
import { sqlalchemy } from "./stacks/sqlalchemy/index.js";
import type { Stack } from "./stacks/stack.js";
import { supabase } from "./stacks/supabase/index.js";
import { typeorm } from "./stacks/typeorm/index.js";

/** Where two stacks claim one migration, the earlier has it. */
export const STACKS: readonly Stack[] = [
  nodePgMigrate,
  typeorm,
  knex,
  sequelize,
  efcore,
  jpa,
  flyway,
  liquibase,
  prisma,
  drizzle,
  gorm,
  ent,
  mongoose,
  supabase,
  kysely,
  sqlalchemy,
  alembic,
  django,
  plainClasses,
];
