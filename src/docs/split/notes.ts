import type { DocNote, DocSentence, Passage } from "../doc.js";
import { isWarning, labelKind } from "../markup/marks.js";
import type { Paragraph } from "./outline.js";

/** In characters: of one note, and of all those of a passage. */
const MAX_NOTE = 500;
const MAX_NOTES = 1000;
const MAX_PER_SECTION = 12;
/** How many paragraphs may stand above a note that is still at the head. */
const HEAD = { page: 4, section: 1 };

const PLAN = String.raw`(?:plans?|tiers?|editions?|subscriptions?|roles?|admins?|administrators?|owners?|forfaits?|offres?|abonnements?|formules?)\b`;
const LIMIT = new RegExp(
  String.raw`\b(?:(?:available|included|offered) (?:only |exclusively )?(?:on|to|for|in|with)|only|requires?|limited to|exclusive to|must (?:be|have)|need to be|réservée?s? aux?|disponibles?|uniquement)\b[^.]{0,60}\b${PLAN}|\b${PLAN}(?: only\b| feature\b|: )|\b(?:only (?:available|offered) (?:on|to|for)|(?:available|offered) (?:only (?:on|to|for)|(?:on|to|for) [^.]{1,40} only))\b|^who can (?:use|access|do)\b[^:?]{0,30}[:?]`,
  "i",
);

export function isPlanLimit(text: string): boolean {
  return LIMIT.test(text);
}

interface Note {
  sentences: DocNote[];
  /** Where there is not room for all, the lowest go first: limits, then warnings, then the rest. */
  rank: number;
}

/** Gathers a doc's notes, and says which govern a passage. */
export class Notes {
  readonly #bySection = new Map<string, Note[]>();
  readonly #footnotes = new Map<string, DocNote[]>();
  readonly #paragraphs = new Map<string, number>();
  #last: { callout: unknown; note: Note } | undefined;

  /** `top` is how many headings the whole page stands under: one, if it has a single title. */
  constructor(
    private readonly text: string,
    private readonly top: number,
  ) {}

  add(paragraph: Paragraph): void {
    const { headings, sentences, lead, callout, listed } = paragraph;
    const [first] = sentences;
    if (!first) return;
    const asNotes = (some: DocSentence[]): DocNote[] => some.map((sentence) => ({ ...sentence, headings }));
    const footnote = /\[\^([\w-]+)\]:\s*$/.exec(
      this.text.slice(Math.max(0, first.start - 30), first.start),
    )?.[1];
    if (footnote) this.#footnotes.set(footnote, within(MAX_NOTE, asNotes(sentences)));

    const last = this.#last;
    const goesOn = callout
      ? last?.callout === callout
      : listed && last?.note.sentences.at(-1)?.start === lead[0]?.start;
    if (last && goesOn) {
      last.note.sentences = within(
        MAX_NOTE,
        [...last.note.sentences, ...asNotes(sentences)],
        last.note.sentences.length,
      );
      if (callout) return;
    }
    const section = this.#keyOf(headings);
    const above = this.#paragraphs.get(section) ?? 0;
    if (!listed && !callout) this.#paragraphs.set(section, above + 1);
    const kind = callout?.kind ?? (listed ? undefined : labelKind(first.text));
    const atHead = above <= (section ? HEAD.section : HEAD.page);
    const limits = atHead && (callout || !listed) ? sentences.filter(({ text }) => isPlanLimit(text)) : [];
    const isNote = isWarning(kind) || (atHead && kind === "Note");
    if (!isNote && limits.length === 0) return;
    const note = {
      sentences: within(MAX_NOTE, asNotes(kind ? sentences : limits)),
      rank: limits.length > 0 ? 0 : isWarning(kind) ? 1 : 2,
    };
    const notes = this.#bySection.get(section) ?? [];
    if (notes.filter(({ rank }) => rank === note.rank).length < MAX_PER_SECTION)
      this.#bySection.set(section, [...notes, note]);
    this.#last = { callout, note };
  }

  over({ headings, sentences, lead }: Passage): DocNote[] {
    if (this.#bySection.size + this.#footnotes.size === 0) return [];
    const sections = new Set(["", ...headings.map((_, depth) => this.#keyOf(headings.slice(0, depth + 1)))]);
    const governing = [...sections].reverse().flatMap((section) => this.#bySection.get(section) ?? []);
    const marks = sentences.flatMap(({ start, end }) => [
      ...this.text.slice(start, end + 24).matchAll(/\[\^([\w-]+)\](?!:)/g),
    ]);
    const own = new Set([...lead, ...sentences].map(({ start }) => start));
    const notes = new Set<DocNote>();
    let room = MAX_NOTES;
    for (const note of [
      ...marks.map(([, name = ""]) => this.#footnotes.get(name) ?? []),
      ...governing.sort((a, b) => a.rank - b.rank).map((one) => one.sentences),
    ]) {
      const others = note.filter((sentence) => !own.has(sentence.start) && !notes.has(sentence));
      if (lengthOf(others) > room) continue;
      room -= lengthOf(others);
      for (const sentence of others) notes.add(sentence);
    }
    return [...notes].sort((a, b) => a.start - b.start);
  }

  #keyOf(headings: string[]): string {
    return headings.slice(this.top).join("\n");
  }
}

export function lengthOf(sentences: DocSentence[]): number {
  return sentences.reduce((sum, sentence) => sum + sentence.text.length, 0);
}

/** The first sentences that fit, and never fewer than `least`. */
function within(size: number, sentences: DocNote[], least = 1): DocNote[] {
  let length = 0;
  return sentences.filter(({ text }, index) => {
    length += text.length;
    return index < least || length <= size;
  });
}
