import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Condition } from "../../engine/reading.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { type Fit, fitOf } from "./fit.js";
import { type Scope, Scopes } from "./scopes.js";
import type { DocStatement } from "./statements.js";
import { isOf } from "./subject.js";
import type { Topic } from "./topic.js";

/** A statement that could answer a topic, with the answer it would give. */
export interface Offer {
  stated: DocStatement;
  answer: Answer;
  requirements?: Condition[];
}

export interface Candidate extends Offer, Fit {
  scopes: Scope[];
  current: boolean;
}

export const LEAST_SCORE = 0.5;
export const LEAST_COVER = 0.5;
/** Docs are full of durations and prices, so one shared word among others is too little for those. */
const LEAST_SHARED = { common: 1.3, rare: 1 };
/** A long clause may leave more unmatched, when much of it does match. */
const PLENTY = { shared: 2, cover: 0.4 };

/** The offers that bear on a topic, best first. Their answers play no part in the order. */
export function rank(
  topic: Topic,
  offers: Offer[],
  known: CustomerCase,
  docStatements: DocStatements,
): Candidate[] {
  const scopes = new Scopes(topic, known, docStatements);
  const isForOthers = ({ stated }: Offer): boolean =>
    stated.setting.some((label) => scopes.settle(label).state === "notMet");
  return offers
    .map((offer) => ({ ...offer, ...fitOf(topic, offer.stated) }))
    .filter((fit) => fit.score >= LEAST_SCORE && !isForOthers(fit))
    .map((fit) => ({
      ...fit,
      scopes: fit.stated.labels.map((label) => scopes.settle(label)),
      current: docStatements.isCurrent(fit.stated),
    }))
    .sort((a, b) => b.score - a.score);
}

/** Whether it has enough in common with the topic to be about the same thing. */
export function isPlain({ answer, shared, covers, covered }: Candidate, { own }: Topic): boolean {
  // "The charge is $5" names no subject, since every sum is a charge.
  const isWhole = covers >= 1 && (covered >= 1 || (own.length > 0 && !isOf(answer, "money")));
  const isCommon = (isOf(answer, "duration") || isOf(answer, "money")) && !isWhole;
  if (shared >= PLENTY.shared && covers >= PLENTY.cover) return true;
  return covers >= LEAST_COVER && shared >= LEAST_SHARED[isCommon ? "common" : "rare"];
}

/** Whether it is tied to the topic by more than its headings and neighbours. */
export function sharesOwnWords({ stated }: Candidate, { own }: Topic): boolean {
  return stated.own.some((concept) => own.includes(concept));
}

export function is({ scopes }: Candidate, state: Scope["state"]): boolean {
  return scopes.some((scope) => scope.state === state);
}

export function isFirm({ scopes }: Candidate): boolean {
  return scopes.every(({ state }) => state === "met");
}

export function differ(a: { answer: Answer }, b: { answer: Answer }): boolean {
  return compare(a.answer, b.answer) === "differs";
}
