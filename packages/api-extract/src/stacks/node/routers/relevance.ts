// Which JavaScript may make, fill or mount a router.
import { searchMany, type Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import {
  fileOf,
  lastName,
  leadingText,
  summaryOf,
  visit,
  type CallExpression,
  type Expression,
  type SourceFile,
} from "@x/syntax";
import { GAP } from "../../../script-patterns.js";
import { callsIn, mentions, type Code } from "../../code.js";
import type { Signs } from "../../signs.js";
import { METHOD_NAMES, type Dialect } from "./dialect.js";

const ROUTER_WORD = String.raw`(?:app|application|server|fastify\w*|instance|routes?|r|f|\w*[rR]outer|\w+(?:App|Routes))`;
/** What routers are usually called. `api` is also what clients are called. */
export const ROUTER_NAME: RegExp = new RegExp(`^(?:${ROUTER_WORD}|api)$`);
const CERTAIN_NAME = new RegExp(`^${ROUTER_WORD}$`);
const IMPORTS_UI = /\bfrom ["'](@angular\/(core|common)|react|vue|svelte|solid-js)["'/]/;

/** The first thing in `app.route("/a").get(…)` or `require("express").Router()`. */
function startOf(expression: Expression): Expression {
  if (expression.kind === "cast") return startOf(expression.value);
  if (expression.kind === "member" || expression.kind === "index")
    return expression.object.kind === "name" && expression.object.name === "this"
      ? expression
      : startOf(expression.object);
  const isCall = expression.kind === "call" || expression.kind === "new";
  return isCall && lastName(expression.callee) !== "require" ? startOf(expression.callee) : expression;
}

export class Relevance {
  /** Text of a file that names a router's library, or a router by a usual name. */
  private readonly sureSign: RegExp;
  /** Text that adds a route to something of any name, as a client's calls seem to do too. */
  private readonly weakSign: RegExp;
  private readonly methods: Set<string>;
  private readonly libraryNames = new Map<SourceFile, Set<string>>();

  /** `signs` are what enabled the dialects. */
  constructor(
    private readonly dialects: readonly Dialect[],
    private readonly signs: readonly Signs[],
  ) {
    const modules = signs.flatMap((sign) => sign.modules ?? []);
    this.methods = new Set([...METHOD_NAMES, ...dialects.flatMap(({ methods }) => methods)]);
    const method = `(?:${[...this.methods].join("|")})${GAP}`;
    const forms = [
      String.raw`["':/](?:${modules.map(escapeRegExp).join("|")})["'/@]`,
      // Looking back from the punctuation is several times as fast as trying every word.
      String.raw`(?:\.(?=${GAP}${method}[(<])|\[)(?<=\b${ROUTER_WORD}${GAP}[?!]?.)`,
      String.raw`\bwithTypeProvider\b`,
      ...signs.flatMap(({ calls }) => calls?.source ?? []),
    ];
    this.sureSign = new RegExp(forms.join("|"));
    this.weakSign = new RegExp(String.raw`\.${method}(?:<[^\n]*>)?\(${GAP}(?:["'\x60][/*]|[\w.]*[rR]oute)`);
  }

  /** The files that may be relevant, as far as their text shows. */
  async candidatesIn(workspace: Workspace, files: readonly string[]): Promise<string[]> {
    const weak = await searchMany(workspace, files, this.weakSign);
    const clients = new Set(workspace.search(weak, IMPORTS_UI));
    const wanted = new Set([
      ...(await searchMany(workspace, files, this.sureSign)),
      ...weak.filter((file) => !clients.has(file)),
    ]);
    return files.filter((file) => wanted.has(file));
  }

  includes(code: Code): boolean {
    if (this.signs.some(({ calls }) => calls && mentions(summaryOf(code).calls, calls))) return true;
    return callsIn(code.body).some((call) => this.usesLibrary(call, fileOf(code)) || this.addsRoute(call, code));
  }

  /** Whether a file may make an application. */
  makesApp(file: SourceFile): boolean {
    // `express()` and `new Koa()`, but neither `Router()` nor `express.static()`.
    const isDirect = ({ callee }: CallExpression): boolean =>
      callee === startOf(callee) && !/router$/i.test(lastName(callee));
    return callsIn(file.body).some((call) => isDirect(call) && this.usesLibrary(call, file));
  }

  private isLibrary(expression: Expression | undefined): boolean {
    const isRequire = expression?.kind === "call" && /^(require|import)$/.test(lastName(expression.callee));
    const module = isRequire ? leadingText(expression.args[0]?.value) : undefined;
    return module !== undefined && this.dialects.some((dialect) => dialect.module.test(module));
  }

  /** Whether it calls something that a dialect's package exports, as in `express()` and `new Router()`. */
  private usesLibrary({ callee }: CallExpression, file: SourceFile): boolean {
    const start = startOf(callee);
    return start.kind === "name" ? this.namesFromLibraries(file).has(start.name) : this.isLibrary(start);
  }

  private namesFromLibraries(file: SourceFile): Set<string> {
    let names = this.libraryNames.get(file);
    if (names) return names;
    const found = new Set<string>();
    this.libraryNames.set(file, (names = found));
    if (!this.dialects.some(({ module }) => mentions(summaryOf(file).imports, module))) return names;
    for (const { module, local } of file.imports)
      if (local && this.dialects.some((dialect) => dialect.module.test(module))) found.add(local);
    visit(file.body, (node) => {
      const source = node.kind === "variable" && node.value ? startOf(node.value) : undefined;
      if (node.kind !== "variable" || !source || !(this.isLibrary(source) || found.has(lastName(source)))) return;
      visit([node.target], (part) => {
        if (part.kind === "name") found.add(part.name);
      });
    });
    return names;
  }

  private addsRoute({ callee, args }: CallExpression, code: Code): boolean {
    if (callee.kind !== "index" && (callee.kind !== "member" || !this.methods.has(callee.name))) return false;
    if (CERTAIN_NAME.test(lastName(callee.object)) || CERTAIN_NAME.test(lastName(startOf(callee)))) return true;
    // Under any other name it has to be given a path and a handler, or a route's description.
    const [first, last] = [args[0]?.value, args.at(-1)?.value];
    if (callee.kind === "index" || args.length < 2) return false;
    if (/[rR]oute/.test(lastName(first))) return true;
    if (!/^[/*]/.test(leadingText(first) ?? "")) return false;
    // A client is called from functions, and is given data.
    const isAtTop =
      code.kind === "file" &&
      code.body.some((node) => node.kind === "expression" && node.value.kind === "call" && node.value.args === args);
    return (
      last?.kind === "function" ||
      isAtTop ||
      /^(use|route)$/.test(callee.name) ||
      /[hH]andle|[cC]ontroller/.test(lastName(last) + lastName(last && startOf(last)))
    );
  }
}
