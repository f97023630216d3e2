import type { Passage } from "../../docs/doc.js";
import { detectLanguage, isForeign, type Language } from "../../language/languages.js";
import type { Speech } from "../../language/speech.js";
import { Line } from "./rules.js";
import { wordsIn } from "./wording.js";

/** Bounded, since a large library's passages would not all fit in memory this way. */
const REMEMBERED = 3000;
const RECENT: Record<Language, Map<Passage, Line[]>> = { en: new Map(), fr: new Map() };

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
