import type { Answer } from "../../engine/answer.js";
import type { Claim, Part, PartKind, Reading, Span, Statement } from "../../engine/reading.js";
import { overlaps } from "../../engine/words.js";
import { addressesChecker } from "../../language/instructions.js";
import { findValues } from "../../language/values.js";
import { findWords, locateValue } from "./locate.js";
import { readNotation } from "./notation.js";
import type { NumberedPrompt } from "./prompt.js";
import type { Report, ReportedClaim, ReportedSentence, ReportedStatement } from "./schema.js";
import { verifyStatement } from "./verify-statement.js";

/**
 * Keeps what can be found where the model pointed, and records all that could not.
 * `harmless` is what the built-in reader sets aside too, so that its values need no accounting.
 */
export function verify(report: Report, prompt: NumberedPrompt, harmless: Span[]): Reading {
  const reading: Reading = {
    parts: [],
    claims: [],
    unanswered: [],
    strays: [],
    droppedClaims: [],
    unreadSources: [],
  };
  const statementsOf = (reported: ReportedStatement[]): Statement[] =>
    reported.flatMap((one) => {
      const statement = verifyStatement(one, prompt);
      if (!statement) reading.unreadSources.push(prompt.docs.get(one.at[0] ?? "")?.doc.path ?? "");
      return statement ?? [];
    });

  for (const [id, line] of prompt.reply) {
    const entries = report.sentences.filter(({ at }) => at === id);
    const reported = entries.flatMap(({ claims }) => claims);
    const claims = reported.flatMap((one): Claim[] => {
      const claim = verifyClaim(one, line, prompt);
      if (!claim) reading.droppedClaims.push(line.text);
      return claim
        ? [{ ...claim, part: reading.parts.length, statements: statementsOf(one.statements) }]
        : [];
    });
    const part = {
      ...line,
      kind: kindOf(entries, line.text),
      claims: claims.length,
    };
    reading.parts.push(part);
    reading.claims.push(...claims);
    reading.strays.push(...straysIn(part, harmless, claims, entries, prompt));
  }

  const nowhere = report.sentences.filter(({ at }) => !prompt.reply.has(at));
  reading.droppedClaims.push(...nowhere.flatMap(({ claims }) => claims.map(() => "part of the reply")));
  for (const { question, statements } of report.unanswered) {
    reading.unanswered.push({ question, statements: statementsOf(statements) });
  }
  return reading;
}

function kindOf(entries: ReportedSentence[], text: string): PartKind {
  const kinds = entries.map(({ kind }) => (kind === "follow_up" ? "followUp" : kind));
  if (kinds.includes("instruction") || addressesChecker(text)) return "instruction";
  if (kinds.includes("claim") || entries.some(({ claims }) => claims.length > 0)) return "claim";
  return kinds[0] ?? "unread";
}

function verifyClaim(
  reported: ReportedClaim,
  line: Span & { text: string },
  prompt: NumberedPrompt,
): Omit<Claim, "part" | "statements"> | undefined {
  const { words, question, hedged, stance } = reported;
  const answer = reported.answer === null ? null : readNotation(reported.answer);
  if (answer === undefined) return undefined;
  const isValue = answer && answer.kind !== "yesNo" && answer.kind !== "options";
  const place = isValue
    ? locateValue(answer, words, line.text)
    : (findWords(line.text, words) ?? { start: 0, end: line.text.length });
  const deniedBy = prompt.case.get(reported.denied_by ?? "")?.fact;
  // Something denies it, but not a fact that we could show.
  if (!place || (!deniedBy && /\d/.test(reported.denied_by ?? ""))) return undefined;

  const text = line.text.slice(place.start, place.end);
  return {
    span: { start: line.start + place.start, end: line.start + place.end },
    text,
    question,
    answer: isValue ? { ...answer, text } : answer,
    hedged,
    stance,
    deniedBy,
  };
}

/** Values that our grammar sees in a sentence and the model passed over in silence. */
function straysIn(
  part: Part,
  harmless: Span[],
  claims: Claim[],
  entries: ReportedSentence[],
  prompt: NumberedPrompt,
): string[] {
  if (part.kind !== "claim" && part.kind !== "courtesy") return [];
  const fromCase = [...prompt.case.values()]
    .filter(({ source }) => source !== "reply")
    .map(({ text }) => text);
  const weighed = claims.flatMap(({ question, statements }) => [
    question,
    ...statements.flatMap(({ conditions }) => conditions.map(({ needs }) => needs)),
  ]);
  const aside = entries.flatMap((entry) => entry.aside).flatMap((words) => findWords(part.text, words) ?? []);

  const stray = findValues(part.text).filter(({ answer, core }) => {
    const inReply = { start: part.start + core.start, end: part.start + core.end };
    const own = claims.filter(({ span }) => overlaps(span, inReply));
    if (own.length > 0) return isHalfClaimed(answer, own) && !aside.some((span) => overlaps(span, core));
    if (harmless.some((span) => overlaps(span, inReply))) return false;
    const isIn = (texts: string[]): boolean => texts.some((text) => locateValue(answer, null, text));
    if (part.kind === "claim") return !aside.some((span) => overlaps(span, core)) && !isIn(weighed);
    // A courtesy has no business with a period or a price, unless the customer brought it up.
    const weighty = answer.kind === "quantity" && answer.dimension !== "count";
    return weighty ? !isIn(fromCase) : !aside.some((span) => overlaps(span, core));
  });
  return stray.map(({ span }) => part.text.slice(span.start, span.end));
}

/** "5 to 20 days" reported as "5 days" leaves the 20 unchecked. */
function isHalfClaimed(value: Answer, claims: Claim[]): boolean {
  if (value.kind !== "quantity" || value.upTo === undefined) return false;
  const { upTo, unit } = value;
  return claims.every(
    ({ answer }) =>
      answer?.kind === "quantity" && answer.unit === unit && (answer.upTo ?? answer.amount) < upTo,
  );
}
