import type { Claim, Part, PartKind, Reading, Span } from "../../engine/reading.js";
import { splitClauses } from "../../language/clauses.js";
import { holdingLine } from "../../language/holding-line.js";
import { addressesChecker } from "../../language/instructions.js";
import { isForeign, LANGUAGES } from "../../language/languages.js";
import { splitSentences } from "../../language/sentences.js";
import { blank } from "../../language/speech.js";
import { type FoundValue, findValues } from "../../language/values.js";
import type { ReadRequest } from "../reader.js";
import { asideKind } from "./asides.js";
import { Case } from "./case.js";
import { ClaimReader, type Clause } from "./claims.js";
import { openQuestions } from "./questions.js";
import { Shelf } from "./shelf.js";
import { isSmallTalk } from "./small-talk.js";
import { within } from "./subject.js";

/**
 * Reads a reply with no model. A claim gets statements only where reply and doc are plainly about the
 * same thing; whatever is not understood becomes an unread part.
 */
export function readBuiltIn(request: ReadRequest): Reading {
  const { reply } = request;
  const known = new Case(request);
  const shelf = new Shelf(request.passages, known);
  const values = findValues(reply, known.speech.language);
  const reader = new ClaimReader(known, shelf, values);
  const zeroed = blank(
    reply,
    values.map(({ span }) => span),
    "0",
  );
  const foreign = isForeign(reply);
  const parts: Part[] = [];
  const claims: Claim[] = [];
  const add = ({ start, end }: Span, kind: PartKind, count = 0): void => {
    parts.push({ start, end, text: reply.slice(start, end), kind, claims: count });
  };

  let lead: Span | undefined;
  for (const sentence of splitSentences(reply)) {
    const text = reply.slice(sentence.start, sentence.end);
    const kind = kindOfSentence(text, foreign);
    if (kind) add(sentence, kind);
    for (const clause of kind ? [] : clausesOf(sentence, lead, values, known)) {
      const previous = parts.at(-1);
      const aside = asideKind(
        {
          words: zeroed.slice(clause.start, clause.end).replace(/0+/g, "0"),
          values: values.filter(({ core }) => within(core, clause)).map(({ answer }) => answer),
          asks: /\?\W*$/.test(text),
          follows: previous && within(previous, sentence) ? previous.kind : undefined,
        },
        known,
      );
      const reading = aside ? undefined : reader.read(clause);
      const found = reading?.claims ?? [];
      claims.push(...found.map((claim) => ({ ...claim, part: parts.length })));
      // One claim more than was read leaves a gap for what was passed over.
      if (found.length > 0) add(clause, "claim", found.length + (reading?.whole ? 0 : 1));
      else add(clause, aside ?? "unread");
    }
    if (text.endsWith(":")) lead = sentence;
  }
  const unanswered = openQuestions(known, shelf, claims, parts);
  return { parts, claims, unanswered, strays: [], droppedClaims: [], unreadSources: [] };
}

function kindOfSentence(text: string, foreign: boolean): PartKind | undefined {
  if (LANGUAGES.some((language) => holdingLine(language) === text)) return "holding";
  if (addressesChecker(text)) return "instruction";
  return foreign || isForeign(text) ? "unread" : undefined;
}

function clausesOf(
  sentence: Span,
  lead: Span | undefined,
  values: FoundValue[],
  { reply, speech }: Case,
): Clause[] {
  const moved = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });
  const inner = values
    .filter(({ core }) => within(core, sentence))
    .map(({ span }) => moved(span, -sentence.start));
  const standsAlone = (words: string): boolean =>
    isSmallTalk(words, speech, /[!.]$/.test(words) && words.startsWith(" ")) &&
    !speech.is("filler", words) &&
    (speech.opens("greeting", words) || !speech.opens("leadIn", words));
  return splitClauses(reply.slice(sentence.start, sentence.end), inner, speech, standsAlone).map(
    (clause) => ({
      ...moved(clause, sentence.start),
      sentence,
      lead,
    }),
  );
}
