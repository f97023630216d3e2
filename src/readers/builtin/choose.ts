import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Claim, Condition, Statement } from "../../engine/reading.js";
import type { Case } from "./case.js";
import { type Fit, fitOf, isClearlyBetter } from "./fit.js";
import type { Saying } from "./sayings.js";
import { type Scope, Scopes } from "./scopes.js";
import type { Shelf } from "./shelf.js";
import { rolesAgree } from "./subject.js";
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
}

interface Candidate extends Offer, Fit {
  scopes: Scope[];
  current: boolean;
}

/** Docs are full of durations and prices, so one shared word is too little for those. */
const LEAST_SHARED = { common: 1.3, rare: 1 };
const LEAST_COVER = 0.5;
/** Variants, exceptions and announced changes are heard from further off, as they can only add doubt. */
const RELATED = 0.5;
const ANNOUNCED = 0.3;

/** The statements that answer a topic, or undefined unless it is plain which they are. */
export function choose(topic: Topic, offers: Offer[], known: Case, shelf: Shelf): Choice | undefined {
  const scopes = new Scopes(topic, known, shelf);
  const all = offers
    .map((offer) => ({ ...offer, ...fitOf(topic, offer.saying) }))
    .filter(({ score }) => score >= RELATED)
    .map(
      (offer): Candidate => ({
        ...offer,
        scopes: offer.saying.labels.map((label) => scopes.settle(label)),
        current: shelf.isCurrent(offer.saying),
      }),
    )
    .sort((a, b) => b.score - a.score);
  const live = all.filter((one) => one.current && !is(one, "notMet"));
  const best = live[0] ?? all.find((one) => !is(one, "notMet"));
  if (!best || !isPlain(best)) return undefined;
  // The rule that fits best is for another case, and what is left is not its counterpart.
  if (all.some((one) => one.current && one.shared > best.shared + RELATED && !isVariant(one, best)))
    return undefined;

  const isRelated = (one: Candidate): boolean =>
    one.score >= best.score * RELATED && one.covers >= LEAST_COVER;
  const heard = live.filter(
    (one) =>
      one === best ||
      !isClearlyBetter(best, one, topic) ||
      (isRelated(one) && (isVariant(one, best) || restates(one, best, topic))),
  );
  const firm = heard.filter((one) => !is(one, "unsure") && !is(one, "unknown"));
  const rivals = heard.filter((one) => differ(one, best));
  if (rivals.some((one) => is(one, "unsure") || is(best, "unsure") || !isExplained(one, best, topic, live)))
    return undefined;
  if (best.current && rivals.length === 0 && firm.length === 0) return undefined;

  const governing = rivals.length > 0 ? heard.filter((one) => !is(one, "unsure")) : firm;
  const others = all.filter((one) => isRelated(one) && is(one, "notMet") && isVariant(one, best));
  const changes = all.filter(
    (one) =>
      !one.current &&
      one.score >= best.score * ANNOUNCED &&
      one.covers > 0 &&
      (isRelated(one) || is(one, "met")) &&
      !others.includes(one),
  );
  return {
    best: (governing[0] ?? best).saying,
    statements: [...governing, ...others, ...changes].map(({ saying, answer, scopes, requirements = [] }) =>
      shelf.statement(saying, answer, [...scopes.map(asCondition), ...requirements]),
    ),
    deniedBy: best.scopes.find(({ deniedBy }) => deniedBy)?.deniedBy,
  };
}

function isPlain({ answer, shared, covers }: Candidate): boolean {
  const isCommon =
    answer.kind === "quantity" && (answer.dimension === "duration" || answer.dimension === "money");
  return covers >= LEAST_COVER && shared >= LEAST_SHARED[isCommon ? "common" : "rare"];
}

function is({ scopes }: Candidate, state: Scope["state"]): boolean {
  return scopes.some((scope) => scope.state === state);
}

function differ(a: Candidate, b: Candidate): boolean {
  return compare(a.answer, b.answer) === "differs";
}

/** The same rule for another case: the words differ only in what names the case. */
function isVariant(a: Candidate, b: Candidate): boolean {
  const named = [a, b].flatMap(({ saying }) => saying.labels.flatMap(({ options }) => options.flat()));
  const needs = ({ saying }: Candidate): string =>
    saying.labels.map(({ options, band }) => band?.text ?? options).join();
  const saysNoMore = (one: Candidate, other: Candidate): boolean =>
    one.saying.gist.every((concept) => named.includes(concept) || other.saying.weights.has(concept));
  return (
    needs(a) !== needs(b) &&
    rolesAgree(a.saying.role, b.saying.role) &&
    (saysNoMore(a, b) || saysNoMore(b, a))
  );
}

/** Two docs that both say all that the topic does, and one nothing else. */
function restates(a: Candidate, b: Candidate, { own }: Topic): boolean {
  const saysAll = ({ saying }: Candidate): boolean => own.every((concept) => saying.own.includes(concept));
  const saysNoMore = (one: Candidate, other: Candidate): boolean =>
    one.saying.own.every((concept) => other.saying.own.includes(concept));
  const apart = a.saying.passage.doc !== b.saying.passage.doc && rolesAgree(a.saying.role, b.saying.role);
  return apart && own.length >= 2 && saysAll(a) && saysAll(b) && (saysNoMore(a, b) || saysNoMore(b, a));
}

/** Whether the rules can be left to settle a disagreement, because it is truly about one question. */
function isExplained(rival: Candidate, best: Candidate, topic: Topic, live: Candidate[]): boolean {
  const met = ({ scopes }: Candidate): number => scopes.filter(({ state }) => state === "met").length;
  if (isVariant(rival, best) && (is(rival, "unknown") || is(best, "unknown") || met(rival) !== met(best)))
    return true;
  // A doc that gives two answers itself has two rules, and we cannot tell which one is restated.
  const hasTwo = (one: Candidate): boolean =>
    live.some(
      (other) =>
        other.saying.passage.doc === one.saying.passage.doc && other.covers === 1 && differ(one, other),
    );
  return restates(rival, best, topic) && !hasTwo(rival) && !hasTwo(best);
}

function asCondition({ state, deniedBy: _, ...scope }: Scope): Condition {
  return { ...scope, state: state === "unsure" ? "unknown" : state };
}
