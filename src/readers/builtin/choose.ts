import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Claim, Condition, Statement } from "../../engine/reading.js";
import type { Case } from "./case.js";
import { type Fit, fitOf, isClearlyBetter } from "./fit.js";
import { areRestatements, areSiblings, areVariants } from "./kinship.js";
import type { Saying } from "./sayings.js";
import { type Scope, Scopes } from "./scopes.js";
import type { Shelf } from "./shelf.js";
import { isOf } from "./subject.js";
import type { Topic } from "./topic.js";

/** A saying that could answer a topic, with the answer it would give. */
export interface Offer {
  saying: Saying;
  answer: Answer;
  requirements?: Condition[];
}

export interface Choice {
  best: Saying;
  statements: Statement[];
  deniedBy?: Claim["deniedBy"];
  /** The answers of exceptions that may apply to this case, though nothing given points to them. */
  exceptions: Answer[];
}

interface Candidate extends Offer, Fit {
  scopes: Scope[];
  current: boolean;
}

/** Docs are full of durations and prices, so one shared word is too little for those. */
const LEAST_SHARED = { common: 1.3, rare: 1 };
const LEAST_COVER = 0.5;
/** A long clause may leave more unmatched, when much of it does match. */
const PLENTY = { shared: 3, cover: 0.4 };
/** Of a rule's own words, before someone is asked which of its variants applies. */
const LEAST_COVERED_TO_ASK = 0.33;
const LEAST_SCORE = 0.5;
/** Shares of the best score. Variants and announced changes are heard from afar, as they only add doubt. */
const RELATED = 0.5;
const ANNOUNCED = 0.3;

/** The statements that answer a topic, or undefined unless it is plain which they are. */
export function choose(topic: Topic, offers: Offer[], known: Case, shelf: Shelf): Choice | undefined {
  const all = rank(topic, offers, known, shelf);
  const live = all.filter((one) => one.current && !is(one, "notMet"));
  const best = live[0] ?? all.find((one) => !is(one, "notMet"));
  if (!best || !isPlain(best) || all.some((one) => isBetterButRuledOut(one, best))) return undefined;

  const isKin = (one: Candidate): boolean =>
    isRelated(one, best) &&
    (areVariants(one.saying, best.saying) || areRestatements(one.saying, best.saying, topic));
  const close = live.filter((one) => one === best || !isClearlyBetter(best, one, topic) || isKin(one));
  const exceptions = close.filter(
    (one) => isFirm(best) && is(one, "unsure") && areVariants(one.saying, best.saying),
  );
  const heard = close.filter((one) => !exceptions.includes(one));
  const rivals = heard.filter((one) => differ(one, best));
  if (!rivals.every((rival) => isAboutOneQuestion(rival, best, topic, live))) return undefined;
  const governing = heard.filter((one) => (rivals.length > 0 ? !is(one, "unsure") : isFirm(one)));
  if (best.current && governing.length === 0) return undefined;

  const others = all.filter((one) => (is(one, "notMet") ? isKin(one) : isChangeTo(one, best)));
  const cited = [...governing, ...others];
  // With no other variant in sight, a word that the reply shares with the doc is only their subject.
  const matters = ({ state, settledBy }: Scope): boolean =>
    cited.length > 1 || state !== "met" || settledBy?.source !== "reply";
  return {
    best: (governing[0] ?? best).saying,
    statements: cited.map(({ saying, answer, scopes, requirements = [] }) =>
      shelf.statement(saying, answer, [...scopes.filter(matters).map(asCondition), ...requirements]),
    ),
    deniedBy: best.scopes.find(({ deniedBy }) => deniedBy)?.deniedBy,
    exceptions: exceptions.filter((one) => differ(one, best)).map(({ answer }) => answer),
  };
}

function rank(topic: Topic, offers: Offer[], known: Case, shelf: Shelf): Candidate[] {
  const scopes = new Scopes(topic, known, shelf);
  return offers
    .map((offer) => ({ ...offer, ...fitOf(topic, offer.saying) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .map((fit) => ({
      ...fit,
      scopes: fit.saying.labels.map((label) => scopes.settle(label)),
      current: shelf.isCurrent(fit.saying),
    }))
    .sort((a, b) => b.score - a.score);
}

function isPlain({ answer, shared, covers }: Candidate): boolean {
  const isCommon = isOf(answer, "duration") || isOf(answer, "money");
  if (shared >= PLENTY.shared && covers >= PLENTY.cover) return true;
  return covers >= LEAST_COVER && shared >= LEAST_SHARED[isCommon ? "common" : "rare"];
}

/** The rule that was meant is for another case, and what is left is not its counterpart. */
function isBetterButRuledOut(one: Candidate, best: Candidate): boolean {
  const isBetter = one.score >= best.score || one.shared > best.shared + LEAST_SCORE;
  return (
    one.current &&
    is(one, "notMet") &&
    isBetter &&
    !areSiblings(one.saying, best.saying) &&
    !areVariants(one.saying, best.saying)
  );
}

function isRelated(one: Candidate, best: Candidate): boolean {
  return one.score >= best.score * RELATED && one.covers >= LEAST_COVER;
}

/** A proposal, an announcement or a retired rule on the same subject. */
function isChangeTo(one: Candidate, best: Candidate): boolean {
  const isForThisCase = is(one, "met") && one.covers > 0 && one.score >= best.score * ANNOUNCED;
  return !one.current && (isRelated(one, best) || isForThisCase);
}

/** Only then can a disagreement be left for the rules to settle. */
function isAboutOneQuestion(rival: Candidate, best: Candidate, topic: Topic, live: Candidate[]): boolean {
  if (is(rival, "unsure") || is(best, "unsure")) return false;
  if (areVariants(rival.saying, best.saying)) {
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
        other.saying.passage.doc === one.saying.passage.doc && other.covers >= 1 && differ(one, other),
    );
  return areRestatements(rival.saying, best.saying, topic) && !hasTwo(rival) && !hasTwo(best);
}

function is({ scopes }: Candidate, state: Scope["state"]): boolean {
  return scopes.some((scope) => scope.state === state);
}

function isFirm({ scopes }: Candidate): boolean {
  return scopes.every(({ state }) => state === "met");
}

function differ(a: Candidate, b: Candidate): boolean {
  return compare(a.answer, b.answer) === "differs";
}

function asCondition({ state, deniedBy: _, ...scope }: Scope): Condition {
  return { ...scope, state: state === "unsure" ? "unknown" : state };
}
