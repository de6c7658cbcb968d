import { posix } from "node:path";
import { languageOf } from "@x/syntax";
import type { Scan } from "../scan.js";
import type { WireType } from "./wire-type.js";

const DTO_FILE = /(^|\/)dtos?\/|(dto|request|response)s?\.\w+$/i;
const TYPES_FILE = /(^|\/)(types|schemas|models)(\/|\.\w+$)/i;
const DTO_NAME = /(Dto|DTO|Request|Response)$/;
const DECLARES_DTO = /\b(class|interface|type|record|struct)\s+\w+(Dto|DTO|Request|Response)\b/;
const MANIFEST = /(^|\/)(package\.json|pom\.xml|build\.gradle(\.kts)?|go\.mod|pyproject\.toml|[^/]+\.csproj)$/;

/**
 * Types that their name or folder marks as DTOs, in the modules that have routes. They are listed although no endpoint
 * reaches them, since many handlers do not declare what they take and send.
 */
export function conventionalDtos(scan: Scan, routeFiles: readonly string[]): WireType[] {
  const modules = new Set(scan.files.filter((file) => MANIFEST.test(file)).map((file) => posix.dirname(file)));
  const moduleOf = (file: string): string => {
    let folder = posix.dirname(file);
    while (folder !== "." && !modules.has(folder)) folder = posix.dirname(folder);
    return `${languageOf(file)}:${folder}`;
  };
  const served = new Set(routeFiles.map(moduleOf));
  return scan.files
    .filter((path) => (DTO_FILE.test(path) || TYPES_FILE.test(path)) && languageOf(path) && served.has(moduleOf(path)))
    .flatMap((path) => {
      const isDtoFolder = /(^|\/)dtos?\/|dtos?\.\w+$/i.test(path);
      const file =
        isDtoFolder || DECLARES_DTO.test(scan.workspace.read(path) ?? "") ? scan.project.file(path) : undefined;
      return (file?.types ?? []).filter(
        ({ name, owner, typeParameters }) =>
          !owner && typeParameters.length === 0 && (isDtoFolder || DTO_NAME.test(name)),
      );
    })
    .map((declaration) => scan.types.declared(declaration))
    .filter((type) => type.kind === "shape" && type.name !== undefined && type.body().fields.length > 0);
}
