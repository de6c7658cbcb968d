import { isRecord } from "@x/core/json";

export function sizeOf(value: unknown): number {
  return JSON.stringify(value).length;
}

/** Keeps both ends, since a log or an error often has its point at the end. */
function shortenText(text: string, keep: number): string {
  const gap = ` […${text.length - keep} characters left out…] `;
  if (text.length <= keep + gap.length) return text;
  // Half of a surrogate pair is not valid text.
  const start = text.slice(0, Math.ceil(keep / 2)).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(text.length - Math.floor(keep / 2)).replace(/^[\udc00-\udfff]/, "");
  return start + gap + end;
}

const CHARS_PER_ITEM = 16;
/** Names, ids and the words of an enum stay whole. */
const LEAST_TEXT = 40;

function cut(value: unknown, keep: number, path: string, cuts: string[]): unknown {
  if (typeof value === "string") {
    const short = shortenText(value, Math.max(keep, LEAST_TEXT));
    if (short !== value) cuts.push(`${path}: the middle of ${value.length} characters`);
    return short;
  }
  if (Array.isArray(value)) {
    const kept = value.slice(0, Math.floor(keep / CHARS_PER_ITEM));
    if (kept.length < value.length) cuts.push(`${path}: the last ${value.length - kept.length} of ${value.length}`);
    return kept.map((item, index) => cut(item, keep, `${path}[${index}]`, cuts));
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, cut(member, keep, path === "" ? key : `${path}.${key}`, cuts)]),
  );
}

/** Cuts a value's longest texts and lists until it fits in `room` characters, along with the list of the cuts. */
export function shorten<T>(value: T, room: number, path: string): { value: T; cuts: string[] } {
  if (sizeOf(value) <= room) return { value, cuts: [] };
  for (let keep = room; ; keep = Math.floor(keep * 0.8)) {
    const cuts: string[] = [];
    const short = cut(value, keep, path, cuts) as T;
    if (keep === 0 || sizeOf(short) + sizeOf(cuts) <= room) return { value: short, cuts };
  }
}
