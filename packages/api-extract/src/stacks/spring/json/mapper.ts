// How an application sets up Jackson: in its settings files, and in the code of its beans.
import { memoizeWeakly } from "@x/core/collections";
import { dottedName, findAnnotation, simpleName, visit, type Expression, type TypeDeclaration } from "@x/syntax";
import { BuildModules } from "../../build-modules.js";
import { callSites, sourcesOf, subtypesOf, type CallSite } from "../../call-sites.js";
import { Applications } from "../applications.js";
import { bootVersion } from "../version.js";
import { rawSetting } from "../settings.js";
import type { Scan } from "../../../scan.js";

export interface Mapper {
  /** The name of the naming strategy, if one is set. It is `?` when it is not certain which holds. */
  strategy: string | undefined;
  /** Jackson 3, which came with Spring Boot 4, keeps more of a getter's capitals. */
  isJackson3: boolean;
  /** Something changes which properties classes have, or another library writes them. */
  isCustom: boolean;
  /** Whether a feature such as `ACCEPT_CASE_INSENSITIVE_ENUMS` may be on. */
  mayHave(feature: string): boolean;
  /** Whether a serializer, deserializer or mix-in of the project's is written for a class. */
  converts(declaration: TypeDeclaration): boolean;
}

const SETS_STRATEGY = "(?:setP|p)ropertyNamingStrategy";
const RESHAPES =
  "set(Des|S)erializerModifier|(setA|a)nnotationIntrospector|(setV|v)isibility|changeDefaultVisibility|(activate|enable)DefaultTyping|(Gson|FastJson|Jsonb)HttpMessageConverter";
const SETS_FEATURE = "enable|configure|featuresToEnable";
const CONVERTER = "(Json|Std|StdScalar|Value)(Des|S)erializer";
const FEATURE_GROUPS = ["mapper", "serialization", "deserialization", "datatype.enum"];

/** `SNAKE_CASE` of `PropertyNamingStrategies.SNAKE_CASE`, or the class of `new Strategy()`. */
function strategyIn({ node }: CallSite): string {
  const [given] = node.args;
  return (given && dottedName(given.value.kind === "new" ? given.value.callee : given.value)) ?? "?";
}

function namesIn(expressions: Expression[]): string[] {
  const names: string[] = [];
  visit(expressions, (node) => {
    if (node.kind === "name" || node.kind === "member") names.push(node.name);
    if (node.kind === "type" && "type" in node && node.type.kind === "named") names.push(simpleName(node.type.name));
  });
  return names;
}

/** A mapper that a service makes for itself is not the one that Spring uses. */
function configures({ context }: CallSite): boolean {
  if (context.kind !== "function") return false;
  return (
    findAnnotation(context, "Bean") !== undefined ||
    (context.owner !== undefined && findAnnotation(context.owner, "Configuration", "JsonComponent") !== undefined) ||
    /^(customize|(configure|extend)MessageConverters)$/.test(context.name)
  );
}

/** Returns the mapper that reads and writes the classes of a file. */
export function readMappers(scan: Scan): (file: string) => Mapper {
  const sources = sourcesOf(scan, ".java");
  const withJackson = scan.matching(sources, /jackson|(Object|Json)Mapper|HttpMessageConverter/);
  const sites = (names: string): CallSite[] => callSites(scan, withJackson, names).filter(configures);
  const [strategies, reshaping, features] = [sites(SETS_STRATEGY), sites(RESHAPES), sites(SETS_FEATURE)];
  const argumentsOf = ({ node }: CallSite): string[] => namesIn(node.args.map(({ value }) => value));
  const converted = new Set([
    ...sites("addMixIn|mixIn|setMixInAnnotation|add(Des|S)erializer|(des|s)erializerByType").flatMap(argumentsOf),
    ...subtypesOf(scan, withJackson, CONVERTER)
      .filter((type) =>
        [type, type.owner].some(
          (owner) => owner && findAnnotation(owner, "JsonComponent", "JacksonComponent", "Component"),
        ),
      )
      .flatMap(({ bases }) => bases.flatMap((base) => (base.kind === "named" ? base.args : [])))
      .flatMap((type) => (type.kind === "named" ? simpleName(type.name) : [])),
  ]);
  // Spring Boot's settings do not reach a mapper that a bean makes from nothing.
  const replacements = sites("ObjectMapper").filter(
    ({ context }) => context.kind === "function" && findAnnotation(context, "Bean"),
  );
  const modules = BuildModules.of(scan);
  const known = new Map<unknown, Mapper>();

  const mapperFor = (file: string): Mapper => {
    const near = (found: CallSite[]): CallSite[] => found.filter(({ place }) => modules.runTogether(place.file, file));
    const setting = (key: string): string | undefined =>
      Applications.of(scan)
        .running(file)
        .map((application) => rawSetting(application, key))
        .find(Boolean);
    const [coded, other] = new Set(near(strategies).map(strategyIn));
    const configured = setting("spring.jackson.property-naming-strategy");
    const isDisputed = other !== undefined || (!coded && configured !== undefined && near(replacements).length > 0);
    const enabled = new Set(near(features).flatMap(argumentsOf));
    const mayHave = (feature: string): boolean =>
      enabled.has(feature) ||
      FEATURE_GROUPS.some(
        (group) =>
          (setting(`spring.jackson.${group}.${feature.toLowerCase().replaceAll("_", "-")}`) ?? "false") !== "false",
      );
    const library = ["spring.mvc.converters", "spring.http.converters"]
      .map((key) => setting(`${key}.preferred-json-mapper`))
      .find(Boolean);
    return {
      strategy: isDisputed ? "?" : (coded ?? configured),
      isJackson3: (bootVersion(scan, file) ?? 0) >= 4 && library !== "jackson2",
      isCustom:
        near(reshaping).length > 0 ||
        (library !== undefined && !library.startsWith("jackson")) ||
        setting("spring.jackson.visibility.field") !== undefined ||
        mayHave("USE_STD_BEAN_NAMING"),
      mayHave,
      converts: ({ name }) => converted.has(name),
    };
  };
  return (file) => {
    const key = Applications.of(scan).running(file);
    const mapper = known.get(key) ?? mapperFor(file);
    known.set(key, mapper);
    return mapper;
  };
}

const byScan = memoizeWeakly(readMappers);

export function mapperOf(scan: Scan, file: string): Mapper {
  return byScan(scan)(file);
}
