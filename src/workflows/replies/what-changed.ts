import type { Span } from "../../engine/reading.js";
import type { Caution, ClaimResult, Outcome, Quote, Result, Verdict } from "../../engine/result.js";
import { isWorse, mostSevere } from "../../engine/verdicts.js";
import { overlaps } from "../../engine/words.js";
import { isStop } from "./current-check.js";
import type { PassageState, Which } from "./types.js";

// What makes a decision on a reply stale. The overall verdict alone hides too much: a Double-check or an
// override can stay the same while one statement in it turns wrong.

/** Beside a governing passage, the others that helped to decide. */
const SUPPORTING: Outcome[] = ["agrees", "unmetRequirement"];

/** The passages that the agent's decision rested on. A suggestion is written from its draft's. */
export function basisOf({ claims, cautions, closest }: Result, which: Which): Quote[] {
  // A suggestion drops what the docs left undecided.
  const kept = claims.filter(({ verdict }) => which === "draft" || verdict !== "ESCALATE");
  return [...kept.flatMap(restsOn), ...cautions.flatMap(({ quote }) => quote ?? []), ...closest];
}

function restsOn({ governing, others }: ClaimResult): Quote[] {
  if (!governing) return others.filter(({ outcome }) => outcome !== "outOfScope");
  return [governing, ...others.filter(({ outcome }) => SUPPORTING.includes(outcome))];
}

/** A warning may be quoted from a doc that was outdated all along, and must not stop its reply for ever. */
export function hasChanged(quote: Quote, state: PassageState, later: Result): boolean {
  if (state !== "outdated") return state !== "unchanged";
  return !later.cautions.some(
    (caution) => caution.quote?.hash === quote.hash && overlaps(caution.quote, quote),
  );
}

/** Whether a later result of the same text has a doubt that the agent was not shown. */
export function hasNewDoubt(later: Result, earlier: Result): boolean {
  const isNewCaution = (caution: Caution): boolean =>
    isAboutDocs(caution) && !earlier.cautions.some((old) => wordsOf(old) === wordsOf(caution));
  return (
    later.claims.some(({ sentence }) =>
      isWorseThan(verdictOn(sentence, later), verdictOn(sentence, earlier)),
    ) || later.cautions.some(isNewCaution)
  );
}

/** An override of Ask first was never a decision to send what the docs contradict. */
export function isWorseThan(verdict: Verdict, was: Verdict): boolean {
  return isWorse(verdict, was) || (isStop({ verdict }) && verdict !== was);
}

/** A sentence that a caution names, or that a limited check passed over, was in doubt already. */
function verdictOn(sentence: Span, { reply, claims, cautions, reader }: Result): Verdict {
  const text = reply.slice(sentence.start, sentence.end);
  const isNamed = cautions.some(({ words }) => words.some((some) => text.includes(some)));
  const least: Verdict = reader.limited || isNamed ? "CAUTION" : "ALLOW";
  const own = claims.filter((claim) => overlaps(claim.sentence, sentence));
  return mostSevere([{ verdict: least }, ...own])?.verdict ?? least;
}

/** The other cautions are about the reply or its reader, and no change to a doc brings them. */
function isAboutDocs({ reason }: Caution): boolean {
  return reason === "OMITTED_WARNING" || reason === "SOURCE_UNREAD";
}

function wordsOf({ quote, message }: Caution): string {
  return quote?.quote ?? message;
}
