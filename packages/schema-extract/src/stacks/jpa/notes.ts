import {
  dottedName,
  findArgument,
  simpleName,
  type Annotation,
  type Argument,
  type Evaluator,
  type Expression,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import { flagOf, placeOf } from "../../source/values.js";
import type { Mapping, Name } from "../../models/mapping.js";

export interface Reading {
  evaluator: Evaluator;
  mapping: Mapping;
}

/** A Java annotation, with its arguments read on request. */
export class Note {
  readonly place: Place;

  constructor(
    private readonly reading: Reading,
    private readonly node: { args: Argument[]; line: number },
    readonly owner: TypeDeclaration,
  ) {
    this.place = placeOf(owner, node.line);
  }

  private argument(key: string): Expression | undefined {
    return key === "value" ? findArgument(this.node, key, 0) : findArgument(this.node, key);
  }

  private items(key: string): Expression[] {
    const value = this.argument(key);
    return value?.kind === "array" ? value.items : value ? [value] : [];
  }

  text(key: string): string | undefined {
    return this.reading.evaluator.string(this.argument(key), this.owner) || undefined;
  }

  texts(key: string): string[] {
    return this.items(key).flatMap((item) => this.reading.evaluator.string(item, this.owner) ?? []);
  }

  /** The name that it gives, or else the default. One that is not a constant makes the default a guess. */
  name(fallback: Name, key: string = "name"): Name {
    const given = this.argument(key);
    const text = this.reading.evaluator.string(given, this.owner);
    if (given && text === undefined)
      return this.reading.mapping.guess(fallback.text, "it is a constant from outside the project", this.place);
    return text ? { text } : fallback;
  }

  flag(key: string): boolean | undefined {
    const value = this.argument(key);
    return value && flagOf(this.reading.evaluator.evaluate(value, this.owner));
  }

  /** An enum constant's own name. */
  word(key: string): string | undefined {
    const value = this.argument(key);
    return value && simpleName(dottedName(value) ?? "");
  }

  type(key: string): TypeRef | undefined {
    const value = this.argument(key);
    return value?.kind === "type" ? value.type : undefined;
  }

  /** The annotations nested in an argument. */
  notes(key: string): Note[] {
    return this.items(key).flatMap((item) => (item.kind === "call" ? [new Note(this.reading, item, this.owner)] : []));
  }
}

/** The annotations on a class or member. */
export class Notes {
  constructor(
    private readonly reading: Reading,
    private readonly annotations: readonly Annotation[],
    private readonly owner: TypeDeclaration,
  ) {}

  has(...names: string[]): boolean {
    return this.annotations.some(({ name }) => names.includes(simpleName(name)));
  }

  /** Each use of a repeatable annotation, whether or not it is in its container. */
  all(name: string): Note[] {
    return this.annotations.flatMap((annotation) => {
      const note = new Note(this.reading, annotation, this.owner);
      // Hibernate has a `Table` of its own, which names no table.
      if (annotation.name === "org.hibernate.annotations.Table") return [];
      return simpleName(annotation.name) === name
        ? [note]
        : simpleName(annotation.name) === `${name}s`
          ? note.notes("value")
          : [];
    });
  }

  get(name: string): Note | undefined {
    return this.all(name)[0];
  }
}
