import type { Answer } from "../../engine/answer.js";
import type { Condition } from "../../engine/reading.js";
import { type Candidate, differ, is, isFirm, LEAST_COVER, sharesOwnWords } from "./candidates.js";
import { isClearlyBetter } from "./fit.js";
import { areBranches, areRestatements, areSiblings, areVariants } from "./relations.js";
import type { Topic } from "./topic.js";

/** Of a rule's own words, before someone is asked which of its variants applies. */
const LEAST_COVERED_TO_ASK = 0.33;
/** The share of the best score from which a variant is heard: from afar, as it only adds doubt. */
const RELATED = 0.5;
/** The lead that is enough over an unrelated rule, when the best one also gives the reply's value. */
const NARROW_LEAD = 1.12;
/** The share of the best rule's words that another doc needs, to be heard as disagreeing with it. */
const AS_FITTING = 0.8;

/** The rules in force that answer the topic, when any disagreement among them is about one question. */
export function governingOf(
  best: Candidate,
  live: Candidate[],
  topic: Topic,
  answer?: Answer,
): Candidate[] | undefined {
  const isBacked = answer !== undefined && !differ({ answer }, best);
  const close = live.filter((one) => {
    if (one === best) return true;
    if (isBacked && isFirm(best) && !mayOverrule(one, best, topic))
      return !isClearlyBetter(best, one, topic) && !isOutdone(one, best);
    return !isClearlyBetter(best, one, topic) || isSameRule(one, best, topic);
  });
  const special =
    isBacked && isFirm(best) ? close.filter((one) => differ(one, best) && isSpecialCase(one)) : [];
  const heard = close.filter((one) => !special.includes(one));
  const rivals = heard.filter((one) => differ(one, best));
  if (!rivals.every((rival) => isAboutOneQuestion(rival, best, topic, live))) return undefined;
  const governing = heard
    .filter((one) => (rivals.length > 0 ? !is(one, "unsure") : isFirm(one)))
    .map((one) => ({ ...one, requirements: [...(one.requirements ?? []), ...special.flatMap(assumedAway)] }));
  return governing.length > 0 ? governing : undefined;
}

/** Only a narrower variant, or the same rule in another doc, can stand against a rule that plainly applies. */
function mayOverrule(one: Candidate, best: Candidate, topic: Topic): boolean {
  const isWider = isFirm(one) && !one.requirements?.length && one.scopes.length <= best.scopes.length;
  return isSameRule(one, best, topic) && (!isWider || areRestatements(one.stated, best.stated, topic));
}

/** Behind, if only a little, and no restatement that words alone would fail to show. */
function isOutdone(one: Candidate, best: Candidate): boolean {
  if (one.covers < best.covers) return true;
  const isElsewhere = one.stated.passage.doc !== best.stated.passage.doc;
  const mayConflict = isElsewhere
    ? one.shared >= best.shared * AS_FITTING
    : one.covers >= 1 && best.covered < 1;
  return best.score >= one.score * NARROW_LEAD && !mayConflict;
}

/** A rule for unusual goods, such as damaged ones, that nothing in the case points to. */
function isSpecialCase({ stated, scopes }: Candidate): boolean {
  return stated.labels.some(({ unusual }, index) => unusual && scopes[index]?.state === "unsure");
}

function assumedAway({ scopes }: Candidate): Condition[] {
  return scopes
    .filter(({ state }) => state === "unsure")
    .map(({ needs }) => ({
      kind: "requirement",
      fact: "the case",
      needs: `not “${needs}”`,
      state: "unknown",
    }));
}

/** The same rule as the best one, for another case or in another doc. */
export function isSameRule(one: Candidate, best: Candidate, topic: Topic): boolean {
  const [a, b] = [one.stated, best.stated];
  const isOpen = [one, best].some((side) => !isFirm(side) || side.requirements?.length);
  if (isOpen && areBranches(a, b)) return true;
  const isTied = areSiblings(a, b) || sharesOwnWords(one, topic) || !sharesOwnWords(best, topic);
  return isTied && isRelated(one, best) && (areVariants(a, b) || areRestatements(a, b, topic));
}

export function isRelated(one: Candidate, best: Candidate): boolean {
  return one.score >= best.score * RELATED && one.covers >= LEAST_COVER;
}

/** Only then can a disagreement be left for the rules to settle. */
function isAboutOneQuestion(rival: Candidate, best: Candidate, topic: Topic, live: Candidate[]): boolean {
  if (is(rival, "unsure") || is(best, "unsure")) return false;
  if (areVariants(rival.stated, best.stated)) {
    if (!isFirm(rival) || !isFirm(best)) return best.covered >= LEAST_COVERED_TO_ASK;
    const [wider, narrower] = [rival, best].sort((a, b) => a.scopes.length - b.scopes.length) as [
      Candidate,
      Candidate,
    ];
    if (narrower.scopes.length > wider.scopes.length) return narrower.covers >= wider.covers;
  }
  // A doc that gives two answers itself has two rules, and we cannot tell which one is restated.
  const hasTwo = (one: Candidate): boolean =>
    live.some(
      (other) =>
        other.stated.passage.doc === one.stated.passage.doc && other.covers >= 1 && differ(one, other),
    );
  return areRestatements(rival.stated, best.stated, topic) && !hasTwo(rival) && !hasTwo(best);
}
