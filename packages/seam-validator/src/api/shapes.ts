import type { ApiInventory, Dto, Endpoint } from "@x/api-extract";
import { foldName, listNames, nearestName } from "../names.js";
import { placeOf } from "../place.js";

export interface NamedDto extends Dto {
  name: string;
}

/** A field that a DTO lacks. */
export interface MissingField {
  /** Goes on from "…, but ". */
  reason: string;
  place: string;
  suggestion?: string;
}

/** Members of every list, which are no field of a DTO. */
const BUILT_IN = new Set(Object.getOwnPropertyNames(Array.prototype));

export function isUntyped({ responseType, emptyResponse }: Endpoint): boolean {
  return !emptyResponse && (responseType === null || /^(any|unknown|object)(\[\])?$/i.test(responseType));
}

/** The DTOs of an API, and the question whether one has a field. */
export class Shapes {
  readonly all: ReadonlyMap<string, NamedDto>;

  constructor({ dtos }: ApiInventory) {
    this.all = new Map(Object.entries(dtos).map(([name, dto]) => [name, { ...dto, name }]));
  }

  /** The DTOs that a type is, is a list of, or is one of. */
  of(type: string | null | undefined): NamedDto[] {
    const exact = this.all.get(type?.replace(/(\[\])+$/, "") ?? "");
    return exact
      ? [exact]
      : (type?.split(" | ").flatMap((part) => this.all.get(part.replace(/^\(|\)?(\[\])*$/g, "")) ?? []) ?? []);
  }

  /** The DTOs, and all that are nested in them. */
  reachable(roots: readonly NamedDto[]): NamedDto[] {
    const found = new Set(roots);
    for (const dto of found)
      for (const { type } of dto.fieldDetails) for (const nested of this.of(type)) found.add(nested);
    return [...found];
  }

  /** Follows a path of fields from any of the DTOs. Undefined when it is there, or when that cannot be told. */
  missing(dtos: readonly NamedDto[], [name, ...rest]: readonly string[]): MissingField | undefined {
    const [first] = dtos;
    if (name === undefined || !first || BUILT_IN.has(name)) return undefined;
    const fields = dtos.flatMap(({ fieldDetails }) =>
      fieldDetails.filter((field) => foldName(field.name) === foldName(name)),
    );
    if (fields.length > 0)
      return this.missing(
        fields.flatMap(({ type }) => this.of(type)),
        rest,
      );
    if (dtos.some(({ open }) => open)) return undefined;
    const suggestion = nearestName(
      name,
      dtos.flatMap((dto) => dto.fields),
    );
    const dto = dtos.find((candidate) => suggestion !== undefined && candidate.fields.includes(suggestion)) ?? first;
    return {
      reason: `${dto.name} DTO has no \`${name}\` field. Only: ${listNames(dto.fields, 20)}`,
      place: placeOf(dto.sourceFile, dto.line),
      suggestion,
    };
  }
}
