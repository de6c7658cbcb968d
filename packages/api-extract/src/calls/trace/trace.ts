// Runs one script abstractly, with what it calls, and records every request that it may send.
import { memoize, uniqueBy } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import { paced } from "@x/core/steps";
import {
  alternatives,
  Evaluator,
  fileOf,
  isFunction,
  opaque,
  summaryOf,
  type Call,
  type CallSite,
  type Context,
  type FunctionDeclaration,
  type FunctionValue,
  type Opaque,
  type Project,
  type SourceFile,
  type Value,
} from "@x/syntax";
import { byConfiguration, byShape, hasDefaultPath } from "../clients/by-shape.js";
import type { Request } from "../clients/client.js";
import { linkAssigned, linkIn, linkOpened } from "../clients/links.js";
import { requestOf } from "../clients/registry.js";
import type { DeclaredType, Wrapper } from "../facts.js";
import type { Observation, TracedScript } from "../observed.js";
import { isVendored } from "../scripts.js";
import { Components } from "./components.js";
import { describer, type Sighting } from "./describe.js";
import { Hooks } from "./hooks.js";
import { IdleCalls } from "./idle.js";
import { leadsOf } from "./leads.js";
import { isInjectable, passThrough, runDeferred } from "./libraries.js";
import { Queries } from "./payloads.js";
import { Repeats } from "./repeats.js";
import { Responses } from "./responses.js";
import { runSetup } from "./setup.js";
import { mayBeApiUrl } from "./targets.js";

export interface TraceOptions {
  wrappers: readonly Wrapper[];
  /** The scripts of its package that configure clients. */
  setup: readonly string[];
  /** The other scripts of the pages that it runs in. */
  beside: readonly string[];
}

const MAX_STEPS = 40_000;
const DESCRIBED_PER_STEP = 20;
const VISITS_ELEMENTS = /^(filter|find|findLast|findIndex|some|every|sort|toSorted)$/;

/** One that does not, such as a queue, keeps its callback for later. */
const callsItsArgument = (declaration: FunctionDeclaration): boolean =>
  declaration.parameters.some(({ name }) => name !== "" && summaryOf(declaration).calls.has(name));

class Tracer {
  readonly sightings: Sighting[] = [];
  readonly overflows: Context[] = [];
  /** The explored functions that return a response or an API's URL, or name a path that their callers settle. */
  readonly providers = new Set<FunctionDeclaration>();
  readonly responses = new Responses();
  readonly queries = new Queries();
  readonly components = new Components(this.responses.provenance);
  readonly evaluator: Evaluator;
  hooks = new Hooks();
  repeats = new Repeats();
  idle = new IdleCalls(this.responses.provenance);
  private readonly isVendored = memoize(({ path }: SourceFile) => isVendored(this.project.workspace, path));
  private skipped: Call | undefined;
  private lastEntered: NonNullable<Sighting["builders"]> = [];

  constructor(
    private readonly project: Project,
    private readonly file: SourceFile,
    private readonly wrappers: readonly Wrapper[],
    beside: readonly SourceFile[],
  ) {
    const { responses } = this;
    this.evaluator = new Evaluator(project, {
      pageScripts: beside.length > 0 ? [file, ...beside] : undefined,
      forgetExplored: true,
      changingState: true,
      lazyImports: true,
      maxSteps: MAX_STEPS,
      isInjected: isInjectable,
      enter: (callee, call) => this.enter(callee, call),
      onCall: (call, result) => this.onCall(call, result),
      onReturn: (callee, call, result) => this.idle.onReturn(callee, call, result),
      onOuterAssign: (value) => this.idle.onAssigned(value, true),
      onRead: (value, site, isAlone) => responses.onRead(value, site, isAlone, this.evaluator.condition),
      onTest: (value) => responses.onTest(value),
      onTyped: (value, type) => responses.onTyped(value, type, this.evaluator.condition),
      onWrite: (target, name, value, site) => {
        responses.onWrite(target, name);
        this.idle.onAssigned(value, target.kind !== "opaque");
        this.recordLink(linkAssigned(target, name, value), site);
      },
      onElement: (tag, attributes, site) => {
        if (typeof tag === "string") this.recordLink(linkIn(tag, attributes), site);
        else this.components.onElement(tag, attributes, this.evaluator);
      },
      onExplored: (declaration, result) => {
        this.components.onExplored(declaration);
        this.idle.onExplored();
        if (responses.provenance.isCarriedBy(result) || alternatives(result).some(mayBeApiUrl))
          this.providers.add(declaration);
      },
      onOverflow: (context) => this.overflows.push(context),
    });
  }

  private note(sighting: Sighting): void {
    this.sightings.push(sighting);
    this.idle.onSighting();
  }

  private record(kind: Observation["kind"], request: Request | undefined, call: Call, result?: Opaque): boolean {
    if (request) this.note({ kind, request, call, result, frames: [call, ...call.callers.toReversed()] });
    return request !== undefined;
  }

  private recordLookalike(call: Call): boolean {
    if (call.context.kind === "function" && hasDefaultPath(call)) this.providers.add(call.context);
    return this.record("lookalike", byShape(call), call);
  }

  private recordLink(request: Request | undefined, site: CallSite): void {
    if (request && alternatives(request.url).some(mayBeApiUrl))
      this.note({ kind: "link", request, frames: [site], builders: this.lastEntered.slice(-5) });
  }

  private enter(callee: FunctionValue, call: Call): boolean {
    const { declaration } = callee;
    if (byConfiguration(call, this.wrappers) || this.isVendored(declaration.file)) return false;
    // What is thrown is not followed to where it is caught.
    if (this.evaluator.isThrowing) return false;
    if (this.hooks.run(callee, call, this.evaluator)) return false;
    if (this.repeats.isRepeat(callee, call)) {
      this.skipped = call;
      return false;
    }
    if (!this.recordLookalike(call) && this.idle.isIdle(callee, call)) {
      this.skipped = call;
      return false;
    }
    if (call.args.some(isFunction) && !callsItsArgument(declaration)) runDeferred(call, this.evaluator);
    this.lastEntered.push({ declaration, caller: call.context });
    return true;
  }

  /** What a service subscribes to as it is made comes later, and is followed when its own script is traced. */
  private isSettingUpService({ context, callers }: Call): boolean {
    return [{ context }, ...callers].some(
      (site) =>
        site.context.kind === "function" && site.context.name === "constructor" && site.context.file !== this.file,
    );
  }

  /** jQuery hands its callbacks the body, and not the response. */
  private handBody(response: Value, callback: Value | undefined): undefined {
    if (callback?.kind === "function") this.evaluator.call(callback, [this.evaluator.member(response, "responseJSON")]);
  }

  private onCall(call: Call, result: Opaque): Value | undefined {
    if (call === this.skipped) return undefined;
    const { evaluator, responses } = this;
    const request = byConfiguration(call, this.wrappers) ?? requestOf(call, evaluator);
    if (request) responses.provenance.add(call, request.bodyAt);
    if (request) this.repeats.onRequest(call);
    if (this.record("request", request, call, result)) return this.handBody(result, request?.onBody);
    if (this.recordLookalike(call)) return undefined;
    if (call.name === "done" && call.receiver && responses.provenance.originOf(call.receiver)) {
      this.handBody(call.receiver, call.args[0]);
      return call.receiver;
    }
    this.recordLink(linkOpened(call), call);
    if (result.path === "Array.isArray()") for (const value of call.args) responses.onTest(value);
    if (this.queries.onCall(call)) this.idle.onEffect();
    if (call.name === "subscribe" && this.isSettingUpService(call)) return undefined;
    const callback = call.args[0];
    if (
      callback?.kind === "function" &&
      VISITS_ELEMENTS.test(call.name) &&
      responses.provenance.originOf(call.receiver)?.path
    )
      evaluator.call(callback, [opaque("item", { parent: call.receiver })]);
    const type = call.typeArgs[0];
    if (type && call.name === "json")
      responses.onTyped(result, { ref: type, context: call.context }, evaluator.condition);
    return (
      this.hooks.resultOf(call) ??
      this.components.onCall(call, result, evaluator) ??
      passThrough(call, result, evaluator)
    );
  }
}

function gapAt(context: Context, reason: string): Gap {
  const place = { file: fileOf(context).path, line: context.kind === "file" ? 1 : context.line };
  return { kind: "uses-unread", scope: { of: "uses" }, reason, place };
}

function distinct(observations: readonly Observation[]): Observation[] {
  // A declared type is large, and its observations share it.
  let count = 0;
  const idOf = memoize<DeclaredType, number>(() => count++);
  const keyOf = (observation: Observation): string =>
    JSON.stringify({ ...observation, declared: observation.declared.map(({ path, type }) => [path, idOf(type)]) });
  return uniqueBy(observations, keyOf);
}

export async function traceScript(
  project: Project,
  file: SourceFile,
  { wrappers, setup, beside }: TraceOptions,
): Promise<Omit<TracedScript, "diagnostics">> {
  const tracer = new Tracer(
    project,
    file,
    wrappers,
    beside.flatMap((path) => project.file(path) ?? []),
  );
  const { evaluator, components, responses, queries } = tracer;
  evaluator.keepForExploring(file);
  const unfollowed = runSetup(
    evaluator,
    setup.flatMap((path) => (path === file.path ? [] : (project.file(path) ?? []))),
  );
  await paced(evaluator.exploring(file), project.workspace);
  // A component reads its state before its effects and handlers have set it.
  const { stale } = components;
  tracer.hooks = new Hooks();
  tracer.repeats = new Repeats();
  tracer.idle = new IdleCalls(responses.provenance);
  await paced(evaluator.exploringAgain(stale), project.workspace);

  // What only loading another script sends is recorded when that script is traced.
  const isFromHere = ({ frames }: Sighting): boolean => frames.some(({ context }) => fileOf(context) === file);
  const sightings = tracer.sightings.filter(
    (sighting) => isFromHere(sighting) || tracer.responses.isUsed(sighting.call),
  );
  const describe = describer({ project, responses, queries, unfollowed });
  const observations: Observation[] = [];
  for (const sighting of sightings) {
    if (observations.push(describe(sighting)) % DESCRIBED_PER_STEP === 0) await project.workspace.pause();
  }
  const overflows = new Set(tracer.overflows.filter((context) => fileOf(context) === file));
  return {
    observations: distinct(observations),
    leads: leadsOf(file, sightings.filter(isFromHere), tracer.providers),
    gaps: [...overflows].map((context) => gapAt(context, "this code is nested too deeply to follow")),
  };
}
