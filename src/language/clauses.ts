import type { Span } from "../engine/reading.js";
import { trimSpan } from "./sentences.js";
import { blank, type Speech } from "./speech.js";

const PAUSE = /[,;:](?=\s)|\s[-–—]\s|—|\p{Extended_Pictographic}(?=\s+\p{Lu})/gu;

/**
 * Cuts a sentence where a new thing is said, and so that two values seldom share a clause.
 * `standsAlone` names words that are whole without a verb, such as a greeting.
 */
export function splitClauses(
  sentence: string,
  values: Span[],
  speech: Speech,
  standsAlone: (words: string) => boolean = () => false,
): Span[] {
  const words = ({ start, end }: Span): string => sentence.slice(start, end);
  const hasValue = (span: Span): boolean =>
    values.some(({ start }) => start >= span.start && start < span.end);
  const bare = (span: Span): string => speech.after("filler", words(span)) ?? words(span);
  const clauses: Span[] = [];
  let leaning = false;
  for (const piece of pieces(sentence, values, speech)) {
    const last = clauses.at(-1);
    const bothValued = last !== undefined && hasValue(last) && hasValue(piece);
    const alone = standsAlone(words(piece));
    const joined = speech.opens("and", words(piece));
    const isClause =
      speech.opens("conjunction", words(piece)) ||
      (speech.has("verb", bare(piece)) &&
        !(joined && last && !speech.has("verb", words(last)) && !hasValue(last)));
    const trailing = speech.opens("condition", words(piece)) && last !== undefined && hasValue(last);
    const opens: boolean =
      !last ||
      bothValued ||
      (!leaning &&
        (alone ||
          standsAlone(words(last)) ||
          (isClause && !trailing) ||
          (joined && hasValue(piece) && hasValue(last))));
    if (opens) clauses.push({ ...piece });
    else last.end = piece.end;
    // "Once you cancel," and "Standard delivery:" say nothing until their clause has come.
    const heads =
      speech.opens("leadIn", bare(piece)) ||
      (/[:–—-]\s*$/.test(words(piece)) && !speech.has("verb", words(piece)));
    leaning =
      !alone &&
      (opens || leaning) &&
      (heads || (leaning && !isClause && !hasValue(piece))) &&
      !(hasValue(piece) && !/[,:]\s*$/.test(words(piece)));
  }
  return clauses.map((clause) => trimSpan(sentence, clause)).filter(({ start, end }) => end > start);
}

function pieces(sentence: string, values: Span[], speech: Speech): Span[] {
  const text = blank(sentence, values, "0");
  const outside = blank(
    text,
    [...text.matchAll(/\([^()0]{0,200}\)/g)].map(({ index, 0: all }) => ({
      start: index + 1,
      end: index + all.length - 1,
    })),
  );
  const cuts = [
    ...[...outside.matchAll(PAUSE)].map(({ index, 0: mark }) => index + mark.length),
    ...[...speech.find("conjunction", outside), ...speech.find("and", outside)].map(({ start }) => start),
    sentence.length,
  ].sort((a, b) => a - b);
  const spans: Span[] = [];
  let start = 0;
  for (const end of cuts) {
    const words = sentence.slice(start, end);
    const isJoiner = speech.is("and", words) || speech.is("conjunction", words);
    if (end < sentence.length && (!/[\p{L}\p{N}]/u.test(words) || isJoiner)) continue;
    if (end > start) spans.push({ start, end });
    start = end;
  }
  return spans;
}
