// Requests by their form in text: prose, tables, diagrams, shell commands, and code that no stack recognised.
import { HTTP_METHODS, hasPlaceholder, segmentsOf, splitUrl } from "@x/api-extract/url";
import { wordsOf } from "../../names.js";
import type { PlanItem } from "./items.js";
import type { Grade, Intent, RequestMention } from "./mention.js";
import { builds, mentionAt, wordingAround } from "./wording.js";

const METHOD = HTTP_METHODS.join("|");
const METHODS = String.raw`(?:${METHOD})(?: ?[/|,] ?(?:${METHOD}))*`;
/** `'/issues/' + id + '/events'` is one path. */
const JOINED = String.raw`['"] ?\+ ?[\w.]+(?: ?\+ ?['"](?=/))?`;
const PART = String.raw`[\w.~%@*…-]|:(?=\w)|\$\w+|\$?\{\{?[^{}\n]{0,80}\}\}?|<[\w -]{1,40}>|\[[\w.]{1,40}\]|(?<=/)${JOINED}`;
const BASE = String.raw`\w{2,12}://[^/\s"'\x60]{1,200}|localhost(?::\w+)?|127\.0\.0\.1(?::\d+)?|\$?\{\{?[\w.()]{1,60}\}\}?|\$[A-Z_]+`;
const URL = new RegExp(
  String.raw`(?<![\w/.@~<*}\])$\\-]|\S\x60(?=/\W))(${BASE}|(?<=(?:${METHOD}|Async)[ (\x60"]{1,3})api)?((?:/(?:${PART}){0,200}){1,20})`,
  "g",
);

/** "POST /a", "a POST request to /a", "POST the form to /a". */
const METHOD_BEFORE = new RegExp(
  String.raw`\b(${METHODS}|(?<!\b(?:the|blog) )(?:post|put|patch)(?= (?:request )?(?:to )?\x60?$))s?(?:(?: \w+){0,3} (?:to|on|at)|\b)[\s\x60"':(|]*$`,
);
/** `.post<Session>("`, `@PostMapping("`, `hx-post="`, `PostAsJsonAsync("`. */
const METHOD_CALL =
  /(?:([@[])(?:\w+\.|Http)?|(\w*)\)?\s*\.(?:Map)?|hx-)(get|post|put|patch|delete)(?:Mapping|\w*Async)?(?:<[^()]*>)?[(=]\s*f?[`"']$/i;
const METHOD_AFTER = new RegExp(String.raw`^[\x60 ]*(?:\(|with |via |using )(${METHODS})\b`);
const METHOD_OPTION = new RegExp(String.raw`(?:\bmethod\W{1,5}|-X ?|--request )(${METHOD})\b`, "i");
const METHOD_CELL = new RegExp(String.raw`^\x60?(${METHODS})\x60?$`, "i");
const CURL_BODY = / (-d|-F|--data\S*|--form|--json) /;
/** Receivers that register a route rather than call one. */
const ROUTER = /^(app|r|e|g|mux|server|fastify|group|\w*[rR]out(er|es?)|\w+Group)$/;
const REGISTERS = /\b(Handle(Func)?|route|RequestMapping|use|Group)\(\s*[`"']([A-Z]+ )?$/;
const CALL_ARGUMENT = /(\w*)(?:<[^()]*>)?\(\s*[`"']$/;
const ROUTE_NOUN =
  /\b(routes?|routers?|endpoints?|controllers?|handlers?)\b(?! (client|hook|call|helper|wrapper|tests?)\b)/i;
/** The words of a variable that holds this project's base URL. `OLLAMA_URL` has another. */
const ANY_BASE =
  /^(api|base|url|backend|server|app|site|get|this|config|env|process|import|meta|next|vite|react|expo|public)$/;
const FILE_NAME = /\.[a-z]{1,6}$/i;

/** The text of the command or the call that a URL is in, up to the next one. */
function statementAround({ text, kind }: PlanItem, start: number, end: number): { head: string; tail: string } {
  const joined = (part: string): string => (kind === "code" ? part.replaceAll("\\\n", "  ") : part);
  return {
    head:
      joined(text.slice(Math.max(0, start - 300), start))
        .split(/\n(?!\s*[`"']$|\s*\.)/)
        .at(-1) ?? "",
    tail: joined(text.slice(end, end + 300)),
  };
}

interface Form {
  methods: (string | undefined)[];
  intent?: Intent;
  /** Where the method starts, counted back from the path. */
  back?: number;
}

function formOf(item: PlanItem, head: string, tail: string, neighbours: readonly PlanItem[]): Form {
  const split = (methods: string | undefined): Form["methods"] => methods?.toUpperCase().match(/\w+/g) ?? [undefined];
  const [call, annotation, receiver = "", verb] = METHOD_CALL.exec(head) ?? [];
  // Retrofit's `@GET("…")` is a client's, where `@Get("…")` is a controller's.
  const registers = annotation === undefined ? ROUTER.test(receiver) : !call?.startsWith(`@${verb?.toUpperCase()}`);
  if (call !== undefined) return { methods: split(verb), intent: registers ? "creates" : "uses" };
  const written = METHOD_BEFORE.exec(head);
  if (REGISTERS.test(head)) return { methods: split(written?.[1]), intent: "creates" };
  if (!written && head.includes("curl ")) {
    const command = head.slice(head.lastIndexOf("curl ")) + tail.split(/[\n`|]|curl /)[0];
    return {
      methods: split(METHOD_OPTION.exec(command)?.[1] ?? (CURL_BODY.test(command) ? "POST" : "GET")),
      intent: "uses",
    };
  }
  if (written) return { methods: split(written[1]), back: written[0].length };
  const callee = CALL_ARGUMENT.exec(head)?.[1];
  if (callee !== undefined) {
    const [options = ""] = tail.split(/[`"']\/|\}\/|\)[;`\n]/);
    const isBare = callee === "fetch" && /^[^,\s]*[`"']\s*\)/.test(tail);
    return {
      methods: split(isBare ? "GET" : METHOD_OPTION.exec(options)?.[1]),
      intent: callee.toLowerCase().includes("fetch") ? "uses" : undefined,
    };
  }
  const labelled = [tail.slice(0, 20), ...neighbours.map(({ text }) => text.slice(0, 20))].flatMap(
    (text) => METHOD_OPTION.exec(text)?.[1] ?? [],
  );
  const cell = item.cells?.map(({ text }) => METHOD_CELL.exec(text)?.[1]).find(Boolean);
  return { methods: split(METHOD_AFTER.exec(tail)?.[1] ?? cell ?? (labelled.length === 1 ? labelled[0] : undefined)) };
}

/** One spelling for a path, whatever it calls its parameters. */
export function shapeOf(path: string): string {
  return `/${segmentsOf(path)
    .map((segment) => (hasPlaceholder(segment) ? "{}" : segment))
    .join("/")}`;
}

/** Whether a text says that routes are built: "Add the endpoints", "Create OrdersController". */
export const buildsRoutes = (text: string): boolean => builds(text, ROUTE_NOUN);

function baseOf(base: string): RequestMention["base"] {
  if (base === "" || base === "api") return undefined;
  if (base.includes(":") || base.startsWith("localhost")) return "port";
  const words = wordsOf(base);
  return words.length > 1 && words.includes("url") && !words.every((word) => ANY_BASE.test(word))
    ? "other"
    : "variable";
}

function requestsIn(item: PlanItem, neighbours: readonly PlanItem[]): RequestMention[] {
  return [...item.text.matchAll(URL)].flatMap(({ 0: found, 1: base = "", 2: rest = "", index }) => {
    const spelt = rest.replace(/['"] ?\+ ?([\w.]+)(?: ?\+ ?['"])?/g, "$${$1}").replace(/(?<![./])\.$/, "");
    const url = splitUrl(base === "api" ? `/api${spelt}` : base + spelt);
    if (url.base === "foreign" || (base.includes("://") && !base.startsWith("http"))) return [];
    const [path = "", wildcard] = url.path.split(/(\/?(?:\*|…|\.\.).*)/);
    const end = index + found.length;
    const { head, tail } = statementAround(item, index, end);
    const { methods, intent, back = 0 } = formOf(item, head, tail, neighbours);
    const [method] = methods;
    if (path === "" || (method === undefined && (path === "/" || FILE_NAME.test(path)))) return [];
    // In `curl -o /dev/null localhost/a`, only what has a host is the URL.
    if (base === "" && head.includes("curl ") && /:\/\/|localhost|\$/.test(head + tail.split("\n", 1)[0])) return [];
    const span = { start: index - Math.min(back, index), end };
    const mention = mentionAt(item, span, "firm");
    const { before, after } = wordingAround(item, span);
    const isBuilt = mention.intent !== "uses" && item.kind !== "code" && buildsRoutes(before);
    const isEndpoint =
      /^ (API )?endpoint/.test(after) || /\b(fetch\w*|calls?)(( \w+){1,3} from| the| to)? $/i.test(before);
    const isPrefix = wildcard !== undefined || (intent === "creates" && method === undefined);
    const isCalled =
      method !== undefined || intent === "uses" || isEndpoint || (base.startsWith("$") && base.includes("API"));
    const grade: Grade = isPrefix || path === "/" || FILE_NAME.test(path) ? "faint" : isCalled ? "firm" : "loose";
    return methods.map((one): RequestMention => ({
      ...mention,
      start: index,
      grade,
      intent: intent ?? (isBuilt ? "creates" : mention.intent),
      cues: mention.cues.filter((cue) => cue !== "other-kind"),
      method: one,
      path,
      base: baseOf(base),
      sharesPath: methods.length > 1,
      isPrefix,
    }));
  });
}

/** Every request that the items name, in order. */
export function readRequests(items: readonly PlanItem[]): RequestMention[] {
  const requests = items.flatMap((item, index) => {
    // "URL: /a" takes its method from the bullet "Method: PUT" beside it.
    const isLabelled = item.list !== undefined && /^(url|path|endpoint|route): /i.test(item.text);
    const neighbours = isLabelled ? [items[index - 1], items[index + 1]].filter((other) => other !== undefined) : [];
    return item.language === "seams" || !item.text.includes("/") ? [] : requestsIn(item, neighbours);
  });
  // A list of endpoints in which one is marked for a later story is a map of the whole API.
  const listOf = ({ item, intent }: RequestMention): string | undefined =>
    item.list !== undefined && intent === "describes" ? `${item.list} ${item.file}` : undefined;
  const roadmaps = new Set(
    requests.flatMap((request) => (request.cues.includes("plan-defers") ? (listOf(request) ?? []) : [])),
  );
  return requests.map((request) =>
    roadmaps.has(listOf(request) ?? "") ? { ...request, cues: [...request.cues, "plan-defers"] } : request,
  );
}
