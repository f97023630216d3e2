import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import { order } from "../../engine/units.js";
import type { Saying } from "./sayings.js";
import { rolesAgree } from "./subject.js";
import type { Topic } from "./topic.js";

export interface Fit {
  saying: Saying;
  /** The weight of the concepts that both speak of. */
  shared: number;
  /** The same, less for whatever else the saying speaks of. */
  score: number;
  /** The share of the topic's own concepts that the saying speaks of. */
  covers: number;
  /** The share of the saying's gist that the topic speaks of. */
  covered: number;
}

/** The weight from which a concept counts as spoken of in full. */
export const NEAR = { saying: 0.6, topic: 0.5 };
/** What a word that no passage has counts for against a match. */
const STRANGE = 0.5;
const SAME_ROLE_BONUS = 0.35;
const OTHER_ROLE_FACTOR = 0.6;
const FAR_BEHIND = 0.65;
/** What a word is worth in a saying's own clause over the same word elsewhere in its sentence. */
const LEAST_LEAD = 0.34;

/** How far a saying and a topic are about the same thing. Values play no part in it. */
export function fitOf(topic: Topic, saying: Saying): Fit {
  const inCommon = sum([...topic.weights.keys()], (concept) => evidence(topic, saying, concept));
  const bonus = inCommon > 0 && topic.role === saying.role && topic.role !== "plain" ? SAME_ROLE_BONUS : 0;
  const shared = (inCommon + bonus) * (rolesAgree(topic.role, saying.role) ? 1 : OTHER_ROLE_FACTOR);
  const asked = topic.own.length - topic.strange.length * (1 - STRANGE);
  const spoken = sum(topic.own, (concept) => Math.min(1, (saying.weights.get(concept) ?? 0) / NEAR.saying));
  const echoed = sum(saying.gist, (concept) => Math.min(1, (topic.weights.get(concept) ?? 0) / NEAR.topic));
  const covered = saying.gist.length > 0 ? echoed / saying.gist.length : 1;
  return {
    saying,
    shared,
    score: shared * (0.6 + 0.4 * covered),
    covers: asked > 0 ? spoken / asked : 1,
    covered,
  };
}

/** The margin: the topic has words that point to `best`, and next to none that point to `rival`. */
export function isClearlyBetter(best: Fit, rival: Fit, topic: Topic): boolean {
  const lead = (concept: string): number =>
    evidence(topic, best.saying, concept) - evidence(topic, rival.saying, concept);
  const ownLead = sum(topic.own, lead);
  // Two values in one sentence share nearly every word, so only the nearest can tell them apart.
  if (best.saying.sentence === rival.saying.sentence && rolesAgree(topic.role, rival.saying.role)) {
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

function evidence(topic: Topic, saying: Saying, concept: string): number {
  return (topic.weights.get(concept) ?? 0) * (saying.weights.get(concept) ?? 0);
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
