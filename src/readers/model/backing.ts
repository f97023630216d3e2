import { cite } from "../../docs/doc.js";
import { SMALL_TALK } from "../../docs/search/query.js";
import { synonymsOf } from "../../docs/search/synonyms.js";
import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Statement } from "../../engine/reading.js";
import { fold, overlaps, unique } from "../../engine/words.js";
import { detectLanguage, isForeign, type Language } from "../../language/languages.js";
import { saysTheOpposite } from "../../language/opposites.js";
import { blank, SPEECH } from "../../language/speech.js";
import { terms } from "../../language/terms.js";
import { findValues } from "../../language/values.js";
import { statusOf } from "../builtin/status.js";
import type { DocLine, NumberedPrompt, ReplyLine } from "./prompt.js";
import { citeAround, couldPass, onlyPlace, type SentenceClaim } from "./verify-statement.js";

// Whether doc lines can back a sentence, as far as words alone can tell.

const YES: Answer = { kind: "yesNo", text: "yes", yes: true };
const FLAG = /(?<![\w-])--[a-z][\w-]*/g;
const QUOTED_NAME = /(?<=")\p{Lu}[^"\n]{1,40}?(?=[.,]?")/gu;

/** Where a rule in force is among them, a macro or an outdated doc must not supply the rest. */
export function linesInForce(lines: DocLine[]): DocLine[] {
  const whole = lines.filter(({ hole }) => !hole);
  const inForce = whole.filter(
    ({ doc: { meta } }) => !meta.outdated && (meta.kind === "policy" || meta.kind === "sop"),
  );
  return inForce.length > 0 ? inForce : whole;
}

/** A line with what gives it meaning. */
export function withContext({ text, passage, doc }: DocLine): string[] {
  return [text, ...passage.lead.map((lead) => lead.text), ...passage.headings, doc.meta.title];
}

/** Why the lines do not back the sentence, or one claim in it, as the end of a sentence about it. */
export function backingFault(
  line: ReplyLine,
  lines: DocLine[],
  prompt: NumberedPrompt,
  claim?: SentenceClaim,
): string | undefined {
  if (lines.length === 0) return "has no whole D line";
  if (!claim && lines.every((one) => statusAbove(one).status !== "current"))
    return "rests on lines that may not be in force";
  const language = sharedLanguage(lines, prompt);
  if (!language) return undefined;
  if (!sharesSubject(line, lines, prompt, language, claim))
    return "shares no subject with the D lines that were given for it";
  const texts = lines.map(({ text }) => text);
  const within = claim && { start: claim.span.start - line.start, end: claim.span.end - line.start };
  return saysTheOpposite(line.text, texts, within)
    ? "says the opposite of the D lines that were given for it"
    : undefined;
}

/** Flags, and names in quotes, that are nowhere in the docs pointed at. The customer has to find those. */
export function unknownNames(
  line: ReplyLine,
  claims: SentenceClaim[],
  lines: DocLine[],
  prompt: NumberedPrompt,
): string[] {
  if (lines.length === 0) return [];
  const names = [
    ...line.text.matchAll(FLAG),
    ...(sharedLanguage(lines, prompt) ? line.text.matchAll(QUOTED_NAME) : []),
  ];
  if (names.length === 0) return [];
  const flagged = claims.filter((claim) => !claim.statements.some((one) => couldPass(claim, one)));
  const given = [...prompt.case.values()].filter(({ source }) => source !== "reply");
  const shown = [...prompt.docs.values()].filter(({ doc }) => lines.some((one) => one.doc === doc));
  const known = ` ${fold([...shown.flatMap(withContext), ...given.map(({ text }) => text)].join(" "))} `;
  return names
    .filter(({ 0: name, index }) => {
      const span = { start: line.start + index, end: line.start + index + name.length };
      return !known.includes(` ${fold(name)} `) && !flagged.some((claim) => overlaps(claim.span, span));
    })
    .map(([name]) => name);
}

/** A backed sentence as a claim, so that the rules still weigh the standing of its lines. */
export function backedClaim(line: ReplyLine, lines: DocLine[], isRest: boolean): SentenceClaim {
  const statement = (one: DocLine): Statement => ({
    citation: cite(one.doc, one),
    answer: YES,
    status: "current",
    effective: statusAbove(one).effective,
    supersedes: [],
    discretionary: false,
    conditions: [],
  });
  const common = { question: line.text, hedged: false, stance: "rule" } as const;
  const [value, ...more] = findValues(line.text).filter(({ answer }) => answer.kind === "quantity");
  for (const one of value && more.length === 0 && !isRest ? lines : []) {
    // With its value typed, a later change of that value can be traced to this reply.
    const same = findValues(one.text).find(({ answer }) => value && compare(value.answer, answer) === "same");
    if (!value || !same) continue;
    const typed = statement(one);
    return {
      ...common,
      span: { start: line.start + value.span.start, end: line.start + value.span.end },
      text: value.answer.text,
      answer: value.answer,
      statements: [
        { ...typed, answer: same.answer, answerSpan: onlyPlace(same.answer.text, typed.citation) },
      ],
    };
  }
  const statements = lines.map((one, index) =>
    index === 0 ? { ...statement(one), citation: citeAround(one, lines), isMain: true } : statement(one),
  );
  return { ...common, span: { start: line.start, end: line.end }, text: line.text, answer: YES, statements };
}

/** Going by the headings and status lines alone: a line may itself tell of something that is withdrawn. */
function statusAbove({ passage, ...line }: DocLine): ReturnType<typeof statusOf> {
  const language = detectLanguage([line.text, ...passage.status.map(({ text }) => text)].join(" ")) ?? "en";
  return statusOf({ ...passage, lead: [] }, { ...line, text: "" }, SPEECH[language]);
}

/** Undefined unless reply and lines are in one language that we read. */
function sharedLanguage(lines: DocLine[], prompt: NumberedPrompt): Language | undefined {
  const texts = [
    [...prompt.reply.values()].map(({ text }) => text).join(" "),
    lines.flatMap(withContext).join(" "),
  ];
  if (texts.some(isForeign)) return undefined;
  const [ofReply, ofDocs] = texts.map(detectLanguage);
  return ofReply && ofDocs && ofReply !== ofDocs ? undefined : (ofReply ?? ofDocs ?? "en");
}

function sharesSubject(
  line: ReplyLine,
  lines: DocLine[],
  prompt: NumberedPrompt,
  language: Language,
  claim?: SentenceClaim,
): boolean {
  const wordsOf = (text: string): string[] => [...terms(text, language), ...SPEECH[language].concepts(text)];
  const subjectOf = (text: string): string[] => {
    const bare = blank(
      text,
      findValues(text, language)
        .filter(({ answer }) => answer.kind !== "quantity" || answer.dimension !== "count")
        .map(({ span }) => span),
    );
    return unique(SPEECH[language].concepts(bare)).filter(
      (term) => !SMALL_TALK.has(term) && !/^\d+$/.test(term),
    );
  };
  const among = (texts: string[]): ((term: string) => boolean) => {
    const known = new Set(texts.flatMap(wordsOf));
    return (term) => known.has(term) || synonymsOf(term).some((group) => group.some((one) => known.has(one)));
  };
  const inDocs = among(lines.flatMap(withContext));
  const own = subjectOf(line.text);
  if (own.length === 0 || own.some(inDocs)) return true;
  // "It takes a week" has its subject in an earlier sentence, and a paraphrase has it in the claim's question.
  const earlier = [...prompt.reply.values()].filter(({ end }) => end <= line.start).slice(-2);
  const around = [...earlier, ...[...prompt.case.values()].filter(({ source }) => source !== "reply")].map(
    ({ text }) => text,
  );
  if (own.length === 1 && (around.length === 0 || around.flatMap(subjectOf).some(inDocs)))
    return findValues(line.text).length > 0 || around.length > 0;
  const asked = claim ? subjectOf(claim.question) : [];
  return asked.filter(inDocs).length * 2 > asked.length && asked.some(among([line.text, ...around]));
}
