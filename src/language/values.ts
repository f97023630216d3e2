import { readContact } from "./contacts.js";
import { readDate } from "./dates.js";
import { grammar as en } from "./en/grammar.js";
import { grammar as fr } from "./fr/grammar.js";
import type { FoundValue, Grammar, Pattern } from "./grammar.js";
import { detectLanguage, isForeign, LANGUAGES, type Language, VOCABULARIES } from "./languages.js";
import { readQuantity, type Unread } from "./quantities.js";
import { anyIn, Scan } from "./scan.js";
import { readClockTime } from "./times.js";
import { CURRENCIES } from "./units.js";

export type { FoundValue };

export const GRAMMARS: Record<Language, Grammar> = { en, fr };

const VALUE_START = /[\p{L}\p{N}$€£¥₹+[(]|(?<= )\.(?=\d)/gu;
/** A word or an id, whole, so that "RW-20931" and "v1.2" never yield a number. */
const TOKEN = /[\p{L}\p{N}]+(?:[-_/.:,]?\p{N}+\p{L}*|[-_]\p{L}+)*/uy;

/**
 * The values in a text, in order and never overlapping. What could be read in two ways is left out.
 *
 * @example findValues("Refunds take up to five working days.")[0].answer
 * // { kind: "quantity", dimension: "duration", unit: "businessDay", bound: "atMost", amount: 5, … }
 */
export function findValues(text: string, language = detectLanguage(text)): FoundValue[] {
  if (language) return scanValues(text, language);
  const readings = LANGUAGES.map((one) => scanValues(text, one));
  const all = readings.flat();
  // With no language to go by, a value stands unless another language reads more into its words, or
  // reads them otherwise.
  const values = all.filter((value, index) =>
    all.every((other, place) => outlasts(value, other, index <= place)),
  );
  const foreign = isForeign(text);
  return values
    .filter(({ answer }) => !foreign || answer.kind === "contact" || isUniversal(answer.text))
    .sort((a, b) => a.span.start - b.span.start);
}

/** Money and percentages, whose digits mean the same everywhere. */
function isUniversal(words: string): boolean {
  return /[$€£%]/.test(words) && !/\d[.,]\d{3}/.test(words);
}

function outlasts(value: FoundValue, other: FoundValue, comesFirst: boolean): boolean {
  if (value.span.end <= other.span.start || other.span.end <= value.span.start) return true;
  const isCount = ({ answer }: FoundValue): boolean =>
    answer.kind === "quantity" && answer.dimension === "count";
  if (isCount(value) !== isCount(other)) return isCount(other);
  const longer = value.answer.text.length - other.answer.text.length;
  if (longer !== 0) return longer > 0;
  return comesFirst && JSON.stringify(value.answer) === JSON.stringify(other.answer);
}

/** Most words can open no value, and one test rules them out. */
function openerOf({ numberWords, looseAmounts, idioms, months, namedTimes }: Grammar): Pattern {
  const lists = [looseAmounts, idioms, months, namedTimes, CURRENCIES].map(anyIn);
  const words = [...Object.keys(numberWords), ...lists];
  return `[^a-z]|[a-z]{1,63}(?=[\\d@$]|[.:+_-][^ ])|${words.join("|")}`;
}

const OPENERS: Record<Language, Pattern> = { en: openerOf(en), fr: openerOf(fr) };

function scanValues(text: string, language: Language): FoundValue[] {
  const scan = new Scan(text, GRAMMARS[language], VOCABULARIES[language].stopWords);
  const values: FoundValue[] = [];
  for (let start = scan.match(VALUE_START, 0); start; ) {
    const at = start.index;
    const read = scan.follows(OPENERS[language], at) ? readValue(scan, at) : undefined;
    const isValue = read && "answer" in read;
    // A bound's word that the value before has taken is not shared.
    if (isValue && read.span.start >= (values.at(-1)?.span.end ?? 0)) values.push(read);
    const tokenEnd = isValue ? at : at + (scan.match(TOKEN, at)?.[0].length ?? 1);
    start = scan.match(VALUE_START, Math.max(isValue ? read.span.end : (read?.end ?? at), tokenEnd));
  }
  return values;
}

function readValue(scan: Scan, at: number): FoundValue | Unread | undefined {
  return readContact(scan, at) ?? readDate(scan, at) ?? readClockTime(scan, at) ?? readQuantity(scan, at);
}
