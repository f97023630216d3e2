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
  /** The same, less for what else the saying speaks of and for a value in another role. */
  score: number;
  /** The share of the topic's own concepts that the saying speaks of. */
  covers: number;
  /** The share of the saying's own concepts that the topic speaks of. */
  covered: number;
}

/** A concept in a saying's sentence or headings counts as spoken of in full. */
const NEAR = 0.6;
const STRANGE = 0.5;
const OTHER_ROLE = 0.6;
const FAR_BEHIND = 0.65;
const LEAST_LEAD = 0.35;

/** How far a saying and a topic are about the same thing. Values play no part in it. */
export function fitOf(topic: Topic, saying: Saying): Fit {
  let shared = 0;
  for (const [concept, weight] of topic.weights) shared += weight * (saying.weights.get(concept) ?? 0);
  const spoken = share(topic.own, (concept) => (saying.weights.get(concept) ?? 0) / NEAR);
  const covers =
    topic.own.length === 0
      ? 1
      : (spoken * topic.own.length) / (topic.own.length - topic.strange.length * (1 - STRANGE));
  const covered = share(saying.gist, (concept) => (topic.weights.get(concept) ?? 0) / 0.5);
  const role = rolesAgree(topic.role, saying.role) ? 1 : OTHER_ROLE;
  return { saying, shared: shared * role, score: shared * (0.6 + 0.4 * covered) * role, covers, covered };
}

/** The margin: the topic has words that point to `best`, and next to none that point to `rival`. */
export function isClearlyBetter(best: Fit, rival: Fit, topic: Topic): boolean {
  if (rival.score <= best.score * FAR_BEHIND) return true;
  let [ahead, behind] = [0, 0];
  for (const [concept, weight] of topic.weights) {
    const lead =
      weight * ((best.saying.weights.get(concept) ?? 0) - (rival.saying.weights.get(concept) ?? 0));
    if (lead > 0) ahead += lead;
    else behind -= lead;
  }
  if (ahead >= LEAST_LEAD && behind <= ahead / 3) return true;
  // With nothing between them, a rule that goes on about other things is another rule.
  return behind <= ahead && best.covered - rival.covered >= 0.5;
}

function share(concepts: string[], credit: (concept: string) => number): number {
  if (concepts.length === 0) return 1;
  return concepts.reduce((sum, concept) => sum + Math.min(1, credit(concept)), 0) / concepts.length;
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
