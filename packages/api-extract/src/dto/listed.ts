import { languageOf } from "@x/syntax";
import type { Scan } from "../scan.js";
import type { WireType } from "./wire-type.js";

const DTO_FILE = /(^|\/)dtos?\/|(dto|request|response)s?\.\w+$/i;
const TYPES_FILE = /(^|\/)(types|schemas|models)(\/|\.\w+$)/i;
const DTO_NAME = /(Dto|DTO|Request|Response)$/;
const DECLARES_DTO = /\b(class|interface|type|record|struct)\s+\w+(Dto|DTO|Request|Response)\b/;

/**
 * Types that their name or folder marks as DTOs, in the modules that have routes. They are listed although no endpoint
 * reaches them, since many handlers do not declare what they take and send.
 */
export function conventionalDtos(scan: Scan, routeFiles: readonly string[]): WireType[] {
  const moduleOf = (file: string): string => `${languageOf(file)}:${scan.workspace.packageOf(file).folder}`;
  const served = new Set(routeFiles.map(moduleOf));
  return scan.files
    .filter((path) => (DTO_FILE.test(path) || TYPES_FILE.test(path)) && languageOf(path) && served.has(moduleOf(path)))
    .flatMap((path) => {
      const isDtoFolder = /(^|\/)dtos?\/|dtos?\.\w+$/i.test(path);
      const file = isDtoFolder || scan.matching([path], DECLARES_DTO).length > 0 ? scan.project.file(path) : undefined;
      return (file?.types ?? []).filter(
        ({ name, owner, typeParameters }) =>
          !owner && typeParameters.length === 0 && (isDtoFolder || DTO_NAME.test(name)),
      );
    })
    .map((declaration) => scan.types.declared(declaration))
    .filter((type) => type.kind === "shape" && type.name !== undefined && type.body().fields.length > 0);
}
