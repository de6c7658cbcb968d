import type { Scan } from "../../scan.js";
import { BuildModules } from "../build-modules.js";

/** The major version of Spring Boot that the build files around a file name. */
export function bootVersion(scan: Scan, file: string): number | undefined {
  const pattern =
    /spring-boot-(?:starter-parent|dependencies)<\/artifactId>\s*<version>(\d)\.|spring(?:framework)?[-.]?boot\W{0,4}version\W{1,6}(\d)\./i;
  const [found] = BuildModules.of(scan)
    .around(file)
    .flatMap(({ manifest }) => pattern.exec(manifest)?.slice(1).join("") ?? []);
  return found === undefined ? undefined : Number(found);
}
