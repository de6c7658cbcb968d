// Interfaces that openapi-generator makes during the build. Their methods are named after the operations of an OpenAPI file.
import { findAnnotation, simpleName, type TypeDeclaration } from "@x/syntax";
import type { Operation } from "../../openapi/read.js";
import { placeOf, type Route } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { isSpecFile } from "../../sources.js";

const NO_OPERATION = /^(toString|equals|hashCode|getRequest)$/;

const nameKey = (name: string = ""): string => name.replace(/[^a-z\d]/gi, "").toLowerCase();

export class GeneratedInterfaces {
  private operations: Operation[] | undefined;

  constructor(private readonly scan: Scan) {}

  /**
   * The routes of the methods that a class overrides, relative to the class's own mapping. Undefined unless each is one
   * operation. What is not overridden answers 501.
   */
  async routesOf(
    type: TypeDeclaration,
    isMapped: (name: string) => boolean = () => false,
  ): Promise<Operation[] | undefined> {
    const methods = type.methods.filter(
      (method) => findAnnotation(method, "Override") && !isMapped(method.name) && !NO_OPERATION.test(method.name),
    );
    if (methods.length === 0) return undefined;
    const { scan } = this;
    this.operations ??= (await import("../../openapi/read.js")).readOperations(
      scan,
      scan.workspace.list().filter((file) => isSpecFile(scan.workspace, file)),
    );
    const found: Operation[] = [];
    for (const method of methods) {
      const [operation, ...others] = this.operations.filter(
        ({ route }) => nameKey(route.handler) === nameKey(method.name),
      );
      const addressOf = ({ route }: Operation): string => [route.methods, route.paths].join();
      if (!operation || others.some((other) => addressOf(other) !== addressOf(operation))) return undefined;
      const route: Route = {
        ...operation.route,
        handler: method.name,
        place: placeOf({ context: method, line: method.line }),
      };
      found.push({ ...operation, route });
    }
    return found;
  }
}

/** Under the delegate pattern the controller is generated too, and a bean implements its `PetsApiDelegate`. */
export async function findDelegates(scan: Scan, files: readonly string[]): Promise<TypeDeclaration[]> {
  const isDelegate = (type: TypeDeclaration): boolean =>
    type.bases.some(
      (base) =>
        base.kind === "named" && simpleName(base.name).endsWith("ApiDelegate") && !scan.project.resolveType(base, type),
    );
  const parsed = await scan.parse(scan.matching(files, /\bimplements [\w, ]*ApiDelegate\b/));
  return parsed.flatMap(({ types }) => types.filter(isDelegate));
}
