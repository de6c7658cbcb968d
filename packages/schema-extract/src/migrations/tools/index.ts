import { diesel } from "./diesel.js";
import { drizzle } from "./drizzle.js";
import { flyway } from "./flyway.js";
import { markedSections } from "./marked-sections.js";
import { numberedFiles } from "./numbered-files.js";
import { prisma } from "./prisma.js";
import type { MigrationTool } from "./tool.js";
import { upDownFiles } from "./up-down-files.js";

/** The first that knows a folder reads it, so the most distinctive layouts come first. */
export const MIGRATION_TOOLS: readonly MigrationTool[] = [
  drizzle,
  prisma,
  diesel,
  flyway,
  markedSections,
  upDownFiles,
  numberedFiles,
];
