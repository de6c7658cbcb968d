import { lazy } from "@x/core/collections";
import { lists, lookUp } from "../collections/index.js";
import { SECTION_OF_CONTEXT, inConfig, type ContextName, type RenderTarget } from "../project/config.js";
import { fillPathVariables } from "../project/path-variables.js";
import type { Team } from "../project/team.js";
import { entityContext, systemContext } from "../render/contexts.js";
import { createRelations } from "../render/relations.js";
import { TemplateError, createTemplateCompiler, type Template } from "../render/template.js";
import { navigationIndex } from "../reports/navigation-index.js";
import { OutputPlan, climbs, type Origin } from "./plan.js";

const ENTITY_PLACEHOLDER = /\{([a-z_]+)\.([^}]+)\}/g;

/** A render of the config or of a binding. */
export interface RenderJob {
  target: RenderTarget;
  /** The origin of one of the target's keys. */
  originOf: (key: string) => Origin;
  /** What a binding adds to the context. */
  extras?: object;
}

/** Renders for one team. */
export class Renderer {
  private readonly compile: ReturnType<typeof createTemplateCompiler>;
  private readonly relations = lazy(() => createRelations(this.team));

  constructor(
    readonly team: Team,
    readonly plan: OutputPlan,
  ) {
    this.compile = createTemplateCompiler(team);
  }

  /** A path that the config or a binding gives, which is relative to the config. */
  locate(path: string): string {
    return this.team.files.beside(this.team.config.file, path);
  }

  template(
    from: Pick<RenderTarget, "template" | "inline_template">,
    originOf: RenderJob["originOf"],
  ): Template | undefined {
    if (from.inline_template)
      return this.compile(from.inline_template, originOf("inline_template").mark ?? this.team.root);
    const { template: path = "" } = from;
    if (path.startsWith("builtin:")) {
      const message = `\`${path}\` is built into agent-contracts, and is not available here`;
      this.plan.report(originOf("template"), {
        rule: "template-invalid",
        message,
        hint: "Write it as a template file.",
      });
      return undefined;
    }
    const source = this.team.files.source(this.locate(path), originOf("template").mark);
    return this.compile(source.text, { source, offset: 0 });
  }

  /** Undefined when the template fails, which is reported. */
  text(template: Template, context: object, file: string, origin: Origin, fromBinding: boolean): string | undefined {
    const escapeHtml = this.team.config.compat ? !fromBinding : /\.x?html?$/i.test(file);
    try {
      return template.render(context, escapeHtml);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      this.plan.report(origin, {
        rule: "template-invalid",
        mark: error.mark,
        message: error.message,
        hint: error.hint,
      });
      return undefined;
    }
  }

  /** The output path for an entity, or the placeholder that it has no safe value for. */
  private outputFor(
    pattern: string,
    context: ContextName,
    entity: object,
  ): { file: string } | { unfilled: string; value?: string } {
    let problem: { unfilled: string; value?: string } | undefined;
    const path = pattern.replace(ENTITY_PLACEHOLDER, (placeholder, name: string, field: string) => {
      if (name !== "system" && !SECTION_OF_CONTEXT.has(name)) return placeholder;
      const holder = name === "system" ? this.team.catalog.dsl.system : name === context ? entity : {};
      const value = lookUp(holder as Record<string, unknown>, field);
      if (typeof value === "string" && !climbs(value)) return value;
      problem ??= { unfilled: placeholder, value: typeof value === "string" && value !== "" ? value : undefined };
      return placeholder;
    });
    return problem ?? { file: this.locate(path) };
  }

  private reportUnfilled({ unfilled, value }: { unfilled: string; value?: string }, origin: Origin): void {
    this.plan.report(
      origin,
      value === undefined
        ? { rule: "output-skipped", message: `entities with no text for \`${unfilled}\` are not rendered` }
        : {
            rule: "output-invalid",
            message: `\`${unfilled}\` is \`${value}\`, which leads out of the output's folder`,
            hint: "Rename it.",
          },
    );
  }

  async render({ target, originOf, extras }: RenderJob): Promise<void> {
    const { team, plan } = this;
    const template = this.template(target, originOf);
    if (!template) return;
    const origin = originOf("output");
    const { context: name, include, exclude = [], executable } = target;
    const pattern = extras ? fillPathVariables(target.output, team.settings.paths) : target.output;

    /** False when the template is broken, and no other entity need be tried. */
    const renderOne = (entity: object, context: () => object): boolean => {
      const output = this.outputFor(pattern, name, entity);
      if (!("file" in output)) {
        this.reportUnfilled(output, origin);
        return true;
      }
      const text = this.text(template, { ...context(), ...extras }, output.file, origin, extras !== undefined);
      if (text === undefined) return false;
      const content = target.skip_empty && text.trim() === "" ? undefined : text;
      plan.add({ file: output.file, content, executable, origin, timestamped: name === "navigation_index" });
      return true;
    };

    const section = SECTION_OF_CONTEXT.get(name);
    if (!section) {
      renderOne({}, () => (name === "system" ? systemContext(team) : navigationIndex(team)));
      return;
    }
    const passedOver: string[] = [];
    let done = 0;
    for (const [id, entity] of team.catalog[section]) {
      await team.files.step("rendering", done++, team.catalog[section].size);
      if ((include && !lists(include, id)) || lists(exclude, id)) {
        const output = this.outputFor(pattern, name, { ...entity, id });
        if ("file" in output) passedOver.push(output.file);
      } else if (!renderOne({ ...entity, id }, () => entityContext(name, section, id, this.relations()))) return;
    }
    const anyEntity = this.outputFor(pattern.replace(new RegExp(`\\{${name}\\.[^}]+\\}`, "g"), "\0"), name, {});
    if ("file" in anyEntity) plan.families.push({ parts: anyEntity.file.split("\0"), template, passedOver, origin });
  }
}

export async function planTemplates(renderer: Renderer): Promise<void> {
  const { team } = renderer;
  for (const [index, target] of (team.config.settings.renders ?? []).entries())
    await renderer.render({ target, originOf: (key) => ({ team, ...inConfig(team.config, ["renders", index, key]) }) });
}
