import { alternatives, nonNullable, stringOf, type Call, type Field, type Opaque, type Value } from "@x/syntax";
import { taggedFields } from "../../dto/go/tagged.js";
import { tagParts } from "../../dto/go/tags.js";
import {
  STRING,
  UNKNOWN,
  bodyOf,
  isKnown,
  listOf,
  withoutNull,
  type Check,
  type WireType,
} from "../../dto/wire-type.js";
import { placeOf, type BodyBinding, type DeclaredParameter, type Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { demandedFields } from "./demanded.js";
import { isMadeForEffect, isUnderCondition, stopsOnError } from "./errors.js";
import { gin } from "./gin.js";
import { libraryTypeOf } from "./library.js";
import type { Role } from "./roles.js";

const BINDS_BODY = /^((Should|Must)?Bind(Body)?(With)?(JSON)?|BodyParser)$/;
const DECODES = /^(Decode|Unmarshal|Bind|Parse|Read)(JSON|Json|Body|Request)*$/;
const READS_QUERY = /^((Default|Get)?Query(Array|Int|Bool|Float)?|QueryParam)$/;
const NOT_JSON = /^(Form|FormPost|FormMultipart|XML|YAML|TOML|ProtoBuf|MsgPack|Header)$|\/(xml|yaml[.\w]*)$/;
/** The members of a request, of its URL and of a framework's context that give the query in another way than by one name. */
const WHOLE_QUERY = /^(RawQuery|RequestURI|Form|FormValue|FormParams|QueryString|(Get)?QueryMap|Queries|QueryArgs)$/;
const VALIDATES = /^(Struct(Ctx)?|Validate(Struct)?)$/;

function isPartOf(part: WireType, whole: WireType): boolean {
  const names = new Set(bodyOf(whole).fields.map(({ name }) => name));
  const { fields } = bodyOf(part);
  return fields.length > 0 && fields.length < names.size && fields.every(({ name }) => names.has(name));
}

/** The Go names of the fields that code has given a value, or looked at. */
function touchedFields(target: Value | undefined): string[] {
  return (
    (target?.kind === "object" ? target.slots : target?.kind === "opaque" ? target.members : undefined)?.keys() ?? []
  );
}

/** Gathers what a handler reads from its request. */
export class Requests {
  /** It has a `target` when that held nothing before. */
  private body: { type: WireType; target: Value | undefined; binding: BodyBinding } | undefined;
  private readonly parameters: DeclaredParameter[] = [];
  /** The results of `r.URL.Query()`. */
  private readonly queries: Opaque[] = [];
  /** What has been given to code that was not run, which may have filled it: `db.First(&pet)`. */
  private readonly handed = new Set<Value>();
  /** The call that decoded the body. */
  private binder: Call | undefined;
  private bodyReads = 0;
  private hasOtherQuery = false;
  private refusesOtherKeys = false;

  constructor(
    private readonly scan: Scan,
    private readonly roleOf: (value: Value | undefined) => Role | undefined,
    private readonly hasBody: boolean,
  ) {}

  signature(): Signature {
    const { body, parameters, refusesOtherKeys } = this;
    // A query that is only ranged over has no members.
    const isReadByName = (query: Opaque): boolean => {
      const members = touchedFields(query);
      return members.length > 0 && members.every((name) => /^(Get|Has)$/.test(name));
    };
    const isPartial = this.bodyReads > 1;
    return {
      request: body?.type,
      binding: body
        ? { ...body.binding, ignoresCase: true, refusesOtherKeys, isPartial }
        : { isPartial: this.bodyReads > 0 },
      parameters,
      listsWholeQuery: !this.hasOtherQuery && this.queries.every(isReadByName),
    };
  }

  /** Code that is not run has been handed the request, and may read any of it. */
  handOver(): void {
    this.hasOtherQuery = true;
    this.bodyReads += 2;
  }

  onRead({ name, parent }: Opaque): void {
    if (WHOLE_QUERY.test(name) && this.roleOf(parent)) this.hasOtherQuery = true;
  }

  /** Notes a call whose code is not run. */
  noteArguments(call: Call): void {
    if (call === this.binder) return;
    for (const value of call.receiver ? [call.receiver, ...call.args] : call.args) this.handed.add(value);
  }

  /** Whether it holds nothing but what the handler was seen to put in it. */
  private isFresh(target: Value | undefined): boolean {
    const isMade = target?.kind === "object" || (target?.kind === "opaque" && !target.call && !target.parent);
    return isMade && !this.handed.has(target);
  }

  onCall(call: Call, result: Opaque): void {
    const { name, args, receiver } = call;
    const role = this.roleOf(receiver);
    const roles = [role, ...args.map(this.roleOf)];
    if (this.roleOf(result) === "query") this.queries.push(result);
    if (VALIDATES.test(name)) return this.onValidation(call);
    if (role === "body" && name === "DisallowUnknownFields") this.refusesOtherKeys = true;
    const readsForm = (role === "request" || role === "context") && name === "FormValue" && !this.hasBody;
    if (readsForm || (role === "query" && /^(Get|Has)$/.test(name))) return this.addQuery(args[0], STRING);
    if (role && WHOLE_QUERY.test(name)) this.hasOtherQuery = true;
    if (role === "context") return this.onContextCall(call);
    // Fiber 3's `c.Bind().Body(&v)`.
    if (role === "binder" && /^(Body|JSON)$/.test(name)) return this.addBody(args[0], call);
    if (role === "binder")
      return name === "Query" ? this.addFields(call, args[0], "query", ["query"], true) : undefined;
    // The servers that oapi-codegen writes.
    if (name.startsWith("BindQueryParameter")) return this.addQuery(args[3], UNKNOWN);
    const isDecoder = DECODES.test(name) && !(receiver?.kind === "opaque" && NOT_JSON.test(receiver.module ?? ""));
    const target = args.find((arg) => !this.roleOf(arg));
    if (roles.includes("query")) {
      if (isDecoder) this.addFields(call, target, "query", ["schema", "form", "query"], true);
      else this.hasOtherQuery = true;
    } else if (isDecoder && roles.some((given) => given === "body" || given === "request")) this.addBody(target, call);
  }

  private onContextCall(call: Call): void {
    const { name, args } = call;
    const [target, binding] = args;
    const format = binding?.kind === "opaque" ? binding.name : "";
    if (READS_QUERY.test(name)) this.addQuery(target, name.endsWith("Array") ? listOf(STRING) : STRING);
    else if (name.endsWith("BindUri")) this.addFields(call, target, "path", ["uri"]);
    else if (name === "QueryParser") this.addFields(call, target, "query", ["query"], true);
    else if (name.endsWith("BindQuery") || format === "Query") this.addFields(call, target, "query", ["form"], true);
    else if (target && BINDS_BODY.test(name) && !NOT_JSON.test(format)) {
      // Echo's tags name their source. Gin's `form` means the query only where there is no body.
      this.addFields(call, target, "path", ["param"]);
      if (this.hasBody || name.endsWith("JSON")) this.addBody(target, call);
      else this.addFields(call, target, "query", ["query", "form"], this.isGin(call));
    }
  }

  private isGin({ receiver }: Call): boolean {
    const types = (receiver ? alternatives(receiver) : []).map((option) => libraryTypeOf(this.scan.project, option));
    return types.some((type) => gin.module.test(type?.module ?? ""));
  }

  /** Gin's `Bind` and `MustBind` answer 400 themselves. Any other binder leaves it to the handler. */
  private refuses(call: Call): boolean {
    // A helper that returns the error leaves it to its caller, too.
    const caller = call.callers.at(-1);
    const hasResult = call.context.kind === "function" && call.context.returnType !== undefined;
    const isDropped = hasResult && caller?.node !== undefined && isMadeForEffect(caller) && !stopsOnError(caller);
    if (isDropped || [...call.callers, call].some(isUnderCondition)) return false;
    return (this.isGin(call) && !call.name.startsWith("Should")) || stopsOnError(call);
  }

  /** A later decode of the same body is a second look at part of it, unless the first was the glance. */
  private addBody(target: Value | undefined, call: Call): void {
    this.bodyReads++;
    const type = withoutNull(this.scan.types.ofValue(target, placeOf(call)));
    if (!isKnown(type) || (this.body && !isPartOf(this.body.type, type))) return;
    this.binder = call;
    const refuses = this.refuses(call);
    const isFresh = this.isFresh(target);
    const checks: Check[] = refuses && isFresh && this.isGin(call) ? ["binding"] : [];
    const supplied = this.suppliedTo(target);
    const isCertain = isFresh && bodyOf(type).otherKeys !== "read" && ![...call.callers, call].some(isUnderCondition);
    const checked = isCertain ? demandedFields(call) : [];
    const demanded = this.wireNames(target, ({ name }) => checked.includes(name)).filter(
      (name) => !supplied.includes(name),
    );
    const binding = { checks, parsesKinds: refuses, isOptional: !refuses, supplied, demanded };
    this.body = { type, target: isFresh ? target : undefined, binding };
  }

  private onValidation(call: Call): void {
    const { body } = this;
    if (!body?.binding.parsesKinds || !body.target || call.args.at(-1) !== body.target || !this.refuses(call)) return;
    if (this.handed.has(body.target)) return;
    body.binding.checks = [...(body.binding.checks ?? []), "validator"];
    body.binding.supplied = this.suppliedTo(body.target);
  }

  private wireNames(target: Value | undefined, isWanted: (field: Field) => boolean): string[] {
    const type = target && "type" in target ? target.type : undefined;
    const ref = type && nonNullable(type.ref);
    const fields =
      ref?.kind === "object"
        ? ref.fields
        : ((type && this.scan.project.resolveType(type.ref, type.context))?.fields ?? []);
    return fields.filter(isWanted).map((field) => tagParts(field, "json")?.[0] || field.name);
  }

  /** The wire names of the fields that the handler has filled in itself. */
  private suppliedTo(target: Value | undefined): string[] {
    const touched = touchedFields(target);
    return this.wireNames(
      target,
      (field) =>
        touched.includes(field.name) || ["uri", "param", "query", "header"].some((tag) => tagParts(field, tag)),
    );
  }

  private addQuery(key: Value | undefined, type: WireType): void {
    const names = (key ? alternatives(key) : []).map(stringOf);
    for (const name of names) if (name !== undefined) this.parameters.push({ name, in: "query", type, optional: true });
    this.hasOtherQuery ||= names.includes(undefined);
  }

  private addFields(
    call: Call,
    target: Value | undefined,
    where: "path" | "query",
    tags: string[],
    untagged = false,
  ): void {
    const type = target && "type" in target ? target.type : undefined;
    const fields = type ? taggedFields(this.scan, type, { tags, untagged }) : [];
    const isChecked =
      this.isGin(call) && this.refuses(call) && this.isFresh(target) && touchedFields(target).length === 0;
    for (const { requiredBy, ...field } of fields)
      this.parameters.push({
        ...field,
        in: where,
        required: isChecked && requiredBy === "binding",
        checks: isChecked ? ["binding"] : [],
      });
    const isListed = fields.length > 0 && fields.every((field) => /^(scalar|list)$/.test(field.type.kind));
    if (where === "query" && !(isListed && this.isGin(call))) this.hasOtherQuery = true;
  }
}
