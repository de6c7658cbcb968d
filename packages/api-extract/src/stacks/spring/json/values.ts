// The types of calls whose methods have no source: those of Optional, Lombok's builders and Spring Data.
import { callChain, nonNullable, simpleName, substituteType, type Call, type Value } from "@x/syntax";
import type { Place } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import { listOf, nullable, type WireType } from "../../../dto/wire-type.js";

const REPOSITORY_METHODS: [RegExp, (entity: WireType) => WireType][] = [
  [/^(save(AndFlush)?|getReferenceById)$/, (entity) => entity],
  [/^findById$/, nullable],
  [/^(findAll(ById)?|saveAll)$/, listOf],
];

/** The `T` of a repository that extends `JpaRepository<T, ID>` or its like. */
function entityOf({ project, types }: Scan, repository: Value | undefined): WireType | undefined {
  const type = repository?.kind === "opaque" ? repository.type : undefined;
  const declaration = type && project.resolveType(nonNullable(type.ref), type.context);
  for (const { declaration: owner, typeArguments } of declaration ? project.ancestors(declaration) : []) {
    const base = owner.bases.find(
      (ref) => ref.kind === "named" && /^(Jpa|Mongo|(List)?Crud)Repository$/.test(simpleName(ref.name)),
    );
    const [entity] = base?.kind === "named" ? base.args : [];
    if (entity) return types.read(substituteType(entity, typeArguments), owner);
  }
  return undefined;
}

export function libraryResult(scan: Scan, { name, receiver, args }: Call, place: Place): WireType | undefined {
  if (name === "build") {
    const [start] = callChain(receiver);
    const built = start?.name === "builder" ? start.receiver : undefined;
    return built?.kind === "type" ? scan.types.declared(built.declaration) : undefined;
  }
  // A stream that is only filtered, sorted and collected has the items that it started with.
  if (
    /^(stream|filter|sorted|limit|skip|distinct|toList)$/.test(name) ||
    (name === "collect" && callChain(args[0])[0]?.name === "toList")
  ) {
    const items = scan.types.ofValue(receiver, place);
    return items.kind === "list" ? items : undefined;
  }
  if (/^(get|orElse(Get|Throw)?)$/.test(name)) {
    const optional = scan.types.ofValue(receiver, place);
    return optional.kind === "nullable" ? optional.of : undefined;
  }
  // With an argument, `findAll` may give a page.
  const rule = REPOSITORY_METHODS.find(([pattern]) => pattern.test(name) && (name !== "findAll" || args.length === 0));
  const entity = rule && entityOf(scan, receiver);
  return entity && rule[1](entity);
}
