// The application-wide settings that change controllers' paths.
import { stringOf, summaryOf, visit, type FunctionDeclaration, type TypeDeclaration, type Value } from "@x/syntax";
import { diagnostic } from "../../rules.js";
import type { Scan } from "../../scan.js";
import { filesWith } from "../call-sites.js";
import { conventionalRoutes, type ConventionalRoute } from "./conventional.js";
import { configuredBy, holdingFor, startupCalls, webSources, type Configured, type StartupCall } from "./startup.js";
import { versionOf } from "./versions.js";

export interface Conventions {
  /** What a convention puts before the route of every controller. */
  prefix: string | undefined;
  /** The application is served at `/`, and also under each `UsePathBase`. */
  pathBases: string[];
  lowercase: boolean;
  trimsAsyncSuffix: boolean;
  /** The version of a controller that declares none. Undefined when conventions may give it another. */
  defaultVersion: string | undefined;
  routes: ConventionalRoute[];
  /** Whether the start-up code was found at all. */
  isKnown: boolean;
  /** How a token's value is spelt in an attribute route. */
  spellToken(value: string): string;
  /** How it is spelt in a conventional route's parameter with these constraints. */
  spellParameter(value: string, constraints: string[]): string;
}

const MVC = "AddControllers(WithViews)?|AddMvc(Core|Options)?|Configure<MvcOptions>";
const ROUTING = "AddRouting|Configure<RouteOptions>";

const classOf = (value: Value | undefined): TypeDeclaration | undefined =>
  value?.kind === "type" ? value.declaration : value?.kind === "object" ? value.instanceOf?.declaration : undefined;
const isSetTo = (value: Value | undefined, expected: boolean): boolean =>
  value?.kind === "literal" && value.value === expected;
const codeOf = ({ methods, constructors }: TypeDeclaration): FunctionDeclaration[] => [...methods, ...constructors];

function assignsRoute({ body = [] }: FunctionDeclaration): boolean {
  let found = false;
  visit(body, (node) => {
    found ||=
      node.kind === "assign" &&
      node.target.kind === "member" &&
      /^(AttributeRouteModel|Template)$/.test(node.target.name);
  });
  return found;
}

/** The texts that a convention holds, as in `new Prefix("api")` or `new Prefix(new RouteAttribute("api"))`. */
function textsIn(value: Value): Value[] {
  if (stringOf(value) !== undefined || value.kind === "text") return [value];
  if (value.kind === "opaque") return value.call?.isNew ? value.call.args.flatMap(textsIn) : [];
  return value.kind === "object" && !value.instanceOf ? value.slots.known().flatMap(textsIn) : [];
}

function prefixOf(scan: Scan, convention: Value): string | undefined {
  const type = classOf(convention);
  if (!type || convention.kind !== "object") return undefined;
  if (!codeOf(type).some(assignsRoute)) return undefined;
  const members = [
    ...convention.slots.known(),
    ...type.fields.map(({ name }) => scan.constants.member(convention, name)),
  ];
  const [text, other] = new Set(members.flatMap(textsIn).flatMap((written) => scan.paths(written)));
  const prepends =
    codeOf(type)
      .map(summaryOf)
      .some(({ calls }) => calls.has("CombineAttributeRouteModel") || calls.has("CombineTemplates")) &&
    other === undefined;
  return scan.configured(type.name) ?? (prepends ? text : undefined) ?? scan.setting(type.name);
}

/** Only the transformer that Microsoft's documentation shows is understood: it writes `OrderItems` as `order-items`. */
function transform(scan: Scan, transformer: Value, value: string): string {
  const type = classOf(transformer);
  const strings = type && summaryOf(type.file).strings;
  if (strings?.has("([a-z])([A-Z])") && strings.has("$1-$2"))
    return value.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
  return scan.setting(`${type?.name ?? "transformer"}.${value}`);
}

/** Every path is served without its base too, so an unknown base is noted and leaves the paths complete. */
function pathBasesOf(scan: Scan, { node, context, place }: StartupCall): string[] {
  const texts = node.args.flatMap(({ value }) => textsIn(scan.constants.evaluate(value, context)));
  const known = texts.flatMap((written) => stringOf(written) ?? []);
  if (known.length > 0) return known;
  const configured = scan.configured("PathBase");
  if (configured !== undefined) return [configured];
  const message = "The paths are also served under a base that is known only at run time.";
  const hint = 'Give it in x-api-extract.config.json: { "values": { "PathBase": "..." } }.';
  scan.notes.push(diagnostic("unknown-path-base", message, hint, place));
  return [];
}

/** Returns the conventions that hold for a file. */
export function readConventions(scan: Scan): (file: string) => Conventions {
  const mvc = configuredBy(scan, MVC);
  const routing = configuredBy(scan, ROUTING);
  const versioning = configuredBy(scan, "AddApiVersioning");
  const bases = startupCalls(scan, "UsePathBase").map((call) => ({ ...call, paths: pathBasesOf(scan, call) }));
  const routes = conventionalRoutes(scan);
  const hasVersionConventions =
    versioning.length > 0 &&
    filesWith(scan, webSources(scan), /VersionByNamespace|Conventions\s*\.Controller\b/).some((file) => {
      const { names, calls } = summaryOf(file);
      return calls.has("VersionByNamespaceConvention") || (names.has("Conventions") && calls.has("Controller"));
    });

  return (file) => {
    const option = (settings: Configured[], ...path: string[]): Value | undefined =>
      holdingFor(scan, settings, file)
        .map((setting) => setting.option(...path))
        .findLast(Boolean);
    const added = holdingFor(scan, mvc, file)
      .flatMap(({ calls }) =>
        calls.filter(({ receiver }) => receiver?.kind === "opaque" && receiver.name === "Conventions"),
      )
      .flatMap(({ args }) => args.slice(-1));
    const [transformer] = added.flatMap((convention) =>
      convention.kind === "opaque" && convention.name === "RouteTokenTransformerConvention"
        ? (convention.call?.args ?? [])
        : [],
    );
    const defaultVersion = option(versioning, "DefaultApiVersion");
    return {
      prefix: added.map((convention) => prefixOf(scan, convention)).find(Boolean),
      pathBases: ["", ...holdingFor(scan, bases, file).flatMap(({ paths }) => paths)],
      lowercase: isSetTo(option(routing, "LowercaseUrls"), true),
      trimsAsyncSuffix: !isSetTo(option(mvc, "SuppressAsyncSuffixInActionNames"), false),
      defaultVersion: hasVersionConventions ? undefined : defaultVersion ? versionOf([defaultVersion]) : "1",
      routes: holdingFor(scan, routes, file),
      isKnown: holdingFor(scan, mvc, file).length > 0,
      spellToken: (value) => (transformer ? transform(scan, transformer, value) : value),
      spellParameter(value, constraints) {
        const constraintTransformer = constraints
          .map((name) => option(routing, "ConstraintMap", name))
          .find((type) => classOf(type)?.methods.some(({ name }) => name === "TransformOutbound"));
        return constraintTransformer ? transform(scan, constraintTransformer, value) : value;
      },
    };
  };
}
