import type { Span } from "../engine/reading.js";
import { phrasebook as en } from "./en/phrasebook.js";
import { phrasebook as fr } from "./fr/phrasebook.js";
import type { Pattern } from "./grammar.js";
import type { Language } from "./languages.js";
import type { Cues, Phrasebook } from "./phrasebook.js";
import { terms } from "./terms.js";
import { fold } from "./words.js";

export type Cue = keyof Cues;

const EDGE = "(?:(?<![a-z\\d])|(?![a-z\\d]))";
const LOOK_BACK = 40;

/** One language's phrasebook, ready to be held against text as it was written. */
export class Speech {
  readonly #expressions = new Map<string, RegExp>();
  readonly #meanings = new Map<string, string>();
  /** The phrasebook's, as concepts. */
  readonly variants: string[][];
  readonly narrowing: ReadonlySet<string>;

  constructor(
    readonly language: Language,
    readonly book: Phrasebook,
  ) {
    for (const word of terms(book.lightWords, language)) this.#meanings.set(word, "");
    for (const group of book.synonyms) {
      const words = terms(group, language);
      for (const word of words) this.#meanings.set(word, words[0] ?? word);
    }
    this.variants = book.variants.map((set) => this.concepts(set));
    this.narrowing = new Set(this.concepts(book.narrowing));
  }

  has(cue: Cue, text: string): boolean {
    return this.find(cue, text).length > 0;
  }

  find(cue: Cue, text: string): Span[] {
    return this.findPattern(this.book.cues[cue], text);
  }

  findPattern(pattern: Pattern, text: string): Span[] {
    const found = fold(text).matchAll(this.#compiled(`${EDGE}(?:${pattern})${EDGE}`, "g"));
    return [...found].map(({ index, 0: words }) => ({ start: index, end: index + words.length }));
  }

  /** What follows the cue, if the text opens with it. */
  after(cue: Cue, text: string): string | undefined {
    const found = this.#compiled(`^[^a-z\\d]{0,8}(?:${this.book.cues[cue]})${EDGE}`).exec(fold(text));
    return found ? text.slice(found[0].length) : undefined;
  }

  opens(cue: Cue, text: string): boolean {
    return this.after(cue, text) !== undefined;
  }

  closes(cue: Cue, text: string): boolean {
    return this.#compiled(`${EDGE}(?:${this.book.cues[cue]}) ?$`).test(fold(text.slice(-LOOK_BACK)));
  }

  is(cue: Cue, text: string): boolean {
    return /^\W*$/.test(this.after(cue, text) ?? "-a");
  }

  /** The text on each side of the cue. */
  cut(cue: Cue, text: string): string[] {
    const cuts = this.find(cue, text);
    return [...cuts, { start: text.length }].map(({ start }, index) => text.slice(cuts[index - 1]?.end, start));
  }

  without(cue: Cue, text: string): string {
    return blank(text, this.find(cue, text));
  }

  /**
   * What a text is about: its terms, with synonyms made one and the emptiest words left out.
   *
   * @example concepts("You'll get your money back") // ["refund"]
   */
  concepts(text: string): string[] {
    let plain = text;
    for (const [pattern, word] of /[ -]/.test(text) ? this.book.phrases : []) {
      for (const { start, end } of this.findPattern(pattern, plain).reverse()) {
        plain = `${plain.slice(0, start)} ${word} ${plain.slice(end)}`;
      }
    }
    // "non-" may be glued to the word that it denies.
    const words = terms(plain.replace(/\bnon(?=[a-z]{4,}able)/gi, ""), this.language);
    return [...new Set(words.map((word) => this.#meanings.get(word) ?? word))].filter(Boolean);
  }

  #compiled(source: string, flags = ""): RegExp {
    let expression = this.#expressions.get(source);
    if (!expression) {
      expression = new RegExp(source, flags);
      this.#expressions.set(source, expression);
    }
    return expression;
  }
}

export const SPEECH: Record<Language, Speech> = { en: new Speech("en", en), fr: new Speech("fr", fr) };

/** The text with spaces in place of the spans, so that offsets hold. */
export function blank(text: string, spans: Span[]): string {
  return spans.reduce(
    (rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end),
    text,
  );
}
