// Which JSON library an application uses, and how it is set up.
import { memoizeWeakly } from "@x/core/collections";
import { nonNullable, simpleName, type Value } from "@x/syntax";
import { configuredBy, holdingFor, type Configured } from "../startup.js";
import { BuildModules } from "../../build-modules.js";
import type { Scan } from "../../../scan.js";
import { asDeclared, camelCase, namingCalled, type Naming } from "./naming.js";

export interface Serializer {
  isNewtonsoft: boolean;
  /** Undefined when the policy is not one that is known. */
  naming: Naming | undefined;
  /** Whether the policy also changes names that an attribute gives. */
  renamesAll: boolean;
  includesFields: boolean;
  namesEnums: boolean;
  /** Its converter for enums is given a naming policy. */
  respellsEnums: boolean;
  /** The types that the project's converters are written for. `*` stands for a factory, which may take any. */
  converted: ReadonlySet<string>;
  /** Whether the application's controllers and its minimal APIs spell names alike. */
  holdsFor: Record<"controllers" | "minimal", boolean>;
}

const MVC = "AddJsonOptions|AddNewtonsoftJson|Configure<(Microsoft\\.AspNetCore\\.Mvc\\.)?(MvcNewtonsoft)?JsonOptions>";
const MINIMAL = "ConfigureHttpJsonOptions|Configure<Microsoft\\.AspNetCore\\.Http\\.Json\\.JsonOptions>";

/** Each naming policy spells it differently. */
const SAMPLE_NAME = "FirstName";

/** The name of a constant, or of an instance's class. */
function nameOf(value: Value | undefined): string {
  const ref = value?.kind === "object" ? value.type?.ref : undefined;
  return ref?.kind === "named" ? simpleName(ref.name) : value?.kind === "opaque" ? value.name : "";
}

function namingOf(value: Value): Naming | undefined {
  if (value.kind === "literal") return asDeclared;
  const strategy =
    value.kind === "object" && value.slots.has("NamingStrategy") ? value.slots.get("NamingStrategy") : undefined;
  return namingCalled(nameOf(strategy ?? value));
}

/** `Money` for a converter that derives from `JsonConverter<Money>`. */
function convertedBy(converter: Value): string[] {
  const declaration = converter.kind === "object" ? converter.instanceOf?.declaration : undefined;
  const [base] = declaration?.bases ?? [];
  const [type] = base?.kind === "named" ? base.args.map(nonNullable) : [];
  if (!declaration) return [];
  return [type?.kind === "named" && !declaration.typeParameters.includes(type.name) ? simpleName(type.name) : "*"];
}

function serializerOf(settings: Configured[], isOldFramework: boolean): Omit<Serializer, "holdsFor"> {
  const option = (name: string, ...holders: string[]): Value | undefined =>
    settings.flatMap((setting) => holders.map((holder) => setting.option(holder, name))).findLast(Boolean);
  const calls = settings.flatMap((setting) => setting.calls);
  const resolver = option("ContractResolver", "SerializerSettings");
  const isNewtonsoft =
    isOldFramework || resolver !== undefined || settings.some(({ name }) => name.includes("Newtonsoft"));
  const policy = isNewtonsoft ? resolver : option("PropertyNamingPolicy", "JsonSerializerOptions", "SerializerOptions");
  const fields = option("IncludeFields", "JsonSerializerOptions", "SerializerOptions");
  const enumConverters = calls.filter(({ name, isNew }) => isNew && name.endsWith("StringEnumConverter"));
  const added = calls.filter(({ receiver }) => receiver?.kind === "opaque" && receiver.name === "Converters");
  // Code that was not followed may set anything.
  const isHandedOn = settings.some(({ isUnread }) => isUnread);
  return {
    isNewtonsoft,
    respellsEnums: enumConverters.some(({ args, named }) => args.length + named.size > 0),
    converted: new Set(added.flatMap(({ args }) => args.flatMap(convertedBy))),
    naming: isHandedOn
      ? undefined
      : policy
        ? namingOf(policy)
        : calls.some(({ name }) => name === "UseMemberCasing")
          ? asDeclared
          : camelCase,
    renamesAll: nameOf(resolver) === "CamelCasePropertyNamesContractResolver",
    includesFields: isNewtonsoft || (fields?.kind === "literal" && fields.value === true),
    namesEnums: enumConverters.length > 0,
  };
}

/** Returns the serializer for the types of a file. Where controllers and minimal APIs differ, the controllers' counts. */
function readSerializers(scan: Scan): (file: string) => Serializer {
  const levels = [configuredBy(scan, MVC), configuredBy(scan, MINIMAL)];
  const modules = BuildModules.of(scan);
  const known = new Map<unknown, Serializer>();
  return (file) => {
    const [module] = modules.around(file);
    const cached = known.get(module);
    if (cached) return cached;
    // Newtonsoft.Json was the default before ASP.NET Core 3.
    const isOld = /<TargetFramework>netcoreapp[12]/.test(module?.manifest ?? "");
    const [mvc = [], minimal = []] = levels.map((level) => holdingFor(scan, level, file));
    const [ofControllers, ofMinimal] = [serializerOf(mvc, isOld), serializerOf(minimal, false)];
    const chosen = mvc.length > 0 || minimal.length === 0 ? ofControllers : ofMinimal;
    const spellsAlike = ({ naming, isNewtonsoft, namesEnums }: typeof chosen): boolean =>
      naming?.(SAMPLE_NAME) === chosen.naming?.(SAMPLE_NAME) &&
      isNewtonsoft === chosen.isNewtonsoft &&
      namesEnums === chosen.namesEnums;
    const serializer = {
      ...chosen,
      holdsFor: { controllers: spellsAlike(ofControllers), minimal: spellsAlike(ofMinimal) },
    };
    known.set(module, serializer);
    return serializer;
  };
}

const byScan = memoizeWeakly(readSerializers);

export function serializerFor(scan: Scan, file: string): Serializer {
  return byScan(scan)(file);
}
