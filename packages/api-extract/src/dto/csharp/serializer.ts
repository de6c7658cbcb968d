// Which JSON library an application uses, and how it is set up.
import { simpleName, type Value } from "@x/syntax";
import { configuredBy, holdingFor, type Configured } from "../../stacks/aspnet/startup.js";
import { BuildModules } from "../../stacks/build-modules.js";
import type { Scan } from "../../scan.js";
import { asDeclared, camelCase, namingCalled, type Naming } from "./naming.js";

export interface Serializer {
  isNewtonsoft: boolean;
  /** Undefined when the policy is not one that is known. */
  naming: Naming | undefined;
  /** Whether the policy also changes names that an attribute gives. */
  renamesAll: boolean;
  includesFields: boolean;
  namesEnums: boolean;
}

const MVC = "AddJsonOptions|AddNewtonsoftJson|Configure<(Microsoft\\.AspNetCore\\.Mvc\\.)?(MvcNewtonsoft)?JsonOptions>";
const MINIMAL = "ConfigureHttpJsonOptions|Configure<Microsoft\\.AspNetCore\\.Http\\.Json\\.JsonOptions>";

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

function serializerOf(settings: Configured[], isOldFramework: boolean): Serializer {
  const option = (name: string, ...holders: string[]): Value | undefined =>
    settings.flatMap((own) => holders.map((holder) => own.option(holder, name))).findLast(Boolean);
  const calls = settings.flatMap((own) => own.calls);
  const resolver = option("ContractResolver", "SerializerSettings");
  const isNewtonsoft =
    isOldFramework || resolver !== undefined || settings.some(({ name }) => name.includes("Newtonsoft"));
  const policy = isNewtonsoft ? resolver : option("PropertyNamingPolicy", "JsonSerializerOptions", "SerializerOptions");
  const fields = option("IncludeFields", "JsonSerializerOptions", "SerializerOptions");
  return {
    isNewtonsoft,
    naming: policy ? namingOf(policy) : calls.some(({ name }) => name === "UseMemberCasing") ? asDeclared : camelCase,
    renamesAll: nameOf(resolver) === "CamelCasePropertyNamesContractResolver",
    includesFields: isNewtonsoft || (fields?.kind === "literal" && fields.value === true),
    namesEnums: calls.some(({ name, isNew }) => isNew && name.endsWith("StringEnumConverter")),
  };
}

/** Returns the serializer for the types of a file. Where controllers and minimal APIs differ, the controllers' counts. */
export function readSerializers(scan: Scan): (file: string) => Serializer {
  const levels = [configuredBy(scan, MVC), configuredBy(scan, MINIMAL)];
  const modules = BuildModules.of(scan);
  const known = new Map<unknown, Serializer>();
  return (file) => {
    const [module] = modules.around(file);
    const settings = (): Configured[] =>
      levels.map((own) => holdingFor(scan, own, file)).find((own) => own.length > 0) ?? [];
    // Newtonsoft.Json was the default before ASP.NET Core 3.
    const serializer =
      known.get(module) ?? serializerOf(settings(), /<TargetFramework>netcoreapp[12]/.test(module?.manifest ?? ""));
    known.set(module, serializer);
    return serializer;
  };
}
