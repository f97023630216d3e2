import type { Answer, Quantity } from "../../engine/answer.js";
import { sortOf } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Span } from "../../engine/reading.js";
import { overlaps } from "../../engine/words.js";
import { isForeign } from "../../language/languages.js";
import { findValues } from "../../language/values.js";

const GAP = /([*`]{0,3}\s+)([*`]{0,3})/y;

/** Finds copied words again, forgiving case, spacing, bold and code marks, and the shape of quotes and dashes. */
export function findWords(text: string, words: string | null): Span | undefined {
  const [first = "", ...rest] = alike(words ?? "")
    .trim()
    .split(/\s+/);
  if (!first) return undefined;
  const plain = alike(text);
  for (let start = plain.indexOf(first); start >= 0; start = plain.indexOf(first, start + 1)) {
    const end = endOf(rest, plain, start + first.length);
    if (end !== undefined && !cutsNumber(plain, start, end)) return { start, end };
  }
  return undefined;
}

/** The same length, with one form of each letter, apostrophe and dash. */
function alike(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replace(/[’‘]/g, "'").replace(/[–—]/g, "-");
}

/** Where the words end, if they are what comes next. A pattern made of them would take far longer to compile. */
function endOf(words: string[], text: string, from: number): number | undefined {
  let at = from;
  for (const word of words) {
    GAP.lastIndex = at;
    const [, space, marks = ""] = GAP.exec(text) ?? [];
    if (!space) return undefined;
    // The word may open with a mark of its own.
    const skipped = text
      .slice(at + space.length, at + space.length + marks.length + word.length)
      .lastIndexOf(word);
    if (skipped < 0) return undefined;
    at += space.length + skipped + word.length;
  }
  return at;
}

/** "5 days" is not in "15 days". */
function cutsNumber(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start + 1);
  return /\d[.,]?\d$/.test(before) || /^\d[.,]?\d/.test(text.slice(end - 1, end + 2));
}

/** Every number that the digits could be: "1,500" is 1500 or 1.5, by the language. */
export function numbersIn(text: string): number[] {
  const runs = [
    ...(text.match(/\d+(?:[.,]\d+)*/g) ?? []),
    ...(text.match(/\d{1,3}(?:[ \u00a0\u202f']\d{3})+/g) ?? []),
  ];
  const written = runs.flatMap((run) => [
    Number(run.replace(/[^\d.]/g, "")),
    Number(run.replace(/[^\d,]/g, "").replace(",", ".")),
  ]);
  const read = findValues(text).flatMap(({ answer }) =>
    answer.kind === "quantity" ? amountsOf(answer) : [],
  );
  return [...written, ...read];
}

/** Where a reported value stands in a sentence. Undefined when it is not there, or our grammar reads another. */
export function locateValue(answer: Answer, words: string | null, sentence: string): Span | undefined {
  const named = findWords(sentence, words);
  const rivals = findValues(sentence).filter((value) => sortOf(value.answer) === sortOf(answer));
  const agreeing = rivals.filter((value) => agrees(value.answer, answer));
  const pointedAt = named ? rivals.filter(({ core }) => overlaps(core, named)) : [];
  if (pointedAt.length > 0) {
    const ends = endsOf(answer).every((end) => pointedAt.some((value) => agrees(value.answer, end)));
    return pointedAt.find((value) => agreeing.includes(value))?.span ?? (ends ? named : undefined);
  }
  if (named && couldSay(sentence.slice(named.start, named.end), answer, sentence, rivals.length))
    return named;
  return agreeing[0]?.span;
}

/** Whether a value that our grammar read is the reported one. */
export function isValue(read: Answer, reported: Answer): boolean {
  return sortOf(read) === sortOf(reported) && agrees(read, reported);
}

function amountsOf({ amount, upTo }: Quantity): number[] {
  return upTo === undefined ? [amount] : [amount, upTo];
}

/** Our grammar may read the two ends of a range as two values. */
function endsOf(answer: Answer): Answer[] {
  if (answer.kind === "time" && answer.untilMinute !== undefined) {
    return [answer.minute, answer.untilMinute].map((minute) => ({
      ...answer,
      minute,
      untilMinute: undefined,
    }));
  }
  if (answer.kind !== "quantity") return [answer];
  return amountsOf(answer).map((amount) => ({ ...answer, amount, upTo: undefined }));
}

/** Bounds, rates and the kind of dollar often come from around the sentence, so only amounts are held to it. */
function agrees(read: Answer, reported: Answer): boolean {
  if (read.kind === "time" && reported.kind === "time") {
    return compare(reported, { ...read, zone: undefined }) === "same";
  }
  if (read.kind !== "quantity" || reported.kind !== "quantity") return compare(read, reported) === "same";
  const unit = read.unit === "USD" || read.dimension === "count" ? reported.unit : read.unit;
  const point = (quantity: Quantity, amount: number): Quantity => ({
    ...quantity,
    bound: "exact",
    per: undefined,
    amount,
  });
  const isRead = (amount: number): boolean =>
    amountsOf(read).some((one) => compare(point({ ...read, unit }, one), point(reported, amount)) === "same");
  return amountsOf(reported).every(isRead);
}

/** For words that our grammar cannot read: a table cell with its unit in the header, another language. */
function couldSay(words: string, answer: Answer, sentence: string, rivals: number): boolean {
  if (answer.kind === "contact") return words.toLowerCase().includes(answer.address.toLowerCase());
  if (answer.kind !== "quantity") return rivals === 0;
  const numbers = numbersIn(words);
  if (amountsOf(answer).every((amount) => numbers.includes(amount))) return true;
  if (/\d/.test(words)) return false;
  // "At once", "yearly" and "the first year" hold no number.
  if (answer.amount === 0 || isForeign(sentence)) return true;
  const namesUnit = (word: string): boolean =>
    findValues(`1 ${word}`).some((value) => agrees(value.answer, answer));
  return answer.amount === 1 && (rivals === 0 || words.split(/\s+/).some(namesUnit));
}
