import { memoize } from "@x/core/collections";
import Handlebars from "handlebars";
import { didYouMean, reasonOf } from "../findings/index.js";
import type { Team } from "../project/team.js";
import type { Mark } from "../yaml/node.js";
import { createHelpers } from "./helpers.js";

export interface Template {
  /** Throws `TemplateError`. */
  render(context: object, escapeHtml: boolean): string;
  /** The lines of text that every output of it has, in order. */
  fixedText(): string[];
}

export class TemplateError extends Error {
  constructor(
    message: string,
    readonly mark: Mark,
    readonly hint: string,
  ) {
    super(message);
  }
}

/** Moves from where a template starts to a line of it. An inline template's lines share the first one's indent. */
function markWithin({ source, offset }: Mark, line: number, column: number): Mark {
  const indent = offset - (source.text.lastIndexOf("\n", offset - 1) + 1);
  let start = offset;
  for (let passed = 1; passed < line; passed++) {
    const end = source.text.indexOf("\n", start);
    if (end === -1) return { source, offset };
    start = end + 1;
  }
  return { source, offset: Math.min(start + (line > 1 ? Math.max(indent, 0) : 0) + column, source.text.length) };
}

function explain(error: unknown, start: Mark, helpers: string[]): TemplateError {
  const [first = "", ...rest] = reasonOf(error).split("\n");
  const [, line = "1", column = "0"] = / - (\d+):(\d+)$/.exec(first) ?? /error on line (\d+)/i.exec(first) ?? [];
  const mark = markWithin(start, Number(line), Number(column));
  const helper = /unknown helper (.+) - \d/.exec(first)?.[1];
  if (helper !== undefined)
    return new TemplateError(
      `there is no helper \`${helper}\``,
      mark,
      didYouMean(helper, helpers) ?? "Use a built-in helper.",
    );
  if (rest.length === 0) {
    const hint = first.includes("partial")
      ? "Only inline partials exist."
      : "Check the template's blocks and their arguments.";
    return new TemplateError(`the template cannot be rendered: ${first.replace(/ - \d+:\d+$/, "")}`, mark, hint);
  }
  const reason = rest.at(-1)?.endsWith("got 'EOF'") ? "it ends inside a block" : "a tag is malformed";
  return new TemplateError(
    `the template is not valid Handlebars: ${reason}`,
    mark,
    "Check that each `{{` and each `{{#block}}` is closed.",
  );
}

function textOf(program: hbs.AST.Program): string[] {
  return program.body
    .flatMap((statement) =>
      statement.type === "ContentStatement" ? (statement as hbs.AST.ContentStatement).value.split("\n") : [],
    )
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Each team gets a Handlebars of its own, so that concurrent runs share no helpers. */
export function createTemplateCompiler(team: Team): (text: string, start: Mark) => Template {
  const handlebars = Handlebars.create();
  for (const [name, helper] of Object.entries(createHelpers(team))) {
    handlebars.registerHelper(name, (...args: unknown[]) => {
      const { hash, data } = args.pop() as { hash: Record<string, unknown>; data: { root: Record<string, unknown> } };
      const result = helper(args, { hash, root: data.root });
      return name === "json" ? new handlebars.SafeString(String(result)) : result;
    });
  }
  const names = Object.keys(handlebars.helpers);
  const knownHelpers = Object.fromEntries(names.map((name) => [name, true]));

  return (text, start) => {
    const compiled = memoize((escapeHtml: boolean) =>
      handlebars.compile(text, { noEscape: !escapeHtml, knownHelpers, knownHelpersOnly: true }),
    );
    return {
      render(context, escapeHtml) {
        try {
          // Left unset, these log a warning when a template names something like `constructor`.
          return compiled(escapeHtml)(context, {
            allowProtoPropertiesByDefault: false,
            allowProtoMethodsByDefault: false,
          });
        } catch (error) {
          throw explain(error, start, names);
        }
      },
      fixedText: () => textOf(handlebars.parse(text)),
    };
  };
}
