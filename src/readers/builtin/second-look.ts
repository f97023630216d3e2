import type { Answer } from "../../engine/answer.js";
import { type Candidate, differ, is, isFirm, isPlain, sharesOwnWords } from "./candidates.js";
import { areSiblings } from "./relations.js";
import type { Topic } from "./topic.js";

// Whether a doubt about which rule is meant could change the verdict on the reply's value.

/** Shares of the best rule's fit, within which another may be the one that is meant. */
const CONCEIVABLE = 0.4;
const LIKELY = 0.7;
/** A rule for only some cases may have a counterpart that search did not bring, so it must share more. */
const LEAST_FOR_A_VARIANT = 2.5;

/** The rule to cite when the value differs from every rule that could be meant, so that no doubt matters. */
export function wrongEitherWay(
  answer: Answer,
  live: Candidate[],
  governing: Candidate[] | undefined,
  topic: Topic,
): Candidate | undefined {
  const [best] = live;
  // A conflict, or a choice among variants with no general rule, is for a person to settle.
  if (!best || (governing && (governing.every(isFirm) || governing.filter(isFirm).length !== 1)))
    return undefined;
  const conceivable = live.filter(
    ({ score, stated }) => score >= best.score * CONCEIVABLE || stated.sentence === best.stated.sentence,
  );
  if (![...conceivable, ...(governing ?? [])].every((one) => differ({ answer }, one))) return undefined;
  const likely = conceivable.filter(
    (one) =>
      one.score >= best.score * LIKELY &&
      isPlain(one, topic) &&
      (is(one, "met") || sharesOwnWords(one, topic)),
  );
  const cited = (governing ?? likely).find(isFirm) ?? likely[0];
  if (!cited) return undefined;
  const hasCounterpart = likely.some((one) => one !== cited && areSiblings(one.stated, cited.stated));
  if (!isFirm(cited) && !hasCounterpart && cited.shared < LEAST_FOR_A_VARIANT) return undefined;
  // Its open scopes become mere terms, which a wrong value does not wait on.
  const scopes = cited.scopes.map((scope) =>
    scope.state === "met" ? scope : { ...scope, kind: "requirement" as const },
  );
  return { ...cited, scopes };
}

/** The value is not the chosen rule's but a likely neighbour's, and words that we could not place may mean that one. */
export function mayMeanAnother(
  answer: Answer,
  governing: Candidate[],
  live: Candidate[],
  { own }: Topic,
): boolean {
  const [best] = governing;
  if (!best || !governing.every((one) => differ({ answer }, one))) return false;
  const isPlaced = best.covers >= 1 && own.length > 1;
  return live.some(
    (one) =>
      !differ({ answer }, one) &&
      one.shared >= best.shared * LIKELY &&
      (!isPlaced || !isFirm(one) || one.shared >= best.shared),
  );
}
