import { UNKNOWN, type ShapeBody } from "./wire-type.js";

/** A picked field of an open body is there even when it was not seen. */
export function pickFields(body: ShapeBody, names: string[]): ShapeBody {
  const unseen = body.open ? names.filter((name) => !body.fields.some((field) => field.name === name)) : [];
  const picked = body.fields.filter(({ name }) => names.includes(name));
  return {
    ...body,
    fields: [...picked, ...unseen.map((name) => ({ name, type: UNKNOWN, optional: false }))],
    open: false,
  };
}

export function omitFields(body: ShapeBody, names: string[]): ShapeBody {
  return { ...body, fields: body.fields.filter(({ name }) => !names.includes(name)) };
}

/** Makes the named fields, or else all of them, optional or required. */
export function withOptional(body: ShapeBody, optional: boolean, names: string[] = []): ShapeBody {
  const fields = body.fields.map((field) =>
    names.length === 0 || names.includes(field.name)
      ? { ...field, optional, requiredBy: optional ? undefined : field.requiredBy }
      : field,
  );
  return { ...body, fields };
}
