import type { Speech } from "../../language/speech.js";
import { axisIn, type Label, typeOf, variantFamily, variantsOf, WORD } from "./labels.js";

/** What the passages as a whole teach about words that narrow a rule. */
export interface Glossary {
  /** Names that tables and lists use for variants, by concept. */
  names: ReadonlyMap<string, Label>;
  /** Every concept beside a value in the passages, and in the case. */
  concepts: ReadonlySet<string>;
  /** Whether a name stands everywhere, as the company's does. */
  isCommon(concept: string): boolean;
}

interface Word {
  text: string;
  concept: string;
  before: string;
  /** The word that it would qualify, on whichever side the language puts that. */
  noun: string;
  /** Its capital is its own, and not that of a sentence's start or a heading. */
  isName: boolean;
}

type Kind = Pick<Label, "fact" | "family" | "stated" | "unusual">;

const NEARBY = 24;

/** Words inside a clause that narrow it: "the Plus plan", "in Canada", "express". */
export function impliedLabels(text: string, glossary: Glossary, speech: Speech, isHeading = false): Label[] {
  const labels = new Map<string, Label>();
  for (const { 0: written, index } of text.matchAll(WORD)) {
    const [concept] = speech.concepts(written);
    const isCapital = /^\p{Lu}/u.test(written);
    if (!concept || !(isCapital || speech.narrowing.has(concept) || variantsOf(concept, speech).length > 0))
      continue;
    const before = text.slice(Math.max(0, index - NEARBY), index);
    const beside = speech.grammar.nounComesLast
      ? /^[ -](\p{L}+)/u.exec(text.slice(index + written.length))
      : /(\p{L}+) $/u.exec(before);
    const word = {
      text: written,
      concept,
      before,
      noun: beside?.[1] ?? "",
      isName: !isHeading && /[\p{L},] $/u.test(before),
    };
    const kind = (isCapital && asName(word, glossary, speech)) || asVariant(word, glossary, speech);
    if (!kind) continue;
    // "The Plus and Max plans" is one label, met by either.
    const kin = labels.get(kind.family);
    const needs = kin ? `${kin.needs} / ${written}` : written;
    labels.set(kind.family, { ...kind, needs, options: [...(kin?.options ?? []), [concept]] });
  }
  return [...labels.values()];
}

function asName(
  { text, concept, before, noun, isName }: Word,
  glossary: Glossary,
  speech: Speech,
): Kind | undefined {
  const known = glossary.names.get(concept);
  if (known) return { fact: known.fact, family: known.family, stated: known.stated };
  const axis = isName ? axisIn(noun, speech) : undefined;
  const narrows = axis || (isName && speech.is("holders", noun)) || speech.closes("place", before);
  if (!narrows || speech.is("axis", text) || speech.is("calendar", text) || glossary.isCommon(concept))
    return undefined;
  return axis
    ? { fact: axis, family: axis, stated: true }
    : { fact: "case", family: `name ${concept}`, stated: false };
}

function asVariant({ concept, noun }: Word, glossary: Glossary, speech: Speech): Kind | undefined {
  const hasRival = variantsOf(concept, speech).some(
    (other) => other !== concept && glossary.concepts.has(other),
  );
  if (!hasRival && !speech.narrowing.has(concept)) return undefined;
  // In "the sale price", the word names a sum and no kind of goods.
  const qualifies = speech
    .concepts(noun)
    .some((one) => hasRival || !speech.concepts(speech.book.price).includes(one));
  if (!hasRival && !qualifies) return undefined;
  return {
    fact: qualifies ? typeOf(noun, speech) : "case",
    family: variantFamily(concept, speech) ?? `only ${concept}`,
    stated: hasRival && qualifies,
    unusual: !hasRival && speech.unusual.has(concept),
  };
}
