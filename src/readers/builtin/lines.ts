import type { DocSentence, Passage } from "../../docs/doc.js";
import { detectLanguage, isForeign, type Language } from "../../language/languages.js";
import type { Speech } from "../../language/speech.js";
import { type Rule, rulesIn } from "./rules.js";
import { type Standing, type StatementStatus, standingOf, statusOf } from "./status.js";
import { type Scanned, scan } from "./values.js";
import { wordsIn } from "./wording.js";

/** Bounded, since a large library's passages would not all fit in memory this way. */
const REMEMBERED = 3000;
const RECENT: Record<Language, Map<Passage, Line[]>> = { en: new Map(), fr: new Map() };

/** A sentence or row of a doc. Few are ever close to a reply, so each is taken apart only when asked. */
export class Line {
  readonly words: ReadonlySet<string>;
  #scanned?: Scanned;
  #rules?: Rule[];
  #status?: StatementStatus;

  constructor(
    readonly passage: Passage,
    readonly sentence: DocSentence,
    /** The words of its doc's title, its headings and its lead-ins. */
    readonly above: ReadonlySet<string>,
    readonly speech: Speech,
  ) {
    this.words = new Set(wordsIn(sentence.text, speech));
  }

  get scanned(): Scanned {
    this.#scanned ??= scan(this.sentence.text, this.speech);
    return this.#scanned;
  }

  get rules(): Rule[] {
    this.#rules ??= rulesIn(this);
    return this.#rules;
  }

  get status(): StatementStatus {
    this.#status ??= statusOf(this.passage, this.sentence, this.speech);
    return this.#status;
  }

  get standing(): Standing {
    return standingOf(this.passage, this.status);
  }

  mentions(word: string): boolean {
    return this.words.has(word) || this.above.has(word);
  }
}

/** None when the passage is in another language. */
export function linesOf(passage: Passage, speech: Speech): Line[] {
  const recent = RECENT[speech.language];
  const lines = recent.get(passage) ?? freshLines(passage, speech);
  if (recent.size >= REMEMBERED) recent.clear();
  recent.set(passage, lines);
  return lines;
}

function freshLines(passage: Passage, speech: Speech): Line[] {
  const { doc, headings, lead, sentences } = passage;
  const body = sentences.map(({ text }) => text).join(" ");
  const language = detectLanguage(body) ?? (isForeign(body) ? undefined : speech.language);
  if (language !== speech.language) return [];
  const above = [doc.meta.title, ...headings, ...lead.map(({ text }) => text)];
  const words = new Set(above.flatMap((text) => wordsIn(text, speech)));
  return sentences.map((sentence) => new Line(passage, sentence, words, speech));
}
