import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Facts, Span } from "../../engine/reading.js";
import { overlaps, unique } from "../../engine/words.js";
import { detectLanguage } from "../../language/languages.js";
import { namesIn } from "../../language/names.js";
import { splitSentences } from "../../language/sentences.js";
import { SPEECH, type Speech } from "../../language/speech.js";
import { findValues } from "../../language/values.js";

/** The texts of one check, masked. */
export interface MaskedCase {
  reply: string;
  customer: string;
  facts: Facts;
}

/** Something in a text that belongs to one customer. Only a figure may turn out to hold for everyone. */
export interface Detail extends Span {
  kind: "private" | "name" | "reference" | "figure";
  text: string;
}

/** Stands where a detail was taken out. */
export const BLANK = "[…]";
export const NO_CASE: MaskedCase = { reply: "", customer: "", facts: {} };

const PLACEHOLDER = /\[[a-z]+ \d+\]/g;
const WORD = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu;
const NAMING_FACT = /name|nom\b|customer|client|requester|contact|company|organi[sz]ation/i;
/** A fact such as `customer type: Business` names nobody. */
const CLASSING_FACT = /type|tier|plan|status|segment|since|country|region|product|item/i;

interface Particulars {
  names: Set<string>;
  /** The words of the customer's message and the facts, in lower case. */
  given: Set<string>;
  figures: Answer[];
}

/** A long reply may have a gap in every sentence, and is taken apart once for all of them. */
const PARTICULARS = new WeakMap<MaskedCase, Particulars>();

/** In the order of the text, and never overlapping. */
export function detailsIn(text: string, known: MaskedCase): Detail[] {
  const { names, given, figures } = particularsOf(known);
  const values = findValues(text);
  const found = (kind: Detail["kind"], pattern: RegExp): Detail[] =>
    [...text.matchAll(pattern)].map(({ 0: words, index }) => ({
      kind,
      text: words,
      start: index,
      end: index + words.length,
    }));
  const isReference = (word: Detail): boolean =>
    !values.some(({ span }) => overlaps(span, word)) &&
    (/\d{5}/.test(word.text) || (/\d{3}/.test(word.text) && given.has(word.text.toLowerCase())));

  const all = [
    ...found("private", PLACEHOLDER),
    ...found("reference", /#[\p{L}-]{0,8}\d{3}[\p{L}\p{N}-]*/gu),
    ...found("reference", WORD).filter(isReference),
    ...found("name", WORD).filter((word) => names.has(word.text)),
    ...values
      .filter(({ answer }) => figures.some((figure) => compare(answer, figure) === "same"))
      .map(({ span }): Detail => ({ kind: "figure", ...span, text: text.slice(span.start, span.end) })),
  ];
  return all
    .filter((one, at) => !all.slice(0, at).some((other) => overlaps(one, other)))
    .sort((a, b) => a.start - b.start);
}

/** A reply's words as a sentence by itself, with no greeting, and a blank for each of the customer's details. */
export function withoutDetails(words: string, known: MaskedCase): string {
  const speech = speechOf(words);
  const blanked = detailsIn(words, known).reduceRight(
    (text, { start, end }) => text.slice(0, start) + BLANK + text.slice(end),
    words,
  );
  // What is set off by commas and holds only a name or a pleasantry can simply go.
  const isAside = (piece: string): boolean => {
    const rest = speech.past("greeting", speech.past("filler", piece.replaceAll(BLANK, "")));
    return !/[\p{L}\p{N}]/u.test(rest);
  };
  const kept = blanked.split(/(?<=,) /).filter((piece) => !isAside(piece));
  const sentence = speech
    .past("filler", kept.join(" ").replace(/^(?:\d{1,2}[.)]|[-*•]) /, ""))
    .replace(/\s+/g, " ")
    .replace(/^[ ,;:]+|[ ,;:.!]+$/g, "");
  return `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`;
}

/** Whether it tells of something that was done for one customer, which is no rule. */
export function reportsAction(sentence: string): boolean {
  const speech = speechOf(sentence);
  return speech.opens("done", speech.past("filler", sentence));
}

function particularsOf(known: MaskedCase): Particulars {
  const particulars = PARTICULARS.get(known) ?? {
    names: new Set(namesOf(known)),
    given: new Set([known.customer, ...Object.values(known.facts)].join(" ").toLowerCase().match(WORD)),
    figures: figuresOf(known),
  };
  PARTICULARS.set(known, particulars);
  return particulars;
}

function speechOf(text: string): Speech {
  return SPEECH[detectLanguage(text) ?? "en"];
}

function namesOf({ reply, customer, facts }: MaskedCase): string[] {
  const named = Object.entries(facts).filter(([name]) => NAMING_FACT.test(name) && !CLASSING_FACT.test(name));
  return unique([
    ...[reply, customer].flatMap(namesIn),
    ...named.flatMap(([, value]) => value.match(WORD)?.filter((word) => /^\p{Lu}./u.test(word)) ?? []),
  ]);
}

/** The facts' values, those that the customer states, and those of what the agent did or calls theirs. */
function figuresOf({ reply, customer, facts }: MaskedCase): Answer[] {
  const sentencesOf = (text: string): string[] =>
    splitSentences(text).map(({ start, end }) => text.slice(start, end));
  const stated = [...Object.values(facts), ...sentencesOf(customer).filter((one) => !one.endsWith("?"))];
  const theirs = sentencesOf(reply).flatMap((sentence) => {
    const speech = speechOf(sentence);
    return findValues(sentence).filter(
      ({ span }) =>
        speech.has("done", sentence) ||
        speech.closes("their", sentence.slice(0, span.start)) ||
        speech.opens("ago", sentence.slice(span.end)),
    );
  });
  return [...stated.flatMap((text) => findValues(text)), ...theirs].map(({ answer }) => answer);
}
