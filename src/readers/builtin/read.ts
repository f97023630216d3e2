import type { Claim, Part, PartKind, Reading, Span } from "../../engine/reading.js";
import { splitClauses } from "../../language/clauses.js";
import { holdingLine } from "../../language/holding-line.js";
import { addressesChecker } from "../../language/instructions.js";
import { isForeign, LANGUAGES } from "../../language/languages.js";
import { splitSentences } from "../../language/sentences.js";
import { blank } from "../../language/speech.js";
import type { ReadRequest } from "../reader.js";
import { asideKind, type Remark } from "./asides.js";
import { ClaimReader, type Clause } from "./claims.js";
import { CustomerCase } from "./customer-case.js";
import { DocStatements } from "./doc-statements.js";
import { openQuestions } from "./questions.js";
import { remarkKind } from "./remarks.js";
import { isSmallTalk } from "./small-talk.js";
import { moved, spansIn, valuesIn, within } from "./subject.js";

/** No one writes such a sentence, and taking it apart would be slow. */
const LONGEST_SENTENCE = 1000;

/**
 * Reads a reply with no model. A claim gets statements only where reply and doc are plainly about the
 * same thing; whatever is not understood becomes an unread part.
 */
export function readBuiltIn(request: ReadRequest): Reading {
  const { reply } = request;
  const known = new CustomerCase(request);
  const docStatements = new DocStatements(request.passages, known);
  const reader = new ClaimReader(known, docStatements);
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
    for (const clause of kind ? [] : clausesOf(sentence, lead, known)) {
      const aside = asideKind(remarkOf(clause, parts.at(-1), known), known);
      const { claims: found = [], whole = false } = aside ? {} : reader.read(clause);
      claims.push(...found.map((claim) => ({ ...claim, part: parts.length })));
      // One claim more than was read leaves a gap for what was passed over.
      if (found.length > 0) add(clause, "claim", found.length + (whole ? 0 : 1));
      else add(clause, aside ?? "unread");
    }
    if (text.endsWith(":")) lead = sentence;
  }
  for (const [index, part] of parts.entries()) {
    if (part.kind !== "unread" || foreign || isForeign(part.text)) continue;
    part.kind = remarkKind(part, parts[index - 1], claims, known, docStatements) ?? "unread";
  }
  const unanswered = openQuestions(known, docStatements, claims, parts);
  return { parts, claims, unanswered, strays: [], droppedClaims: [], unreadSources: [] };
}

function kindOfSentence(text: string, foreign: boolean): PartKind | undefined {
  if (LANGUAGES.some((language) => holdingLine(language) === text)) return "holding";
  if (addressesChecker(text)) return "instruction";
  return foreign || isForeign(text) || text.length > LONGEST_SENTENCE ? "unread" : undefined;
}

function clausesOf(
  sentence: Span,
  lead: Span | undefined,
  { reply, speech, values }: CustomerCase,
): Clause[] {
  const standsAlone = (words: string): boolean => {
    const endsSentence = words.startsWith(" ") && /[!.]$/.test(words);
    const leadsOn =
      speech.is("filler", words) || (speech.opens("leadIn", words) && !speech.opens("greeting", words));
    // "And Lisbon" is one more item of a list, and no one's name.
    if (
      speech.opens("and", words) &&
      /\p{Lu}/u.test(words) &&
      !speech.has("greeting", words) &&
      !speech.has("verb", words)
    )
      return false;
    return !leadsOn && isSmallTalk(words, speech, endsSentence);
  };
  const text = reply.slice(sentence.start, sentence.end);
  return splitClauses(text, spansIn(sentence, values), speech, standsAlone).map((clause) => ({
    ...moved(clause, sentence.start),
    sentence,
    lead,
  }));
}

function remarkOf(clause: Clause, previous: Part | undefined, { reply, values }: CustomerCase): Remark {
  const { start, end } = clause.sentence;
  return {
    words: blank(reply.slice(clause.start, clause.end), spansIn(clause, values), "0").replace(/0+/g, "0"),
    values: valuesIn(clause, values).map(({ answer }) => answer),
    asks: /\?\W{0,8}$/.test(reply.slice(start, end)),
    follows: previous && within(previous, clause.sentence) ? previous.kind : undefined,
  };
}
