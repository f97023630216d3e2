import type { Passage } from "../../docs/doc.js";
import { compare } from "../../engine/compare.js";
import { disagree, supersedes } from "../../engine/disagreement.js";
import { quoteOf } from "../../engine/finding.js";
import type { Claim, Reading } from "../../engine/reading.js";
import { type Context, type WeighedStatement, weigh } from "../../engine/weigh.js";
import { fold, overlaps, unique } from "../../engine/words.js";
import type { QuotedStatement } from "../check/propose-fix/statements.js";

/** In the order of their paths. */
export type Contradiction = [QuotedStatement, QuotedStatement];

/** What a reading of a doc's own `passages`, as a reply, shows other docs to contradict. */
export function contradictionsIn(
  { claims }: Reading,
  passages: Passage[],
  context: Context,
): Contradiction[] {
  return claims.flatMap((claim) => {
    const sources = weigh(claim.statements, context).filter(({ standing }) => standing === "candidate");
    // What another doc replaces outright misleads nobody who follows the rules.
    const inForce = sources.filter(
      (one) => !sources.some((other) => supersedes(other, one) && caseOf(other) === caseOf(one)),
    );
    const own = inForce.find((source) => isOwn(source, claim, passages));
    if (!own) return [];
    return inForce
      .filter((rival) => contradicts(own, rival, inForce))
      .map((rival): Contradiction => {
        const [a, b] = [quotedStatementFrom(own), quotedStatementFrom(rival)];
        return a.path < b.path ? [a, b] : [b, a];
      });
  });
}

/** The statement that the claim was made from, which alone knows its status and conditions. */
function isOwn({ citation, answer }: WeighedStatement, claim: Claim, passages: Passage[]): boolean {
  return (
    !!claim.answer &&
    compare(claim.answer, answer) === "same" &&
    passages.some(
      ({ doc, sentences }) =>
        doc.path === citation.path &&
        sentences.some((one) => overlaps(one, citation) && holds(one.text, claim.text)),
    )
  );
}

/** Word by word, since a row's cells were read in another order. */
function holds(sentence: string, words: string): boolean {
  const there = fold(sentence).split(" ");
  return fold(words)
    .split(" ")
    .every((word) => there.includes(word));
}

function contradicts(own: WeighedStatement, rival: WeighedStatement, all: WeighedStatement[]): boolean {
  // A doc that gives both answers has two rules, and the other doc repeats one of them.
  const givesBoth = (one: WeighedStatement, other: WeighedStatement): boolean =>
    all.some(
      (third) =>
        third.citation.path === one.citation.path && caseOf(third) === caseOf(one) && !disagree(third, other),
    );
  return (
    own.citation.path !== rival.citation.path &&
    caseOf(own) === caseOf(rival) &&
    disagree(own, rival) &&
    !givesBoth(own, rival) &&
    !givesBoth(rival, own)
  );
}

/** Rules for different cases are a rule and its exception, or variants. */
function caseOf({ conditions }: WeighedStatement): string {
  return unique(conditions.map(({ needs }) => fold(needs)))
    .sort()
    .join("\n");
}

function quotedStatementFrom({
  citation,
  doc,
  answer,
  answerSpan,
  conditions,
}: WeighedStatement): QuotedStatement {
  const scope = conditions.flatMap(({ kind, fact, needs }) => (kind === "scope" ? `${fact}: ${needs}` : []));
  return {
    ...quoteOf(citation, doc),
    answer: answer.text,
    answerSpan: answerSpan ?? null,
    scope,
    value: answer,
  };
}
