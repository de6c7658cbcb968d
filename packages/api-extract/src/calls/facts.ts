// What a project's frontends use, as plain data.
import type { Diagnostic } from "@x/core";
import type { Gap, Place } from "@x/core/facts";

/** A function that sends a request, for one that cannot be followed to a known client. */
export interface Wrapper {
  /** As it is called: `request` or `api.send`. */
  name: string;
  /** From 0. Default: 0. */
  urlArgument?: number;
  methodArgument?: number;
  /** With neither this nor `methodArgument`, only the path is checked. */
  method?: string;
  /** What it puts before the URL. */
  prefix?: string;
}

/** One URL that a call may go to. */
export interface Target {
  /** What stands before the path: nothing, a host, or `${name}` for a value known only at run time. */
  origin: string;
  host: "page" | "local" | "foreign" | "unknown";
  /** The environment variable that gives the origin, or that may replace it. */
  setting?: string;
  /** With `${name}` for each part known only at run time, and no trailing slash. */
  path: string;
  endsInSlash: boolean;
  /** An HTML page writes it with no origin and no slash at its start, so a browser puts that page's path before it. */
  startsAtPage: boolean;
  /** What the path is if an empty segment in it, as in `/users//posts`, is an id that is still blank. */
  filled: string[];
  /** Whether the source spells its end in one piece, so that no mix of conditions has made it up. */
  isSpelt: boolean;
  /** Its segments that the source writes after a slash, and does not hand in as a value. */
  spelt: string[];
  /** Any one of these. Empty when the method is not known. */
  methods: string[];
}

export interface PayloadField {
  name: string;
  value: Payload;
  /** The calls on the way whose function names the key. */
  places: Place[];
}

/** A body, a query, or a value in one. */
export type Payload =
  | { kind: "unknown" | "absent" }
  /** Any one of the values. */
  | { kind: "literal"; values: (string | number | boolean)[] }
  | { kind: "list"; items: Payload[] }
  /** `isOpen` when it may have other keys. `isDeclared` when only its type is known, so that a key may never be set. */
  | { kind: "object"; fields: PayloadField[]; isOpen: boolean; isDeclared?: true };

/** In a path of fields, the step into a list. */
export const ELEMENT: string = "[]";

export interface FieldRead {
  /** From the response's body. */
  path: string[];
  place: Place;
  column: number;
  /** The code allows for its absence, or the same expression also reads other things. */
  isLoose: boolean;
  /** Other fields of the response that decide whether this code runs. */
  under: string[][];
}

/** An object type that the client declares. Lists and promises of it count as it. */
export interface DeclaredType {
  /** Empty for one that is written in place. */
  name: string;
  fields: { name: string; optional: boolean; place: Place; type?: DeclaredType }[];
}

/** One call in a frontend's source, whichever way it is reached. */
export interface HttpCall {
  /** Where its URL is written. */
  place: Place;
  /** The folder of its package. */
  folder: string;
  /** A `link` is a URL in `href`, `src` or `action`, which may as well be a page or a file. */
  from: "browser" | "server" | "link";
  /** All are resolved, or else this is the one URL that is not. */
  targets: Target[];
  resolved: boolean;
  /** Identifies the call of the library that sends it. */
  sender: string;
  /** Identifies its client. The calls of one client share a base URL. */
  client: string;
  /** Its client may have a base URL that was not seen. */
  mayHaveBase: boolean;
  /** One for each way in which it is reached. */
  bodies: Payload[];
  queries: Payload[];
  reads: FieldRead[];
  /** What the client says the body of the response is, or the part of it at `path`. */
  declared: { path: string[]; type: DeclaredType }[];
}

/** The value that a checked-in `.env` file gives a variable. */
export interface Setting {
  name: string;
  value: string;
  place: Place;
}

export interface CallFacts {
  calls: HttpCall[];
  gaps: Gap[];
  diagnostics: Diagnostic[];
}
