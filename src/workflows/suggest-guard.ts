import { compare } from "../engine/compare.js";
import type { Evidence } from "../engine/result.js";
import { overlaps } from "../engine/words.js";
import { detectLanguage } from "../language/languages.js";
import { soundsLikePromise } from "../language/promises.js";
import { terms } from "../language/terms.js";
import { findValues } from "../language/values.js";
import { readBuiltIn } from "../readers/builtin/read.js";
import { findWords } from "../readers/model/locate.js";
import type { Mend } from "../readers/reader.js";
import type { Examined } from "./check-examine.js";
import { evidenceOf } from "./desk/cited.js";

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
export function wordsNewPromise(sentence: string, sources: string[]): boolean {
  const language = detectLanguage(sentence);
  const known = new Set(sources.flatMap((source) => terms(source, language)));
  return readBuiltIn({ reply: sentence, customer: "", facts: {}, passages: [] }).parts.some(({ text }) => {
    const own = terms(text, language);
    const added = own.filter((term) => !known.has(term)).length;
    return added > 0 && added * 2 >= own.length && soundsLikePromise(text);
  });
}

/** Whether the rewrite promises something that the draft's own evidence does not cover, true or not. */
export function addsPromise(draft: Examined, rewritten: Examined): boolean {
  const known = draft.judgement.claims.flatMap(evidenceOf);
  const isKnown = (one: Evidence): boolean =>
    known.some((other) => other.path === one.path && overlaps(other, one));
  const newFollowUp = rewritten.saved.reading.parts.some(
    ({ kind, text }) => kind === "followUp" && !draft.saved.reply.includes(text),
  );
  return newFollowUp || rewritten.judgement.claims.some((claim) => !evidenceOf(claim).some(isKnown));
}

/** Whether wrong words outlived the rewrite, in a sentence where the second reading found no claim. */
export function hidesFault(mends: Mend[], sentences: string[], { saved, judgement }: Examined): boolean {
  return mends.some(({ faults }, index) => {
    const text = sentences[index] ?? "";
    const start = saved.reply.indexOf(text);
    const judged = judgement.claims.some((claim) => overlaps(claim, { start, end: start + text.length }));
    return !judged && faults.some(({ words }) => findWords(text, words));
  });
}
