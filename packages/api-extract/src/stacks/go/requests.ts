import { stringOf, type Call, type Value } from "@x/syntax";
import { taggedFields } from "../../dto/go/tagged.js";
import { STRING, UNKNOWN, bodyOf, isKnown, listOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import { placeOf, type DeclaredParameter } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Role } from "./roles.js";

const BINDS_BODY = /^(Should|Must)?Bind(Body)?(With)?(JSON)?$/;
const DECODES = /^(Decode|Unmarshal|Bind|Parse|Read)(JSON|Json|Body|Request)*$/;
const READS_QUERY = /^((Default|Get)?Query(Array)?|QueryParam)$/;
const NOT_JSON = /^(Form|FormPost|FormMultipart|XML|YAML|TOML|ProtoBuf|MsgPack|Header)$|\/(xml|yaml[.\w]*)$/;

function isPartOf(part: WireType, whole: WireType): boolean {
  const names = new Set(bodyOf(whole).fields.map(({ name }) => name));
  const { fields } = bodyOf(part);
  return fields.length > 0 && fields.length < names.size && fields.every(({ name }) => names.has(name));
}

/** Gathers what a handler reads from its request. */
export class Requests {
  body: WireType | undefined;
  readonly parameters: DeclaredParameter[] = [];

  constructor(
    private readonly scan: Scan,
    private readonly roleOf: (value: Value | undefined) => Role | undefined,
    private readonly hasBody: boolean,
  ) {}

  onCall(call: Call): void {
    const { name, args, receiver } = call;
    const role = this.roleOf(receiver);
    if (role === "context") return this.onContextCall(call);
    const readsForm = role === "request" && name === "FormValue" && !this.hasBody;
    if (readsForm || (role === "query" && /^(Get|Has)$/.test(name))) return this.addQuery(args[0], STRING);
    // The servers that oapi-codegen writes.
    if (name.startsWith("BindQueryParameter")) return this.addQuery(args[3], UNKNOWN);
    if (!DECODES.test(name) || (receiver?.kind === "opaque" && NOT_JSON.test(receiver.module ?? ""))) return;
    const roles = [role, ...args.map(this.roleOf)];
    const target = args.find((arg) => !this.roleOf(arg));
    if (roles.includes("query")) this.addFields(target, "query", ["schema", "form", "query"], true);
    else if (roles.some((own) => own === "body" || own === "request")) this.addBody(target, call);
  }

  private onContextCall(call: Call): void {
    const { name, args } = call;
    const [target, binding] = args;
    const format = binding?.kind === "opaque" ? binding.name : "";
    if (READS_QUERY.test(name)) this.addQuery(target, name.endsWith("Array") ? listOf(STRING) : STRING);
    else if (name.endsWith("BindUri")) this.addFields(target, "path", ["uri"]);
    else if (name.endsWith("BindQuery") || format === "Query") this.addFields(target, "query", ["form"], true);
    else if (BINDS_BODY.test(name) && !NOT_JSON.test(format)) {
      // Echo's tags name their source. Gin's `form` means the query only where there is no body.
      this.addFields(target, "path", ["param"]);
      if (this.hasBody || name.endsWith("JSON")) this.addBody(target, call);
      else this.addFields(target, "query", ["query", "form"]);
    }
  }

  /** A later decode of the same body is a second look at part of it, unless the first was the glance. */
  private addBody(target: Value | undefined, call: Call): void {
    const type = withoutNull(this.scan.types.ofValue(target, placeOf(call)));
    if (isKnown(type) && (!this.body || isPartOf(this.body, type))) this.body = type;
  }

  private addQuery(key: Value | undefined, type: WireType): void {
    const name = stringOf(key);
    if (name !== undefined) this.parameters.push({ name, in: "query", type, optional: true });
  }

  private addFields(target: Value | undefined, where: "path" | "query", tags: string[], untagged = false): void {
    const type = target && "type" in target ? target.type : undefined;
    const fields = type ? taggedFields(this.scan, type, { tags, untagged }) : [];
    this.parameters.push(...fields.map((field) => ({ ...field, in: where })));
  }
}
