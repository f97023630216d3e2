import type { Span } from "../engine/reading.js";
import type { ReadNumber } from "./numbers.js";
import type { Scan } from "./scan.js";

const WORD = /[ -]([a-z]{2,24}(?:-[a-z]{2,24})?)(?![a-z\d'])/y;
const LONGEST_NOUN_PHRASE = 3;

/** An order number, a year, a version or a section: it names something and counts nothing. */
export function isLabelled(scan: Scan, at: number, amount: ReadNumber): boolean {
  if (amount.form !== "digits") return false;
  const digits = scan.folded.slice(at, amount.end);
  if (/^(?:\d{6,}|19\d\d|20[1-9]\d)$/.test(digits) && !digits.endsWith("00")) return true;
  if (scan.precedes(`(?:#|n°|${scan.grammar.labels})[ .:]{0,3}`, at)) return true;
  // A name that ends in a number, unless its capital only opens the sentence.
  return /[\p{L},] \p{L}?\p{Lu}\p{L}* $/u.test(scan.text.slice(Math.max(0, at - 32), at));
}

/** What a number counts: "projects" in "20 active projects". */
export function countedNoun(scan: Scan, amount: ReadNumber): { unit: string; end: number } | undefined {
  const { singular, nounComesLast, notCounted } = scan.grammar;
  let end = amount.end + (scan.folded[amount.end] === "+" ? 1 : 0);
  if (scan.follows(`-?(?:${notCounted})`, end)) return undefined;
  const nouns: { unit: string; end: number; plural: boolean }[] = [];
  while (nouns.length < LONGEST_NOUN_PHRASE) {
    const word = scan.match(WORD, end)?.[1];
    if (!word || scan.stopWords.has(word)) break;
    const written = scan.text.slice(end + 1, end + 1 + word.length);
    end += word.length + 1;
    const unit = singular(word);
    // "12 Quarry Lane" is an address.
    if (/^\p{Lu}\p{Ll}/u.test(written) && unit === word) break;
    nouns.push({ unit, end, plural: unit !== word });
  }
  const [first] = nouns;
  const plural = nouns.find((noun) => noun.plural);
  if (plural && (nounComesLast || nouns[1] !== plural || !first?.plural)) return plural;
  // Without a plural it may be no noun at all, unless there is one of it or it is an abbreviation.
  const abbreviated = first && /\p{Lu}{2}/u.test(scan.text.slice(amount.end, first.end));
  return amount.value === 1 || abbreviated ? first : undefined;
}

/** A number with no noun counts only under a bound, or as the whole of a table's cell. */
export function isBareValue(scan: Scan, { start, end }: Span, bounded: boolean): boolean {
  if (scan.follows(`-?(?:${scan.grammar.notCounted})`, end)) return false;
  const closed = scan.follows("$|[|,.;!?)]", end);
  if (bounded) return closed || scan.stopWords.has(scan.match(WORD, end)?.[1] ?? "");
  return closed && (start === 0 ? end === scan.folded.length : scan.precedes("[:|]", start));
}
