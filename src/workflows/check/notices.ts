import { cite, type Doc, type DocSentence, type Passage } from "../../docs/doc.js";
import { quoteOf } from "../../engine/finding.js";
import type { Finding, Quote } from "../../engine/result.js";
import { unique } from "../../engine/words.js";
import { detectLanguage } from "../../language/languages.js";
import { quotedHistoryIn, unknownInSignature } from "../../language/quoted-history.js";
import { SPEECH } from "../../language/speech.js";
import { terms } from "../../language/terms.js";
import { standingOf, statusOf } from "../../readers/builtin/status.js";
import type { Examined } from "./examine.js";

// What a result shows besides the verdict.

const MOST_CLOSEST = 2;
const PASSAGES_WEIGHED = 6;

/** The sentences in force most like the words that nothing decided. A macro or retired rule would look like support. */
export function closestTo(words: string[], passages: Passage[]): Quote[] {
  const text = words.join(" ");
  const language = detectLanguage(text);
  const wanted = new Set(terms(text, language));
  const speech = SPEECH[language ?? "en"];
  const bestOf = (passage: Passage): { doc: Doc; sentence: DocSentence; score: number }[] =>
    passage.sentences
      .filter((sentence) => standingOf(passage, statusOf(passage, sentence, speech)) === "policy")
      .map((sentence) => {
        const shared = unique(terms(sentence.text, language)).filter((term) => wanted.has(term));
        return { doc: passage.doc, sentence, score: shared.length };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, 1);
  const best = wanted.size > 0 ? passages.slice(0, PASSAGES_WEIGHED).flatMap(bestOf) : [];
  return best
    .filter(({ score }) => score >= Math.max(1, Math.min(2, wanted.size - 1)))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CLOSEST)
    .map(({ doc, sentence }) => quoteOf(cite(doc, sentence), doc.meta));
}

export function noticesOf({ saved, found, links }: Examined, findings: Finding[], customer = ""): string[] {
  const { hasQuote, hasUnmarked } = quotedHistoryIn(saved.reply, customer);
  const cited = new Set(findings.map(({ governing }) => governing?.path));
  const stale = found.passages.flatMap(({ doc }) => (cited.has(doc.path) && doc.meta.stale) || []);
  const unchecked = unique(links.filter(({ state }) => state === "unchecked").map(({ text }) => text));
  return unique([
    ...saved.notices,
    ...(unchecked.length > 0
      ? [
          `Not checked, as ${unchecked.length > 1 ? "they are" : "it is"} not in your docs: ${unchecked.join(", ")}`,
        ]
      : []),
    ...stale.map(
      ({ source, lastSynced }) =>
        `${source} was last synced on ${lastSynced.slice(0, 10)}, so its docs may be out of date.`,
    ),
    ...(hasUnmarked
      ? [
          "The earlier message has no > marks, so it was checked as part of your reply. Remove it to check your words alone.",
        ]
      : []),
    ...(hasQuote ? ["Earlier messages quoted in the reply were not checked."] : []),
    ...unknownInSignature(saved.reply, customer).map(
      (address) => `The signature gives ${address}, which is not in your docs.`,
    ),
  ]);
}
