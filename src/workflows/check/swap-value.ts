import { type Answer, type Quantity, sortOf } from "../../engine/answer.js";
import type { SavedReading } from "../../engine/check-record.js";
import { compare } from "../../engine/compare.js";
import type { Claim, Span } from "../../engine/reading.js";
import { overlaps } from "../../engine/words.js";
import { detectLanguage } from "../../language/languages.js";
import { type FoundValue, findValues } from "../../language/values.js";
import { locateValue } from "../../readers/model/locate.js";
import { applyEdits, type Edit } from "./edited-reading.js";
import type { CheckContext } from "./input.js";

/**
 * The smallest edit that makes the value at `place` say `right`, whose words come from `quote`.
 * Undefined when it takes more than a swap. Our grammar must read the result as the right answer.
 * `claimed` is the wrong answer as its reader took it, with any rate or bound from elsewhere in the reply.
 */
export function swapValue(
  text: string,
  place: Span,
  right: Answer,
  quote: string,
  claimed?: Answer,
): Edit | undefined {
  const [wrong, ...more] = findValues(text).filter(({ core }) => overlaps(core, place));
  const [source] = findValues(right.text, detectLanguage(quote));
  if (!wrong || more.length > 0 || !source || !fitsInPlace(right, wrong.answer, claimed)) return undefined;
  const languages = [detectLanguage(text), detectLanguage(quote)];
  const sameLanguage = languages[0] === languages[1] || languages.includes(undefined);

  const found = candidates(text, wrong, right, source, sameLanguage).find((edit) => {
    const changed = { start: edit.start, end: edit.start + edit.text.length };
    const reread = findValues(applyEdits(text, [edit])).find(({ core }) => overlaps(core, changed));
    return reread && compare(reread.answer, right) === "same";
  });
  return found && right.kind === "quantity" ? blendIn(text, found) : found;
}

/** Whether the words that stay around the value would be true of the right one. */
function fitsInPlace(right: Answer, read: Answer, claimed: Answer = read): boolean {
  if (right.kind !== "quantity" || read.kind !== "quantity" || claimed.kind !== "quantity") {
    return read.kind === right.kind;
  }
  const per = read.per || !claimed.per ? right.per : claimed.per;
  const boundStays = read.bound === "exact" && claimed.bound !== "exact" && right.bound !== "range";
  const around = { ...right, per, bound: boundStays ? claimed.bound : right.bound };
  return read.dimension === right.dimension && compare(around, right) === "same";
}

/** Keeps the capital that opens a sentence, and "a" or "an" in step with a new number. */
function blendIn(text: string, edit: Edit): Edit {
  const before = text.slice(0, edit.start);
  const opens = /(?:^|[.!?]\s|\n)\s*$/.test(before);
  const words = edit.text.replace(/^\p{L}(?=\p{Ll})/u, (first) =>
    opens ? first.toUpperCase() : first.toLowerCase(),
  );
  const [, article] = /(?<!\p{L})(an?) $/iu.exec(before) ?? [];
  if (!article || !/^\d/.test(words) || detectLanguage(text) !== "en") return { ...edit, text: words };
  const ending = /^(?:8|1[18](?!\d))/.test(words) ? "n" : "";
  if (article.slice(1) === ending) return { ...edit, text: words };
  return { ...edit, start: edit.start - article.length - 1, text: `${article[0]}${ending} ${words}` };
}

function candidates(
  text: string,
  wrong: FoundValue,
  right: Answer,
  source: FoundValue,
  sameLanguage: boolean,
): Edit[] {
  const words = ({ start, end }: Span): string => right.text.slice(start, end);
  const core: Edit = { ...wrong.core, text: words(source.core) };
  const whole: Edit = { ...wrong.span, text: words(source.span) };
  if (wrong.answer.kind !== "quantity" || right.kind !== "quantity") {
    return sameLanguage || right.kind === "contact" ? [core] : [];
  }
  const digits = numberOnly(text, wrong.core, wrong.answer, right);
  // "A 45-day window" takes a number, but not "30 days".
  if (!sameLanguage || /\d-\p{L}/u.test(text.slice(wrong.core.start, wrong.core.end))) return digits;
  if (/\d-\p{L}/u.test(core.text)) return digits;
  if (wrong.answer.amount > 0 && right.amount > 0) return [...digits, core, whole];
  // "Immediately" stands where "within 5 days" does, but not where "5 days" does.
  const timed = right.amount > 0 ? source : wrong;
  return right.dimension === "duration" && timed.span.start < timed.core.start ? [whole] : [];
}

function numberOnly(text: string, core: Span, wrong: Quantity, right: Quantity): Edit[] {
  const [number, ...more] = text.slice(core.start, core.end).matchAll(/\d+(?:[.,]\d+)*/g);
  const pluralChanges = right.dimension !== "money" && (wrong.amount === 1 || right.amount === 1);
  const plain =
    right.bound !== "range" && Number.isInteger(right.amount) && right.amount > 0 && right.amount < 1000;
  if (!number || more.length > 0 || pluralChanges || !plain) return [];
  const start = core.start + number.index;
  return [{ start, end: start + number[0].length, text: String(right.amount) }];
}

/** The sorts of value that people work out from each sort. */
const YIELDS: Record<string, string[]> = { percent: ["money"], money: ["money"], duration: ["date"] };

/**
 * Whether the reply repeats a wrong value, or goes on to a sum or date that may follow from it.
 * Neither is a claim, so a swap would leave it standing under a Good to send.
 */
export function leavesTraces(
  { reading }: SavedReading,
  swapped: Claim[],
  { customer, facts }: CheckContext,
): boolean {
  if (swapped.length === 0) return false;
  const quotes = reading.claims.flatMap(({ statements }) => statements.map(({ citation }) => citation.quote));
  const given = [...new Set([customer, ...Object.values(facts), ...quotes])];
  const loose = reading.parts.flatMap((part, index) =>
    (part.kind === "followUp" ? [] : findValues(part.text)).flatMap(({ answer, core }) => {
      const place = { start: part.start + core.start, end: part.start + core.end };
      const isClaimed = reading.claims.some(
        (claim) => overlaps(claim.span, place) && accountsFor(claim, answer),
      );
      return isClaimed ? [] : { answer, place, index };
    }),
  );

  return swapped.some(({ answer: claimed, span, part }) =>
    loose.some(({ answer, place, index }) => {
      if (!claimed) return false;
      const derived = YIELDS[sortOf(claimed)] ?? [];
      const follows = place.start >= span.end && index <= part + 1 && derived.includes(sortOf(answer));
      const repeats =
        sortOf(answer) === sortOf(claimed) && locateValue(claimed, null, answer.text) !== undefined;
      return repeats || (follows && !given.some((text) => locateValue(answer, null, text)));
    }),
  );
}

/** A sentence that was backed whole may hold a value only because an earlier sentence gave it. */
function accountsFor({ answer, statements }: Claim, value: Answer): boolean {
  return (
    answer?.kind !== "yesNo" || statements.some(({ citation }) => locateValue(value, null, citation.quote))
  );
}
