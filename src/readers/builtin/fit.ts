import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import { order } from "../../engine/units.js";
import type { DocStatement } from "./statements.js";
import { rolesAgree } from "./subject.js";
import type { Topic } from "./topic.js";

export interface Fit {
  stated: DocStatement;
  /** The weight of the concepts that both speak of. */
  shared: number;
  /** The same, less for whatever else the statement speaks of. */
  score: number;
  /** The share of the topic's own concepts that the statement speaks of. */
  covers: number;
  /** The share of the statement's gist that the topic speaks of. */
  covered: number;
}

/** The weight from which a concept counts as spoken of in full. */
export const NEAR = { stated: 0.6, topic: 0.5 };
/** What a word that no passage has counts for against a match. */
const STRANGE = 0.5;
const SAME_ROLE_BONUS = 0.35;
const OTHER_ROLE_FACTOR = 0.6;
const FAR_BEHIND = 0.65;
/** What a word is worth in a statement's own clause over the same word elsewhere in its sentence. */
const LEAST_LEAD = 0.34;

/** How far a statement and a topic are about the same thing. Values play no part in it. */
export function fitOf(topic: Topic, stated: DocStatement): Fit {
  const inCommon = sum([...topic.weights.keys()], (concept) => evidence(topic, stated, concept));
  const bonus = inCommon > 0 && topic.role === stated.role && topic.role !== "plain" ? SAME_ROLE_BONUS : 0;
  const shared = (inCommon + bonus) * (rolesAgree(topic.role, stated.role) ? 1 : OTHER_ROLE_FACTOR);
  const asked = topic.own.length - topic.strange.length * (1 - STRANGE);
  const spoken = sum(topic.own, (concept) => Math.min(1, (stated.weights.get(concept) ?? 0) / NEAR.stated));
  const echoed = sum(stated.gist, (concept) => Math.min(1, (topic.weights.get(concept) ?? 0) / NEAR.topic));
  const covered = stated.gist.length > 0 ? echoed / stated.gist.length : 1;
  return {
    stated,
    shared,
    score: shared * (0.6 + 0.4 * covered),
    covers: asked > 0 ? spoken / asked : 1,
    covered,
  };
}

/** The margin: the topic has words that point to `best`, and next to none that point to `rival`. */
export function isClearlyBetter(best: Fit, rival: Fit, topic: Topic): boolean {
  const lead = (concept: string): number =>
    evidence(topic, best.stated, concept) - evidence(topic, rival.stated, concept);
  const ownLead = sum(topic.own, lead);
  // Two values in one sentence share nearly every word, so only the nearest can tell them apart.
  if (best.stated.sentence === rival.stated.sentence && rolesAgree(topic.role, rival.stated.role)) {
    return ownLead >= LEAST_LEAD;
  }
  if (rival.shared <= best.shared * FAR_BEHIND) return true;
  if (ownLead <= -LEAST_LEAD) return false;
  const concepts = [...topic.weights.keys()];
  const ahead = sum(concepts, (concept) => Math.max(0, lead(concept)));
  const behind = sum(concepts, (concept) => Math.max(0, -lead(concept)));
  if (ahead >= LEAST_LEAD && behind <= ahead / 3) return true;
  // With nothing between them, a rule that goes on about other things is another rule.
  return behind <= ahead && best.covered - rival.covered >= 0.5;
}

function evidence(topic: Topic, stated: DocStatement, concept: string): number {
  return (topic.weights.get(concept) ?? 0) * (stated.weights.get(concept) ?? 0);
}

function sum(concepts: string[], credit: (concept: string) => number): number {
  return concepts.reduce((total, concept) => total + credit(concept), 0);
}

/** Whether two values could answer one question, whatever their amounts. */
export function isSameSort(a: Answer, b: Answer): boolean {
  if (a.kind === "contact" && b.kind === "contact") return compare(a, b) !== "maybe";
  if (a.kind !== "quantity" || b.kind !== "quantity") return a.kind === b.kind;
  if (a.dimension !== b.dimension || order(a, b) === "unrelated") return false;
  if (!a.per || !b.per) return true;
  const [perA, perB] = [a.per.split("/"), b.per.split("/")];
  return perA.every((unit) => perB.includes(unit)) || perB.every((unit) => perA.includes(unit));
}
