import type { DocSentence, Passage } from "../../docs/doc.js";
import { unique } from "../../engine/words.js";
import type { Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import { type Label, listedLabel } from "./labels.js";
import { isRow, layOutRow } from "./rows.js";
import { bandsBeside, familyAt, layOutProse } from "./segments.js";
import type { Line, Skim } from "./skim.js";
import {
  isFree,
  type Layer,
  type Role,
  roleOf,
  unitConcepts,
  valuesIn,
  type Weights,
  weigh,
  wordsAround,
} from "./subject.js";

/** One thing that a doc says: a value in its clause or cell, or a clause without one. */
export interface DocStatement {
  passage: Passage;
  sentence: DocSentence;
  /** Its clause, with the values blanked. */
  words: string;
  /** Offsets are in the sentence's `text`. */
  value?: FoundValue;
  role: Role;
  /** The concepts of its own words. */
  own: string[];
  /** Its own, and those that it leans on when it is a mere row or fragment. */
  gist: string[];
  /** With those of its sentence, lead-in, headings and neighbours. */
  weights: Weights;
  labels: Label[];
  /** The one variant that the text around it is about. It can rule the statement out, and no more. */
  setting: Label[];
  /** It gives only a value and an "if", and takes the rest from the clause before. */
  isElliptic: boolean;
}

const WEIGHT = {
  leftOut: 0.9,
  lead: 0.8,
  heading: 0.8,
  sentence: 0.65,
  outerHeading: 0.6,
  caption: 0.6,
  neighbour: 0.4,
};

export function statedIn({ passage, lines }: Skim, wanted: Line[], speech: Speech): DocStatement[] {
  const { doc, headings, lead } = passage;
  if (wanted.length === 0 || speech.has("example", `${headings.at(-1) ?? ""} ${lead.at(-1)?.text ?? ""}`))
    return [];
  const around: Layer[] = [
    [lead.flatMap(({ text }) => speech.concepts(text)), WEIGHT.lead],
    [speech.concepts(headings.at(-1) ?? ""), WEIGHT.heading],
    [[doc.meta.title, ...headings].flatMap((text) => speech.concepts(text)), WEIGHT.outerHeading],
  ];
  const prose = lines.filter(({ isProse }) => isProse);
  const neighbours = prose.flatMap(({ concepts }) => concepts);
  // Prose beside a table describes it, unless it gives a value of its own.
  const caption = prose.flatMap(({ values, concepts }) => (values.length > 0 ? [] : concepts));
  const inherited = lead.flatMap(({ text }, depth) => {
    const isScope = speech.opens("scopeOpener", text) && !speech.has("verb", text);
    return (isScope && listedLabel(text, "", familyAt(passage, depth), speech)) || [];
  });

  return wanted
    .filter(({ sentence }) => statesARule(sentence.text, speech))
    .flatMap(({ sentence, values: written }) => {
      const { text } = sentence;
      const { values, places, shared } = (isRow(text) ? layOutRow : layOutProse)(
        text,
        written,
        passage,
        speech,
      );
      const context: Layer[] = [
        [speech.concepts(shared), WEIGHT.sentence],
        isRow(text) ? [caption, WEIGHT.caption] : [neighbours, WEIGHT.neighbour],
        ...around,
      ];
      return places.flatMap((place) => {
        const words = wordsAround(text, values, place);
        const named = `${place.name}. ${words}`;
        const [rule = "", terms] = speech.cut("if", words);
        const isElliptic = terms !== undefined && speech.concepts(rule).length === 0;
        const borrowed: Layer = [isElliptic ? speech.concepts(shared) : [], WEIGHT.leftOut];
        const found = valuesIn(place, values);
        return (found.length > 0 ? found : [undefined]).map((value): DocStatement => {
          const own = unique([...speech.concepts(named), ...(value ? impliedBy(value, speech) : [])]);
          const bands = value ? bandsBeside(value, place, text, values, speech) : [];
          return {
            passage,
            sentence,
            words,
            value,
            role: value ? roleOf(value, text, speech, named) : "plain",
            own,
            gist: unique([...own, ...speech.concepts(place.leansOn)]),
            weights: weigh([own, 1], borrowed, ...context),
            labels: [...place.labels, ...bands, ...inherited],
            setting: [],
            isElliptic,
          };
        });
      });
    });
}

/** A question, a worked example or an order to staff does not. */
function statesARule(text: string, speech: Speech): boolean {
  const [example] = speech.find("example", text);
  const opensWithExample = example !== undefined && text.slice(0, example.start).split(" ").length <= 2;
  return !text.endsWith("?") && !opensWithExample && !speech.opens("staffOrder", text);
}

/** "Free" speaks of a price without the word. */
function impliedBy({ answer }: FoundValue, speech: Speech): string[] {
  return isFree(answer) ? speech.concepts(speech.book.price) : unitConcepts(answer, speech);
}
