import type { Answer, Quantity } from "../engine/answer.js";
import { compare } from "../engine/compare.js";
import type { Span } from "../engine/reading.js";
import { overlaps } from "../engine/words.js";
import { detectLanguage } from "../language/languages.js";
import { type FoundValue, findValues } from "../language/values.js";

export interface Edit extends Span {
  text: string;
}

export function applyEdits(text: string, edits: Edit[]): string {
  const lastFirst = [...edits].sort((a, b) => b.start - a.start);
  return lastFirst.reduce(
    (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
    text,
  );
}

/**
 * The smallest edit that makes the value at `place` say `right`, whose words come from `quote`.
 * Undefined when it takes more than a swap. Our grammar must read the result as the right answer.
 */
export function swapValue(text: string, place: Span, right: Answer, quote: string): Edit | undefined {
  const wrong = findValues(text).find(({ core }) => overlaps(core, place));
  const [source] = findValues(right.text, detectLanguage(quote));
  if (!wrong || !source || wrong.answer.kind !== right.kind) return undefined;
  const languages = [detectLanguage(text), detectLanguage(quote)];
  const sameLanguage = languages[0] === languages[1] || languages.includes(undefined);

  return candidates(text, wrong, right, source, sameLanguage).find((edit) => {
    const changed = { start: edit.start, end: edit.start + edit.text.length };
    const reread = findValues(applyEdits(text, [edit])).find(({ core }) => overlaps(core, changed));
    return reread && compare(reread.answer, right) === "same";
  });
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
  const whole: Edit = {
    ...wrong.span,
    text: words(source.span).replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase()),
  };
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
