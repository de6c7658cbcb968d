// The model classes of today's code, with what they inherit, as the state that migrations should have led to.
import { memoize } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import { constructionOf, libraryOf, stringOf, type Opaque, type TypeValue, type Value } from "@x/syntax";
import { optionalText } from "../../code-migrations/script.js";
import { flagOf, itemsOf, placeOf } from "../../source/values.js";
import type { Apps } from "./apps.js";
import { declaredCheck } from "./checks.js";
import { builtInField, fieldOf, indexesIn, makesField } from "./fields.js";
import { modelKey, type Field, type ModelState } from "./state.js";

export interface ModelClass {
  type: TypeValue;
  state: ModelState;
  /** The concrete models that it inherits from, whose fields are in their own tables. */
  parents: ModelClass[];
  /** The bases that may add fields which are not seen. */
  unknownBases: Opaque[];
}

function userFields(base: string, place: Place): [string, Field][] {
  const field = (className: string, length?: number, details?: Partial<Field>): Field =>
    builtInField(`${className}Field`, place, { isFilled: true, ...details }, length);
  const credentials = { password: field("Char", 128), last_login: field("DateTime", undefined, { nullable: true }) };
  const permissions = {
    is_superuser: field("Boolean"),
    groups: field("ManyToMany", undefined, { relation: "many", target: "auth.group" }),
    user_permissions: field("ManyToMany", undefined, { relation: "many", target: "auth.permission" }),
  };
  const profile = {
    username: field("Char", 150, { unique: true }),
    first_name: field("Char", 150),
    last_name: field("Char", 150),
    email: field("Email"),
    is_staff: field("Boolean"),
    is_active: field("Boolean"),
    date_joined: field("DateTime"),
  };
  if (base === "AbstractUser") return Object.entries({ ...credentials, ...permissions, ...profile });
  return Object.entries(base === "AbstractBaseUser" ? credentials : base === "PermissionsMixin" ? permissions : {});
}

const KNOWN_BASES = new Set(["Model", "AbstractUser", "AbstractBaseUser", "PermissionsMixin"]);
const isKnownBase = (base: Opaque): boolean => libraryOf(base) === "django" && KNOWN_BASES.has(base.name);

export class ModelClasses {
  constructor(readonly apps: Apps) {}

  private metaOf(type: TypeValue): TypeValue | undefined {
    return this.apps.classes.nestedClass(type, "Meta");
  }

  private isAbstract(type: TypeValue): boolean {
    const { classes } = this.apps;
    const meta = this.metaOf(type);
    const flag = meta && classes.declaredMembers(meta).find(({ name }) => name === "abstract");
    return flag !== undefined && flagOf(classes.valueOf(flag)) !== false;
  }

  /** An option of its `Meta`, or of the one that it inherits from an abstract model. */
  private option(type: TypeValue, name: string): Value | undefined {
    const { classes } = this.apps;
    const owner = classes.projectClasses(type).find((other) => this.metaOf(other));
    const meta = owner && (owner === type || this.isAbstract(owner)) ? this.metaOf(owner) : undefined;
    return meta && classes.attribute(meta, name);
  }

  private appOf(type: TypeValue): string {
    const { apps } = this;
    return stringOf(this.option(type, "app_label")) ?? apps.labelOf(apps.folderOf(type.declaration.file.path));
  }

  readonly keyOf = (type: TypeValue): string => modelKey(this.appOf(type), type.declaration.name);

  /** A library's base may be a model too, which shows when the class declares one of Django's model fields. */
  private readonly isModel: (type: TypeValue) => boolean = memoize((type: TypeValue) => {
    const { classes } = this.apps;
    const bases = classes.libraryBases(type);
    const isField = (value: Value): boolean => {
      const call = constructionOf(value);
      return (
        call !== undefined &&
        makesField(call) &&
        value.kind === "opaque" &&
        `${value.module}.${value.path}`.startsWith("django.db.models.")
      );
    };
    return (
      bases.some(isKnownBase) ||
      (bases.some((base) => base.module?.endsWith("models") ?? true) &&
        [...classes.members(type).values()].some(
          (member) => member.kind === "field" && isField(classes.valueOf(member)),
        ))
    );
  });

  /** Those that the class declares, and those of its abstract bases. Assigning anything else to a name removes the field. */
  private fieldsOf(type: TypeValue, parents: ModelClass[], place: Place): Map<string, Field> {
    const { apps } = this;
    const { classes } = apps;
    const stored = new Set(parents.flatMap((parent) => classes.resolutionOrder(parent.type)));
    const site = { apps, app: this.appOf(type), model: type.declaration.name, keyOf: this.keyOf };
    const fields = new Map<string, Field>();
    for (const base of classes
      .resolutionOrder(type)
      .filter((other) => !stored.has(other))
      .toReversed()) {
      if (base.kind === "opaque") {
        for (const [name, field] of isKnownBase(base) ? userFields(base.name, place) : []) fields.set(name, field);
        continue;
      }
      for (const member of classes.declaredMembers(base)) {
        if (member.kind === "field" && !member.field.value) continue;
        const value = member.kind === "field" && this.isModel(base) ? classes.valueOf(member) : undefined;
        const call = constructionOf(value);
        const field = value && call && makesField(call) ? fieldOf(value, site) : undefined;
        if (field) fields.set(member.name, { ...field, place: placeOf(base.declaration, member.line) });
        else if (this.isModel(base)) fields.delete(member.name);
      }
    }
    return fields;
  }

  /** The links to its parents and the key that Django adds. */
  private impliedFields(
    type: TypeValue,
    parents: ModelClass[],
    declared: ReadonlyMap<string, Field>,
    place: Place,
  ): [string, Field][] {
    const fields = [...declared.values()];
    const hasKey = fields.some(({ primaryKey, className }) => primaryKey || className === "CompositePrimaryKey");
    const links = parents.flatMap(({ type: parent, state }, index): [string, Field][] => {
      const target = this.keyOf(parent);
      if (fields.some((field) => field.isParentLink && field.target === target)) return [];
      return [
        [
          `${state.name.toLowerCase()}_ptr`,
          builtInField("OneToOneField", place, {
            relation: "one",
            target,
            unique: true,
            primaryKey: !hasKey && index === 0,
          }),
        ],
      ];
    });
    const key: [string, Field] = ["id", builtInField(this.apps.autoFieldOf(place.file), place, { primaryKey: true })];
    const order: [string, Field][] = this.option(type, "order_with_respect_to")
      ? [["_order", builtInField("OrderWrtField", place)]]
      : [];
    return [...(hasKey || parents.length > 0 ? links : [key]), ...order];
  }

  /** Undefined for an abstract model, and for any other class. */
  readonly of: (type: TypeValue) => ModelClass | undefined = memoize((type: TypeValue) => {
    const { classes } = this.apps;
    const { declaration } = type;
    const isProxy = flagOf(this.option(type, "proxy")) === true;
    if (!this.isModel(type) || this.isAbstract(type)) return undefined;
    const place = placeOf(declaration, declaration.line);
    const ancestors = classes
      .projectClasses(type)
      .slice(1)
      .flatMap((base) => this.of(base) ?? []);
    const parents = ancestors.filter(
      (parent) =>
        !ancestors.some((other) => other !== parent && classes.projectClasses(other.type).includes(parent.type)),
    );
    const unknownBases = classes.libraryBases(type).filter((base) => !isKnownBase(base));
    const declared = isProxy ? new Map<string, Field>() : this.fieldsOf(type, parents, place);
    // A base that is not seen may bring the key.
    const implied = isProxy
      ? []
      : this.impliedFields(type, parents, declared, place).map(([name, field]): [string, Field] => [
          name,
          { ...field, isForeign: unknownBases.length > 0 },
        ]);
    const fields = new Map([...implied, ...declared]);
    const option = (name: string): Value | undefined => this.option(type, name);
    const state: ModelState = {
      identity: type,
      app: this.appOf(type),
      name: declaration.name,
      fields,
      indexes: indexesIn(option, fields),
      checks: itemsOf(option("constraints")).flatMap((value) => declaredCheck(classes, value, fields)),
      reverseName: optionalText(option("default_related_name")),
      table: optionalText(option("db_table")),
      proxyFor: isProxy ? (parents[0] ? this.keyOf(parents[0].type) : "") : undefined,
      isUnmanaged: option("managed") !== undefined && flagOf(option("managed")) !== true,
      place,
    };
    return { type, state, parents, unknownBases };
  });
}
