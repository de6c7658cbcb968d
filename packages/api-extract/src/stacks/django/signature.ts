// What a view takes and sends: the serializer that validates its body, the query that it reads, and its response.
import { memoizeWeakly } from "@x/core/collections";
import { alternatives, argumentOf, constant, dottedName, findArgument, libraryOf, stringOf } from "@x/syntax";
import type { CallExpression, Context, FunctionDeclaration, TypeValue, Value } from "@x/syntax";
import { EMPTY, UNKNOWN, listOf, unionOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import type { Signature } from "../../routes/signature.js";
import { placeOf } from "../../routes/table.js";
import { dictionaryBody } from "../dictionary-body.js";
import { isResultWrapped } from "../python/wrappers.js";
import { flag } from "./fields.js";
import { isJsonBody, refusesInvalid, requestUse, type RequestUse } from "./request-use.js";
import { Serializers } from "./serializers.js";
import type { Site } from "./site.js";
import type { Handler } from "./views.js";

const serializersOf = memoizeWeakly((site: Site) => new Serializers(site));

/** The methods of a view that Django REST Framework calls on the way to a handler or from one of its own. */
const HOOKS = [
  "initial",
  "get_queryset",
  "filter_queryset",
  "get_object",
  "get_serializer_context",
  "perform_create",
  "perform_update",
];
const WRITES = new Set(["create", "update", "partial_update"]);

class ViewReader {
  private readonly serializers: Serializers;

  constructor(
    private readonly site: Site,
    private readonly handler: Handler,
    private readonly context: Context,
  ) {
    this.serializers = serializersOf(site);
  }

  private method(name: string): FunctionDeclaration | undefined {
    const member = this.handler.view && this.site.classes.members(this.handler.view).get(name);
    return member?.kind === "method" ? member.declaration : undefined;
  }

  /** An attribute of the view, or else the setting of Django REST Framework that is its default. */
  private option(name: string, setting?: string): Value | undefined {
    const { overrides, view } = this.handler;
    const given = overrides?.get(name) ?? (view && this.site.classes.attribute(view, name));
    return given ?? (setting === undefined ? undefined : this.setting(setting));
  }

  private setting(name: string): Value | undefined {
    const settings = this.site.setting("REST_FRAMEWORK", this.context);
    return settings?.kind === "object" ? settings.slots.get(name) : settings;
  }

  /** Runs a function of the view as it runs for this action and method. */
  private run(declaration: FunctionDeclaration): Value {
    const { evaluator } = this.site;
    const { view, action, method } = this.handler;
    return evaluator.serving(() => {
      const request = evaluator.object({ method: constant(method) });
      const known = { request: { ...request, open: true }, ...(action && { action: constant(action) }) };
      const self = view && {
        ...evaluator.object({ ...Object.fromEntries(this.handler.overrides ?? []), ...known }),
        open: true,
        instanceOf: view,
      };
      const callee = { ...evaluator.functionValue(declaration), self };
      return evaluator.afresh(() => evaluator.call(callee, declaration.parameters.length > 0 ? [known.request] : []));
    });
  }

  /** The class that `get_serializer` makes, when that is certain. */
  private viewSerializer(): TypeValue | undefined {
    if (this.method("get_serializer")) return undefined;
    const chooser = this.method("get_serializer_class");
    const chosen = chooser && this.run(chooser);
    const defers = chosen?.kind === "opaque" && chosen.call?.name === "get_serializer_class";
    const serializer = !chosen || defers ? this.option("serializer_class") : chosen;
    return this.serializers.isSerializer(serializer) ? serializer : undefined;
  }

  private serializerCalled({ callee }: CallExpression, context: Context): TypeValue | undefined {
    const name = dottedName(callee);
    if (name === "self.get_serializer") return this.viewSerializer();
    const value =
      name === "self.serializer_class"
        ? this.option("serializer_class")
        : name && this.site.evaluator.evaluate(callee, context);
    return value && this.serializers.isSerializer(value) ? value : undefined;
  }

  /** Whether a parser or renderer beyond those of Django REST Framework may rename the fields. */
  private isTranslated(attribute: string, setting: string): boolean {
    const classes = this.option(attribute, setting);
    const items = (classes ? alternatives(classes) : []).flatMap((option) =>
      option.kind === "list" ? option.items : option,
    );
    return items.some((item) => (stringOf(item)?.split(".")[0] ?? libraryOf(item)) !== "rest_framework");
  }

  private request(use: RequestUse): Pick<Signature, "request" | "binding"> {
    const { action = "", declaration, method } = this.handler;
    const [validation, other] = use.validations;
    const isInherited =
      (WRITES.has(action) && !declaration) ||
      use.delegates.some((name) => WRITES.has(name) && (name === declaration?.name || !this.method(name)));
    const serializer = validation
      ? this.serializerCalled(validation.node, validation.context)
      : isInherited
        ? this.viewSerializer()
        : undefined;
    if (!/^(POST|PUT|PATCH|ANY)$/.test(method) || this.isTranslated("parser_classes", "DEFAULT_PARSER_CLASSES"))
      return {};
    if (!validation && !isInherited && declaration) {
      const read = dictionaryBody(declaration, isJsonBody);
      return { request: read?.type, binding: { isPartial: use.isHandedOn, demanded: read?.demanded } };
    }
    if (!serializer || other || method === "ANY") return {};
    const isPartial =
      method === "PATCH" ||
      findArgument(validation?.node, "partial") !== undefined ||
      (!validation && method === "PUT" && declaration !== undefined);
    const type = isPartial ? this.serializers.partialShapeOf(serializer) : this.serializers.shapeOf(serializer);
    // Code that reads the body itself may also fill it in.
    const isReadAgain = use.bodyReads > use.validations.length;
    const isChecked = !isReadAgain && (!validation || refusesInvalid(validation.context));
    return {
      request: findArgument(validation?.node, "many") ? listOf(type) : type,
      binding: { checks: isChecked ? ["validator"] : [], isPartial: isReadAgain, isOptional: isPartial },
    };
  }

  /** What the `list` action of Django REST Framework sends. */
  private page(serializer: TypeValue): WireType {
    const paginator = this.option("pagination_class", "DEFAULT_PAGINATION_CLASS");
    if (!paginator || (paginator.kind === "literal" && !paginator.value))
      return listOf(this.serializers.shapeOf(serializer));
    const isStandard = /^rest_framework\.pagination\.(PageNumber|LimitOffset)Pagination$/.test(
      stringOf(paginator) ?? "",
    );
    if (
      !isStandard ||
      this.setting("PAGE_SIZE")?.kind !== "literal" ||
      this.method("paginate_queryset") ||
      this.method("get_paginated_response")
    )
      return UNKNOWN;
    return this.serializers.pageOf(serializer);
  }

  private inheritedResponse(action: string | undefined): WireType {
    if (action === "destroy") return EMPTY;
    const serializer =
      action === "list" || action === "retrieve" || WRITES.has(action ?? "") ? this.viewSerializer() : undefined;
    if (!serializer) return UNKNOWN;
    return action === "list" ? this.page(serializer) : this.serializers.shapeOf(serializer);
  }

  /** The type of `serializer.data`, or of a dictionary or list. */
  private bodyType(body: Value, declaration: FunctionDeclaration): WireType {
    const made =
      body.kind === "opaque" && body.name === "data" && body.parent?.kind === "opaque" ? body.parent.call : undefined;
    const serializer = made?.node && this.serializerCalled(made.node, made.context);
    // As in `data = serializer.data; data["token"] = token`.
    if (made && body.kind === "opaque" && body.members) return UNKNOWN;
    if (made && serializer) {
      const many = flag(made, "many");
      return many === undefined
        ? UNKNOWN
        : many
          ? listOf(this.serializers.shapeOf(serializer))
          : this.serializers.shapeOf(serializer);
    }
    const type = withoutNull(
      this.site.scan.types.ofValue(body, placeOf({ context: declaration, line: declaration.line })),
    );
    return type.kind === "library" ? UNKNOWN : type;
  }

  /** Errors are left out. */
  private returnedResponse(declaration: FunctionDeclaration): WireType {
    const types = alternatives(this.run(declaration)).flatMap((returned): WireType[] => {
      // The code may go on to change the `data` of the response.
      if (returned.kind === "opaque" && returned.members?.has("data")) return [UNKNOWN];
      const call = returned.kind === "opaque" ? returned.call : undefined;
      if (call && dottedName(call.node?.callee ?? { kind: "name", name: "" }) === `super.${call.name}`)
        return [this.inheritedResponse(call.name)];
      if (!call || call.isNew || (call.name !== "Response" && call.name !== "JsonResponse")) return [UNKNOWN];
      const given = argumentOf(call, "status", call.name === "Response" ? 1 : undefined);
      const status =
        given?.kind === "literal"
          ? Number(given.value)
          : Number(given?.kind === "opaque" ? given.name.split("_")[1] : 200);
      const body = argumentOf(call, "data", 0);
      if (status >= 300) return [];
      return body ? alternatives(body).map((option) => this.bodyType(option, declaration)) : [EMPTY];
    });
    return unionOf(types);
  }

  signature(): Signature {
    const { declaration, action } = this.handler;
    // `partial_update` of Django REST Framework calls `update`.
    const code = declaration ?? (action === "partial_update" ? this.method("update") : undefined);
    const use = requestUse(
      this.site,
      [code, ...HOOKS.map((name) => this.method(name))].flatMap((found) => found ?? []),
    );
    const isRewritten =
      this.method("finalize_response") ?? this.isTranslated("renderer_classes", "DEFAULT_RENDERER_CLASSES");
    return {
      ...this.request(use),
      response: code ? this.returnedResponse(code) : this.inheritedResponse(action),
      isResponseUncertain: Boolean(isRewritten) || (code !== undefined && isResultWrapped(this.site.scan, code)),
      parameters: use.query,
    };
  }
}

export function viewSignature(site: Site, handler: Handler): Signature {
  const context = handler.declaration ?? handler.view?.declaration;
  return context ? new ViewReader(site, handler, context).signature() : {};
}
