import type { DocSentence, Passage } from "../../docs/doc.js";
import { unique } from "../../engine/words.js";
import { detectLanguage, isForeign, type Language } from "../../language/languages.js";
import type { Speech } from "../../language/speech.js";
import { type FoundValue, findValues } from "../../language/values.js";
import { isRow } from "./rows.js";
import { isNamedItem } from "./segments.js";
import { unitConcepts, wordsAround } from "./subject.js";

/** A passage at a glance: enough to tell which of its sentences are worth taking apart. */
export interface Skim {
  passage: Passage;
  /** Of its sentences, lead-ins, headings and title. */
  concepts: ReadonlySet<string>;
  /** Of its lead-ins, headings and title alone. */
  above: string[];
  /** None when it is in another language. */
  lines: Line[];
}

export interface Line {
  sentence: DocSentence;
  /** Of its words and the things that it counts, but not of its values. */
  concepts: string[];
  values: FoundValue[];
  /** Neither a table's row nor a named item of a list. */
  isProse: boolean;
}

/** Bounded, since a large library's passages would not all fit in memory this way. */
const REMEMBERED = 3000;
const RECENT: Record<Language, Map<Passage, Skim>> = { en: new Map(), fr: new Map() };

export function skim(passage: Passage, speech: Speech): Skim {
  const recent = RECENT[speech.language];
  const skimmed = recent.get(passage) ?? skimAfresh(passage, speech);
  if (recent.size >= REMEMBERED) recent.clear();
  recent.set(passage, skimmed);
  return skimmed;
}

function skimAfresh(passage: Passage, speech: Speech): Skim {
  const { doc, headings, lead, sentences } = passage;
  const body = sentences.map(({ text }) => text).join(" ");
  const language = detectLanguage(body) ?? (isForeign(body) ? undefined : speech.language);
  if (language !== speech.language) return { passage, concepts: new Set(), above: [], lines: [] };
  const lines = sentences.map((sentence) => {
    const { text } = sentence;
    const values = findValues(text, language);
    return {
      sentence,
      concepts: unique([
        ...speech.concepts(wordsAround(text, values)),
        ...values.flatMap(({ answer }) => unitConcepts(answer, speech)),
      ]),
      values,
      isProse: !isRow(text) && !isNamedItem(text),
    };
  });
  const above = [doc.meta.title, ...headings, ...lead.map(({ text }) => text)].flatMap((text) =>
    speech.concepts(text),
  );
  return {
    passage,
    concepts: new Set([...above, ...lines.flatMap(({ concepts }) => concepts)]),
    above,
    lines,
  };
}

/** The lines that give a value, or that could answer a yes or no about these concepts. */
export function linesBearingOn(concepts: ReadonlySet<string>, skimmed: Skim, speech: Speech): Line[] {
  if (![...concepts].some((concept) => skimmed.concepts.has(concept))) return [];
  const isUnderSubject = skimmed.above.some((concept) => concepts.has(concept));
  return skimmed.lines.filter((line) => {
    if (!line.isProse) return true;
    const shared = line.concepts.filter((concept) => concepts.has(concept)).length;
    if (line.values.length > 0) return shared > 0 || isUnderSubject;
    // A short item of a list has the rest of its subject above it.
    const isItem = isUnderSubject && line.concepts.length <= 2;
    return shared > 1 || (shared === 1 && (isItem || speech.has("onlyIf", line.sentence.text)));
  });
}
