import type { Passage } from "../../docs/doc.js";
import type { Span } from "../../engine/reading.js";
import { splitClauses } from "../../language/clauses.js";
import type { Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import { bandLabel, type Label, listedLabel, statedLabel } from "./labels.js";
import { isFree, isOf, isThreshold, valuesIn, wordsAround } from "./subject.js";

/** A clause or cell of a doc's sentence. */
export interface Segment extends Span {
  /** Words elsewhere in the sentence that are as much its own: a cell's header, an item's name. */
  name: string;
  /** Words that it leaves out because they have just been said. */
  leansOn: string;
  labels: Label[];
}

/** A doc's sentence taken apart. */
export interface Layout {
  values: FoundValue[];
  places: Segment[];
  /** The words that every place shares. */
  shared: string;
}

const ITEM_NAME = /^([^:|]{1,60}?)(?: ?:| [-–—]) /;

export function isNamedItem(text: string): boolean {
  return ITEM_NAME.test(text);
}

/** Tells apart the lists and tables of a doc: items at one depth of one section are alternatives. */
export function familyAt({ doc, headings, lead }: Passage, depth = lead.length): string {
  return [doc.path, ...headings, lead[depth - 1]?.start].join("\n");
}

export function headingOf({ doc, headings }: Passage): string {
  return headings.at(-1) ?? doc.meta.title;
}

export function layOutProse(text: string, values: FoundValue[], passage: Passage, speech: Speech): Layout {
  const clauses = splitClauses(
    text,
    values.map(({ span }) => span),
    speech,
  );
  const words = clauses.map((clause) => wordsAround(text, values, clause));
  const prefix = ITEM_NAME.exec(text)?.[1] ?? "";
  const [band] = valuesIn({ start: 0, end: prefix.length }, values);
  const name = band || speech.has("verb", prefix) ? "" : prefix;
  const axis = passage.lead.at(-1)?.text ?? headingOf(passage);
  const label =
    statedLabel(text, speech) ?? (name ? listedLabel(name, axis, familyAt(passage), speech) : undefined);

  const places = clauses.map((clause, index): Segment => {
    const own = words[index] ?? "";
    const before = words[index - 1];
    const isFragment = own.trim().split(/\s+/).length <= 2;
    const leansOn =
      before !== undefined && !speech.has("verb", own) ? before : isFragment ? headingOf(passage) : "";
    const opening = clauses[index - 1];
    // "If you cancel within 2 days," and "Over 5 kg:" give the terms of the clause after them.
    const setsTerms = opening && ((band && index === 1) || speech.opens("leadIn", text.slice(opening.start)));
    const bands = setsTerms
      ? valuesIn(opening, values).filter(
          ({ span }) =>
            !speech.has("verb", text.slice(span.end, opening.end)) &&
            !text.slice(opening.start, span.start).includes(", "),
        )
      : [];
    return {
      ...clause,
      name,
      leansOn,
      labels: [label, ...bands.map(({ answer }) => bandLabel(answer))].filter((one) => one !== undefined),
    };
  });
  labelBranches(text, places, words, speech);
  return { values, places, shared: wordsAround(text, values) };
}

/** "At once if it is a voucher, otherwise in 5 days" is two variants of one rule. */
function labelBranches(text: string, places: Segment[], words: string[], speech: Speech): void {
  const turn = words.findIndex((clause) => speech.opens("otherwise", clause));
  const [first, second] = [places[turn - 1], places[turn]];
  const [rule = "", terms] = speech.cut("condition", words[turn - 1] ?? "");
  const label = terms && listedLabel(terms.replace(/\W+$/, ""), "", text, speech);
  if (!first || !second || !label) return;
  first.labels.push({ ...label, turnsOn: speech.concepts(text) });
  second.labels.push({ ...label, needs: `not ${label.needs}`, options: [], rest: true });
  second.name += ` ${rule}`;
}

/** The amounts in its own clause that a value hangs on: "free over $50", "$5 if under 2 kg". */
export function bandsBeside(
  value: FoundValue,
  place: Segment,
  text: string,
  values: FoundValue[],
  speech: Speech,
): Label[] {
  const isTerm = ({ answer, span }: FoundValue): boolean => {
    if (isThreshold(answer) && !isOf(answer, "duration")) return true;
    return (
      span.start > value.span.start &&
      (isFree(value.answer) || speech.has("condition", text.slice(place.start, span.start)))
    );
  };
  return valuesIn(place, values)
    .filter((other) => other !== value && isTerm(other))
    .flatMap(({ answer }) => bandLabel(answer) ?? []);
}
