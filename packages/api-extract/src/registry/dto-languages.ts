import type { Language } from "@x/syntax";
import type { Scan } from "../scan.js";
import type { DtoLanguage } from "../dto/language.js";

/** Each is loaded when a framework of its language is found. */
export const DTO_LANGUAGES: Partial<Record<Language, () => Promise<{ dtoLanguage(scan: Scan): DtoLanguage }>>> = {
  typescript: () => import("../dto/typescript/index.js"),
  go: () => import("../dto/go/index.js"),
  python: () => import("../dto/python/index.js"),
  java: () => import("../stacks/spring/json/index.js"),
  csharp: () => import("../stacks/aspnet/json/index.js"),
};
