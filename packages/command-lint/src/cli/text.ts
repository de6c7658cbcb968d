import { summarize, terminalText } from "@x/core/report";
import { countOf } from "@x/core/text";
import type { BrokenLink, CommandGraph, Explanation, GraphEdge, LintResult } from "../model/public-types.js";

/** What was checked and what was found, so that a clean run shows that it looked at something. */
export function lintSummaryText({ diagnostics, summary }: LintResult): string {
  const { preset, commands, agents, skills, settings, instructions, contract, fixable, fixed } = summary;
  const checked = [
    countOf(commands, "command"),
    countOf(agents, "agent"),
    countOf(skills, "skill"),
    countOf(settings, "settings file"),
    countOf(instructions, "instruction file"),
  ].filter((count) => !count.startsWith("0"));
  if (contract) checked.push(`${countOf(contract.workflows, "workflow")} (${contract.reachableWorkflows} reachable)`);
  const lines = [
    `Checked ${checked.join(", ") || "no file"} with the ${preset} preset.`,
    ...(fixed > 0 ? [`Fixed ${countOf(fixed, "finding")}.`] : []),
    summarize(diagnostics) + (fixable > 0 ? `; --fix mends ${fixable}` : ""),
  ];
  return `${lines.join("\n")}\n`;
}

function brokenLines(broken: readonly BrokenLink[]): string[] {
  return broken.length > 0
    ? ["Broken:", ...broken.map(({ from, line, message }) => `  ${from}:${line} ${message}`)]
    : [];
}

export function graphText({ entries, nodes, edges, broken }: CommandGraph): string {
  const row = (cells: (string | number)[], label: string): string =>
    `${cells.map((cell) => String(cell).padStart(9)).join(" ")}  ${label}`;
  const includes = new Map<string, string[]>();
  for (const { from, to, load } of edges)
    includes.set(from, [...(includes.get(from) ?? []), `${load === "eager" ? "includes" : "mentions"} ${to}`]);
  const unreachable = nodes.filter(({ reachable, file }) => !reachable && file.endsWith(".md"));
  const settings = nodes.filter(({ kind, file }) => (kind === "settings" || kind === "manifest") && includes.has(file));
  const lines = [
    "Estimated tokens, at 4 characters each: the file alone, with its @ includes, and with all that it can reach.",
    "",
    row(["own", "eager", "reachable"], "file"),
    ...entries.flatMap(({ file, estimatedTokens: { own, eager, reachable } }) => [
      row([own, eager, reachable], file),
      ...(includes.get(file) ?? []).map((line) => row(["", "", ""], `  ${line}`)),
    ]),
    ...settings.flatMap(({ file }) =>
      [file, ...(includes.get(file) ?? []).map((line) => `  ${line}`)].map((line) => row(["", "", ""], line)),
    ),
    ...(unreachable.length > 0 ? ["", "Reached by nothing:", ...unreachable.map(({ file }) => `  ${file}`)] : []),
    ...(broken.length > 0 ? ["", ...brokenLines(broken)] : []),
  ];
  return terminalText(`${lines.join("\n")}\n`);
}

export function explanationText({ file, kind, reachable, chain, mentions, broken }: Explanation): string {
  const step = ({ from, line, load, to }: GraphEdge): string =>
    `  ${from}:${line} ${load === "eager" ? "includes" : "mentions"} ${to}`;
  const section = (title: string, edges: GraphEdge[]): string[] =>
    edges.length > 0 ? [title, ...edges.map(step)] : [];
  const others = mentions.filter(({ from }) => from !== chain.at(-1)?.from);
  const lines = !reachable
    ? [
        `${file} is not reached from any command, agent or skill.`,
        ...section("Only unreachable files name it:", others),
      ]
    : chain.length > 0
      ? [...section(`${file} is reached by:`, chain), ...section("It is also named here:", others)]
      : [`${file} is a starting point (${kind}).`, ...section("It is also named here:", others)];
  return terminalText(`${[...lines, ...brokenLines(broken)].join("\n")}\n`);
}
