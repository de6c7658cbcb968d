import { isRecord } from "@x/core/json";
import { similarity } from "@x/core/suggest";
import { wrongValue, type FieldTable } from "../../model/field-types.js";
import type { Finding } from "../../model/project.js";
import type { RuleId } from "../../model/rule-ids.js";
import { fieldOf, fieldsIn, placeOf, type Setting } from "../../model/setting.js";

/** `PreToolUze` is a slip for `PreToolUse`. `PreToolBatch` is too far from any name, and may be a new one. */
export function slipFor(word: string, known: Iterable<string>): string | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
  return [...known].find((name) => name !== word && similarity(letters(word), letters(name)) >= 0.8);
}

/** Checks a map against a table of fields. `subject` names the map, as in "a command hook". */
export function* checkFields(ruleId: RuleId, subject: string, holder: Setting, fields: FieldTable): Iterable<Finding> {
  if (!isRecord(holder.value)) {
    yield { ruleId, ...placeOf(holder), message: `${subject} must be a map`, hint: "Give it as keys and values." };
    return;
  }
  const absent = [...fields].filter(([key]) => !fieldOf(holder, key));
  for (const [key, { isRequired, expected }] of absent) {
    if (isRequired)
      yield { ruleId, ...placeOf(holder), message: `${subject} has no \`${key}\``, hint: `Add it, as ${expected}.` };
  }
  const optional = absent.filter(([, type]) => !type.isRequired).map(([key]) => key);
  for (const field of fieldsIn(holder)) {
    const type = fields.get(field.key);
    if (type && !type.accepts(field.value))
      yield { ruleId, ...placeOf(field), ...wrongValue(field.key, field.value, type) };
    const meant = type ? undefined : slipFor(field.key, optional);
    if (!meant) continue;
    const message = `\`${field.key}\` is not a field of ${subject}, so it has no effect`;
    yield { ruleId: "field-unknown", ...placeOf(field), message, hint: `Did you mean \`${meant}\`?` };
  }
}
