// ASP.NET Core Identity, whose classes and configuration are in a library.
import type { TypeRef, Context } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { libraryBase } from "./classes.js";
import type { ContextModel, EntityType } from "./entity-types.js";

interface IdentityType {
  table: string;
  key: string[];
  properties: string[];
  /** By index name: the property, and whether it is unique. */
  indexes?: Record<string, [string, boolean]>;
}

const USER_PROPERTIES =
  "Id UserName NormalizedUserName Email NormalizedEmail EmailConfirmed PasswordHash SecurityStamp ConcurrencyStamp PhoneNumber PhoneNumberConfirmed TwoFactorEnabled LockoutEnd LockoutEnabled AccessFailedCount";

export const IDENTITY_TYPES: ReadonlyMap<string, IdentityType> = new Map<string, IdentityType>([
  [
    "IdentityUser",
    {
      table: "AspNetUsers",
      key: ["Id"],
      properties: USER_PROPERTIES.split(" "),
      indexes: { EmailIndex: ["NormalizedEmail", false], UserNameIndex: ["NormalizedUserName", true] },
    },
  ],
  [
    "IdentityRole",
    {
      table: "AspNetRoles",
      key: ["Id"],
      properties: ["Id", "Name", "NormalizedName", "ConcurrencyStamp"],
      indexes: { RoleNameIndex: ["NormalizedName", true] },
    },
  ],
  [
    "IdentityUserClaim",
    { table: "AspNetUserClaims", key: ["Id"], properties: ["Id", "UserId", "ClaimType", "ClaimValue"] },
  ],
  [
    "IdentityUserLogin",
    {
      table: "AspNetUserLogins",
      key: ["LoginProvider", "ProviderKey"],
      properties: ["LoginProvider", "ProviderKey", "ProviderDisplayName", "UserId"],
    },
  ],
  [
    "IdentityUserToken",
    {
      table: "AspNetUserTokens",
      key: ["UserId", "LoginProvider", "Name"],
      properties: ["UserId", "LoginProvider", "Name", "Value"],
    },
  ],
  ["IdentityUserRole", { table: "AspNetUserRoles", key: ["UserId", "RoleId"], properties: ["UserId", "RoleId"] }],
  [
    "IdentityRoleClaim",
    { table: "AspNetRoleClaims", key: ["Id"], properties: ["Id", "RoleId", "ClaimType", "ClaimValue"] },
  ],
]);

/** Adds Identity's tables, if this is the base class of one of its contexts. Its type arguments replace Identity's own classes. */
export function addIdentity(
  model: ContextModel,
  base: { name: string; args: TypeRef[]; context: Context },
  place: Place,
): void {
  if (!/^(IdentityDbContext|IdentityUserContext|ApiAuthorizationDbContext)$/.test(base.name)) return;
  const { project } = model.evaluator;
  const given = base.args.flatMap((arg) => project.resolveType(arg, base.context) ?? []);
  const added = new Map<string, EntityType>();
  for (const [name, { table, key, properties, indexes = {} }] of IDENTITY_TYPES) {
    if (base.name === "IdentityUserContext" && name.includes("Role")) continue;
    const entity = model.entity(
      given.find((candidate) => libraryBase(project, candidate)?.name === name) ?? name,
      place,
    );
    added.set(name, Object.assign(entity, { tableName: { text: table }, key }));
    for (const [index, [property, unique]] of Object.entries(indexes))
      entity.indexes.push({ name: index, properties: [property], unique, place });
    for (const principal of ["User", "Role"]) {
      const target = properties.includes(`${principal}Id`) ? added.get(`Identity${principal}`) : undefined;
      if (target)
        model.relationships.push({
          ends: [
            { entity, hasMany: false },
            { entity: target, hasMany: true },
          ],
          foreignKey: [`${principal}Id`],
          isRequired: true,
          place,
        });
    }
  }
}
