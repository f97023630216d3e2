import type { Passage } from "../../docs/doc.js";
import { compare } from "../../engine/compare.js";
import type { Claim, Part, Reading, Statement } from "../../engine/reading.js";
import { overlaps } from "../../engine/words.js";
import { detectLanguage } from "../../language/languages.js";
import { soundsLikePromise } from "../../language/promises.js";
import { terms } from "../../language/terms.js";

/** Adds to the model's reading whatever the built-in reader is sure that it missed. */
export function crossCheck(reading: Reading, builtIn: Reading, passages: Passage[]): Reading {
  const strays = [...reading.strays];
  const unreadSources = [...reading.unreadSources];
  for (const sure of builtIn.claims.filter(({ answer, statements }) => answer && statements.length > 0)) {
    const part = reading.parts.findIndex((one) => overlaps(one, sure.span));
    const reported = reading.claims.filter((claim) => claim.part === part);
    if (reported.length === 0) strays.push(sure.text);
    else unreadSources.push(...passedOver(sure, reported).map(({ citation }) => citation.path));
  }

  const unexplained = builtIn.parts.filter(({ kind }) => kind === "unread" || kind === "claim");
  const doubted = reading.parts.filter(
    (part) =>
      part.kind === "courtesy" &&
      unexplained.some((clause) => overlaps(clause, part) && soundsLikePolicy(clause, passages)),
  );
  strays.push(...doubted.map(({ text }) => text));
  return { ...reading, strays, unreadSources };
}

/** Only a statement that differs from the reply could make a pass wrong. */
function passedOver(sure: Claim, reported: Claim[]): Statement[] {
  const cited = reported.flatMap(({ statements }) => statements);
  // The model is told to skip the other variants once it has settled which one applies.
  const settled = cited.some(({ conditions }) =>
    conditions.some(({ kind, state }) => kind === "scope" && state === "met"),
  );
  return sure.statements.filter(
    ({ answer, citation, conditions }) =>
      sure.answer &&
      compare(sure.answer, answer) === "differs" &&
      conditions.every(({ state }) => state === "met" || (state === "unknown" && !settled)) &&
      !cited.some((one) => one.citation.path === citation.path && overlaps(one.citation, citation)),
  );
}

/** It promises something that the docs speak of, or most of its words stand in one sentence of them. */
function soundsLikePolicy({ text }: Part, passages: Passage[]): boolean {
  const language = detectLanguage(text);
  const own = new Set(terms(text, language));
  const needed = soundsLikePromise(text) ? 1 : Math.max(2, own.size * 0.7);
  return passages.some(({ sentences }) =>
    sentences.some((sentence) => {
      const shared = new Set(terms(sentence.text, language).filter((term) => own.has(term))).size;
      return shared >= needed;
    }),
  );
}
