import type { Span } from "../engine/reading.js";
import { trimSpan } from "./sentences.js";
import { blank, type Speech } from "./speech.js";

interface Piece extends Span {
  words: string;
  valued: boolean;
  alone: boolean;
  hasVerb: boolean;
}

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
  const describe = (span: Span): Piece => {
    const words = sentence.slice(span.start, span.end);
    const valued = values.some(({ start }) => start >= span.start && start < span.end);
    return {
      ...span,
      words,
      valued,
      alone: standsAlone(words),
      hasVerb: speech.has("verb", speech.past("filler", words)),
    };
  };
  const clauses: Span[] = [];
  let leaning = false;
  for (const piece of pieces(sentence, values, speech).map(describe)) {
    const open = clauses.at(-1);
    const joins: boolean = open !== undefined && belongsTo(describe(open), piece, leaning, speech);
    if (open && joins) open.end = piece.end;
    else clauses.push({ start: piece.start, end: piece.end });
    const stillLeans: boolean = leaning && !piece.hasVerb && !piece.valued;
    leaning = stillLeans || ((leaning || !joins) && leansForward(piece, speech));
  }
  return clauses.map((clause) => trimSpan(sentence, clause)).filter(({ start, end }) => end > start);
}

function belongsTo(clause: Piece, piece: Piece, leaning: boolean, speech: Speech): boolean {
  if (clause.valued && piece.valued) return false;
  if (leaning) return true;
  if (clause.alone || piece.alone || speech.opens("conjunction", piece.words)) return false;
  if (/;\s*$/.test(clause.words) && piece.hasVerb) return false;
  if (clause.valued && speech.opens("condition", piece.words)) return true;
  // "Shoes and hats are": the words before "and" were only half of the subject.
  return !piece.hasVerb || (speech.opens("and", piece.words) && !clause.hasVerb && !clause.valued);
}

/** "Once you cancel," and "Standard delivery:" say nothing until their clause has come. */
function leansForward({ words, alone, valued, hasVerb }: Piece, speech: Speech): boolean {
  if (alone || (valued && !/[,:]\s*$/.test(words))) return false;
  return speech.opens("leadIn", speech.past("filler", words)) || (/[:–—-]\s*$/.test(words) && !hasVerb);
}

function pieces(sentence: string, values: Span[], speech: Speech): Span[] {
  const text = blank(sentence, values, "0");
  // Words in brackets stay together, unless they hold a value.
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
