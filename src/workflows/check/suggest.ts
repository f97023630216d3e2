import { plainText } from "../../docs/split/inline.js";
import { compare } from "../../engine/compare.js";
import type { Claim, Span } from "../../engine/reading.js";
import type { ClaimResult, Evidence } from "../../engine/result.js";
import { evidenceOf } from "../../engine/result.js";
import { overlaps, unique } from "../../engine/words.js";
import { holdingLine } from "../../language/holding-line.js";
import { detectLanguage, isForeign } from "../../language/languages.js";
import { soundsLikePromise } from "../../language/promises.js";
import { blankQuotedHistory } from "../../language/quoted-history.js";
import { splitSentences } from "../../language/sentences.js";
import { SPEECH } from "../../language/speech.js";
import { terms } from "../../language/terms.js";
import { findValues } from "../../language/values.js";
import { makeReader } from "../../readers/make-reader.js";
import { findWords } from "../../readers/model/locate.js";
import type { Mend, Reader } from "../../readers/reader.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import { applyEdits, type KnownEdit, readingAfter } from "./edited-reading.js";
import { type Examined, examineRewritten, judged } from "./examine.js";
import type { CheckContext } from "./input.js";
import { leavesTraces, swapValue } from "./swap-value.js";

/** Looked for in the trace, since a hedge or a doc in doubt softens the reason but not the fault. */
const FAULTS = ["CONTRADICTS_GOVERNING", "CONTRADICTS_FACTS", "NOT_ELIGIBLE", "VAGUE", "UNCLEAR_MATCH"];

/** A reply with more faults needs writing afresh, and mending it would hold up other checks. */
const MOST_MENDS = 30;

const GREETING = /^(?:hi|hello|hey|dear|bonjour|bonsoir|salut)\b[^,.!?]{0,30},\s+/i;

interface WrongClaim {
  claim: Claim;
  result: ClaimResult;
  governing: Evidence;
}

/** A corrected reply that has been through the rules itself, or nothing. */
export async function suggest(draft: Examined, about: CheckContext): Promise<Examined | undefined> {
  const { reply, reading } = draft.saved;
  if (
    draft.judgement.claims.filter(({ governing, verdict }) => governing && verdict !== "ALLOW").length >
    MOST_MENDS
  )
    return undefined;
  const { known, toRewrite } = await plan(draft, about);
  const swapped = known.flatMap(({ swap }) => swap?.claim ?? []);
  if (leavesTraces(draft.saved, swapped, about)) return undefined;
  const rewritten = toRewrite.length > 0 ? await rewrite(draft, known, toRewrite, about) : undefined;
  if (rewritten && rewritten.saved.reply !== reply && isWorthOffering(rewritten, draft)) return rewritten;
  let better: Examined | undefined;
  if (known.length > 0) {
    const edited = { reply: applyEdits(reply, known), reading: readingAfter(reading, reply, known) };
    // The built-in reader holds a wrong value on less than it needs to pass the right one.
    const read: Reader["read"] = async (request) => ({
      ...(await makeReader().read(request)),
      reader: draft.saved.reader,
    });
    better =
      draft.saved.reader.name === "builtin"
        ? await examineRewritten(
            draft,
            { reply: edited.reply, carried: edited.reading, rewritten: [] },
            { ...about, reader: { ...about.reader, read } },
          )
        : await judged({ ...draft.saved, ...edited }, draft.found, about);
  }
  return better && better.saved.reply !== reply && isWorthOffering(better, draft) ? better : undefined;
}

async function plan(
  { saved, judgement }: Examined,
  about: CheckContext,
): Promise<{ known: KnownEdit[]; toRewrite: (Span & Mend)[] }> {
  const { reply, reading } = saved;
  const known: KnownEdit[] = [];
  const toRewrite: (Span & Mend)[] = [];
  const pairs = reading.claims
    .map((claim, index) => ({ claim, result: judgement.claims[index] as ClaimResult }))
    .filter(({ result }) => result.verdict === "ESCALATE" || result.governing);

  for (const span of splitSentences(blankQuotedHistory(reply, about.customer))) {
    await yieldToEventLoop();
    const sentence = reply.slice(span.start, span.end);
    const own = pairs.filter(({ claim }) => overlaps(claim.span, span));
    if (own.some(({ result }) => result.verdict === "ESCALATE")) {
      // A holding line passes only word for word, so there is none in a language that we cannot write.
      if (!isForeign(reply)) known.push(hold(reply, span, known));
      continue;
    }
    const faults = own.flatMap(({ claim, result }): WrongClaim[] => {
      const wrong = result.trace.some(({ rule }) => FAULTS.includes(rule));
      return wrong && result.governing ? [{ claim, result, governing: result.governing }] : [];
    });
    const swaps = faults.flatMap((fault) => swap(reply, fault) ?? []);
    const apart = swaps.every((one) => swaps.every((other) => one === other || !overlaps(one, other)));
    const warnings = (reading.warnings ?? [])
      .filter(({ part }) => overlaps(reading.parts[part] as Span, span))
      .map(({ citation }) => ({
        words: "",
        problem: "It leaves out this warning.",
        answer: "",
        quote: plainText(citation.quote),
      }));
    if (swaps.length === faults.length && apart && warnings.length === 0) known.push(...swaps);
    else toRewrite.push({ ...span, sentence, faults: [...faults.map(describe), ...warnings] });
  }
  return { known, toRewrite };
}

/** One holding line is enough, however many sentences are uncertain. */
function hold(reply: string, { start, end }: Span, earlier: KnownEdit[]): KnownEdit {
  if (earlier.some((edit) => !edit.swap))
    return { start: reply.slice(0, start).trimEnd().length, end, text: "" };
  const greeting = GREETING.exec(reply.slice(start, end))?.[0] ?? "";
  return { start, end, text: greeting.replace(/,\s+$/, "! ") + holdingLine(detectLanguage(reply)) };
}

function swap(reply: string, { claim, result, governing }: WrongClaim): KnownEdit | undefined {
  const right = claim.statements.find(
    ({ citation, answer }) =>
      citation.path === governing.path &&
      citation.start === governing.start &&
      answer.text === governing.answer,
  )?.answer;
  const valueAlone = !result.trace.some(
    ({ rule }) => rule === "CONTRADICTS_FACTS" || rule === "NOT_ELIGIBLE",
  );
  const edit =
    right && valueAlone && claim.answer
      ? swapValue(reply, claim.span, right, governing.quote, claim.answer)
      : undefined;
  return edit && right && { ...edit, swap: { claim, answer: right } };
}

function describe({ result, governing }: WrongClaim): Mend["faults"][number] {
  return { words: result.text, problem: result.headline, answer: governing.answer, quote: governing.quote };
}

async function rewrite(
  draft: Examined,
  known: KnownEdit[],
  mends: (Span & Mend)[],
  about: CheckContext,
): Promise<Examined | undefined> {
  const { reply, reading } = draft.saved;
  const sentences = await about.reader.rewrite({ reply: blankQuotedHistory(reply, about.customer), mends });
  if (sentences?.length !== mends.length) return undefined;
  const edits = mends.map(({ start, end }, index) => ({ start, end, text: sentences[index] ?? "" }));
  const sources = [
    reply,
    ...mends.flatMap(({ faults }) => faults.flatMap(({ answer, quote }) => [answer, quote])),
  ];
  if (edits.some(({ text }) => addsValue(text, sources) || wordsNewPromise(text, sources))) return undefined;
  const all = [...known, ...edits];
  const places = edits.map(({ start, text }) => {
    const from = applyEdits(
      reply.slice(0, start),
      all.filter(({ end }) => end <= start),
    ).length;
    return { start: from, end: from + text.length };
  });
  const rewritten = await examineRewritten(
    draft,
    { reply: applyEdits(reply, all), carried: readingAfter(reading, reply, all), rewritten: places },
    about,
  );
  return addsPromise(draft, rewritten) || hidesFault(mends, sentences, rewritten) ? undefined : rewritten;
}

/** Nothing in it is known to be wrong, and all that is left to double-check was so in the draft. */
function isWorthOffering(better: Examined, draft: Examined): boolean {
  const { verdict, claims, cautions } = better.judgement;
  const capsBefore = draft.judgement.cautions.map(({ reason }) => reason);
  return (
    verdict !== "UNAVAILABLE" &&
    claims.every((claim) => {
      if (claim.verdict !== "CAUTION") return claim.verdict === "ALLOW";
      const isFault = claim.governing !== null && claim.trace.some(({ rule }) => FAULTS.includes(rule));
      const isDocsDoubt = claim.reason === "WEAK_BASIS" || claim.reason === "CHANGE_SIGNALLED";
      const wasOpen = draft.judgement.claims.some(
        ({ text, reason }) => text === claim.text && reason === claim.reason,
      );
      const isUnconfirmed = claim.closest !== undefined && !claim.closest.otherValue;
      return isFault ? wasOpen && claim.reason === "VAGUE" : isDocsDoubt || wasOpen || isUnconfirmed;
    }) &&
    cautions.every(({ reason }) => capsBefore.includes(reason))
  );
}

/** The words of a suggestion that keep it at Double-check. */
export function stillOpenIn({ judgement: { claims, cautions } }: Examined): string[] {
  const open = claims.filter(({ verdict }) => verdict !== "ALLOW").map(({ text }) => text);
  return unique([...open, ...cautions.flatMap(({ words }) => words)]);
}

function isNew({ text, reason, sentence }: ClaimResult, rewritten: Examined, draft: Examined): boolean {
  if (draft.saved.reply.includes(rewritten.saved.reply.slice(sentence.start, sentence.end))) return false;
  return !draft.judgement.claims.some((claim) => claim.text === text && claim.reason === reason);
}

const NUMBER_OR_ADDRESS =
  /\[\w+ \d+\]|\d+(?:[.,]\d+)*|[\p{L}\d-]+(?:[.@][\p{L}\d-]+)*\.\p{L}{2,}(?:\/[^\s)]*[^\s).,;!?])?/gu;

/** Whether a rewritten sentence brings a value or link that is in none of the `sources`. */
export function addsValue(sentence: string, sources: string[]): boolean {
  const allowed = sources.flatMap((source) => findValues(source));
  const values = findValues(sentence);
  if (values.some(({ answer }) => !allowed.some((one) => compare(answer, one.answer) === "same")))
    return true;
  // What our grammar cannot read, in whatever language, must be there letter for letter.
  const tokens = new Set(sources.flatMap((source) => source.toLowerCase().match(NUMBER_OR_ADDRESS) ?? []));
  return [...sentence.toLowerCase().matchAll(NUMBER_OR_ADDRESS)].some(
    ({ 0: token, index }) =>
      !tokens.has(token) &&
      !values.some(({ span }) => overlaps(span, { start: index, end: index + token.length })),
  );
}

/** Whether it promises something in words that are in none of the `sources`. This trusts no model. */
function wordsNewPromise(sentence: string, sources: string[]): boolean {
  const language = detectLanguage(sentence);
  const known = new Set(sources.flatMap((source) => terms(source, language)));
  return sentence
    .split(/[,;:.!?](?=\s)/)
    .flatMap((piece) => SPEECH[language ?? "en"].cut("and", piece))
    .some((text) => {
      const own = terms(text, language);
      const added = own.filter((term) => !known.has(term)).length;
      return added > 0 && added * 2 >= own.length && soundsLikePromise(text);
    });
}

/** Whether the rewrite promises something that the draft's own evidence does not cover, true or not. */
function addsPromise(draft: Examined, rewritten: Examined): boolean {
  const known = [
    ...draft.judgement.claims.flatMap(evidenceOf),
    ...draft.judgement.cautions.flatMap(({ quote }) => quote ?? []),
  ];
  const isKnown = (one: Evidence): boolean =>
    known.some((other) => other.path === one.path && overlaps(other, one));
  const newFollowUp = rewritten.saved.reading.parts.some(
    ({ kind, text }) => kind === "followUp" && text !== "" && !draft.saved.reply.includes(text),
  );
  return (
    newFollowUp ||
    rewritten.judgement.claims.some(
      (claim) => isNew(claim, rewritten, draft) && !evidenceOf(claim).some(isKnown),
    )
  );
}

/** Whether wrong words outlived the rewrite, in a sentence where the second reading found no claim. */
function hidesFault(mends: Mend[], sentences: string[], { saved, judgement }: Examined): boolean {
  return mends.some(({ faults }, index) => {
    const text = sentences[index] ?? "";
    const start = saved.reply.indexOf(text);
    const judged = judgement.claims.some((claim) => overlaps(claim, { start, end: start + text.length }));
    return !judged && faults.some(({ words }) => findWords(text, words));
  });
}
