import schema from "../../schemas/binding.schema.json" with { type: "json" };
import { unique } from "@x/core/collections";
import type { Finding, Report } from "../findings/index.js";
import validateBinding from "../generated/binding.js";
import { conform, type Shape } from "../model/shape.js";
import { loadChain } from "../resolve/extends.js";
import { mergeSection, mergeValue, type KeyMerger } from "../resolve/merge.js";
import { readReported } from "../resolve/read.js";
import { explainSchemaProblems } from "../schema/explain.js";
import { listNode, markAt, toPlain, type MapNode, type Mark, type Node, type Path } from "../yaml/node.js";
import { filterProblem, type Located, type RenderTarget } from "./config.js";
import type { ProjectFiles } from "../resolve/files.js";

export interface Matcher {
  type: "command_regex" | "content_regex" | "file_glob";
  pattern: string;
  file_glob?: string;
  exclude_glob?: string;
}

export interface Check {
  matcher?: Matcher;
  script?: string;
  message?: string;
  [other: string]: unknown;
}

export interface BindingOutput {
  target: string;
  template?: string;
  inline_template?: string;
  source?: string;
  mode: "write" | "patch";
  format?: "json" | "yaml" | "bash" | "text";
  patch_strategy?: "deep_merge" | "array_append" | "section_append";
  array_merge_key?: string;
  group_by?: string;
  executable?: boolean;
  skip_empty?: boolean;
}

export interface Binding {
  software: string;
  guardrail_impl?: Record<string, { checks: Check[] }>;
  outputs?: Record<string, BindingOutput>;
  renders?: RenderTarget[];
  reporting?: { commands: Record<string, string>; fail_open: boolean; timeout_ms: number };
}

export interface LoadedBinding {
  binding: Binding;
  node: MapNode;
}

export interface LoadedBindings {
  loaded: LoadedBinding[];
  /** Why the others did not load. */
  findings: Finding[];
}

export const BINDING_SHAPE = schema as Shape;

const concatenate: KeyMerger = (base, overlay, at, report) =>
  base?.kind === "list" && overlay.kind === "list"
    ? listNode(overlay, [...base.items, ...overlay.items])
    : mergeValue(base, overlay, at, report);

const MERGERS = new Map<string, KeyMerger>([
  ["guardrail_impl", mergeSection],
  ["outputs", mergeSection],
  ["event_mapping", mergeSection],
  ["reporting", mergeValue],
  ["renders", concatenate],
]);

/** The path and position of a finding about a binding. */
export function inBinding({ binding, node }: LoadedBinding, path: Path, onKey?: boolean): { at: Path; mark: Mark } {
  return { at: ["binding", binding.software, ...path], mark: markAt(node, path, onKey) };
}

function* choiceProblems({ outputs = {}, renders = [] }: Binding): Generator<Pick<Finding, "at" | "message">> {
  const given = (...values: unknown[]): number => values.filter(Boolean).length;
  for (const [id, output] of Object.entries(outputs)) {
    if (given(output.template, output.inline_template, output.source) !== 1)
      yield {
        at: ["outputs", id],
        message: "an output needs exactly one of `template`, `inline_template` and `source`",
      };
  }
  for (const [index, render] of renders.entries()) {
    const at = ["renders", index];
    if (given(render.template, render.inline_template) !== 1)
      yield { at, message: "a render needs exactly one of `template` and `inline_template`" };
    const message = filterProblem(render);
    if (message) yield { at, message };
  }
}

export function loadBindings(files: ProjectFiles, paths: readonly Located<string>[]): LoadedBindings {
  const loaded: LoadedBinding[] = [];
  const findings: Finding[] = [];
  const report: Report = (finding) => void findings.push(finding);
  const read = (file: string, namedAt?: Mark): Node | undefined => readReported(files, file, report, namedAt);
  for (const { value: file, mark } of paths) {
    files.source(file, mark);
    const node = loadChain(files, file, { entryName: "binding", mergers: MERGERS, read }, report);
    if (!node) continue;
    const value = toPlain(node);
    const candidate = { binding: conform(value, BINDING_SHAPE) as Binding, node };
    const shapeProblems = explainSchemaProblems(validateBinding, value, node);
    const problems = shapeProblems.length > 0 ? shapeProblems : [...choiceProblems(candidate.binding)];
    for (const problem of problems)
      report({ rule: "binding-invalid", ...problem, ...inBinding(candidate, problem.at) });
    if (problems.length === 0) loaded.push(candidate);
  }
  return { loaded, findings };
}

export interface PlacedCheck {
  owner: LoadedBinding;
  guardrail: string;
  check: Check;
  path: Path;
}

export function checksOf(owner: LoadedBinding): PlacedCheck[] {
  return Object.entries(owner.binding.guardrail_impl ?? {}).flatMap(([guardrail, { checks }]) =>
    checks.map((check, index) => ({ owner, guardrail, check, path: ["guardrail_impl", guardrail, "checks", index] })),
  );
}

/** A matcher's pattern. As in grep, `^` and `$` match at each line, and a leading `(?i)` or `(?s)` sets that flag. */
export function matcherRegex(pattern: string): RegExp {
  const [prefix = "", inline = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const flags = unique(`m${inline}${/\\[pPu]\{/.test(pattern) ? "u" : ""}`).join("");
  return new RegExp(pattern.slice(prefix.length), flags);
}
