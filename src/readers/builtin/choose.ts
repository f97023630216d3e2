import type { Answer } from "../../engine/answer.js";
import type { Claim, Condition, Statement } from "../../engine/reading.js";
import { type Candidate, is, isPlain, LEAST_SCORE, type Offer, rank } from "./candidates.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { areSiblings, areVariants } from "./relations.js";
import { governingOf, isRelated, isSameRule } from "./rivals.js";
import type { Scope } from "./scopes.js";
import { mayMeanAnother, wrongEitherWay } from "./second-look.js";
import type { DocStatement } from "./statements.js";
import type { Topic } from "./topic.js";

export interface Choice {
  best: DocStatement;
  statements: Statement[];
  deniedBy?: Claim["deniedBy"];
}

/** The share of the best score from which an announced change is heard: from afar, as it only adds doubt. */
const ANNOUNCED = 0.3;

/**
 * The statements that answer a topic, or undefined unless it is plain which they are. The reply's `value`
 * never picks the rule: it only tells whether a doubt between rules could change the verdict.
 */
export function choose(
  topic: Topic,
  offers: Offer[],
  known: CustomerCase,
  docStatements: DocStatements,
  value?: Answer,
): Choice | undefined {
  const all = rank(topic, offers, known, docStatements);
  const live = all.filter((one) => one.current && !is(one, "notMet"));
  const best = live[0] ?? all.find((one) => !is(one, "notMet"));
  if (!best || !isPlain(best, topic) || all.some((one) => isBetterButRuledOut(one, best))) return undefined;

  const heard = best.current ? governingOf(best, live, topic, value) : [];
  const lone = value && wrongEitherWay(value, live, heard, topic);
  const governing = lone ? [lone] : heard;
  if (!governing) return undefined;
  if (value && mayMeanAnother(value, governing, live, topic)) return undefined;

  const others = all.filter((one) =>
    is(one, "notMet") ? isSameRule(one, best, topic) : isChangeTo(one, best),
  );
  const cited = [...governing, ...others];
  // With no other variant in sight, a word that the reply shares with the doc is only their subject.
  const matters = ({ state, settledBy }: Scope): boolean =>
    cited.length > 1 || state !== "met" || settledBy?.source !== "reply";
  return {
    best: (governing[0] ?? best).stated,
    statements: cited.map(({ stated, answer, scopes, requirements = [] }) =>
      docStatements.statement(stated, answer, [...scopes.filter(matters).map(asCondition), ...requirements]),
    ),
    deniedBy: best.scopes.find(({ deniedBy }) => deniedBy)?.deniedBy,
  };
}

/** The rule that was meant is for another case, and what is left is not its counterpart. */
function isBetterButRuledOut(one: Candidate, best: Candidate): boolean {
  const isBetter = one.score >= best.score || one.shared > best.shared + LEAST_SCORE;
  return (
    one.current &&
    is(one, "notMet") &&
    isBetter &&
    !areSiblings(one.stated, best.stated) &&
    !areVariants(one.stated, best.stated)
  );
}

/** A proposal, an announcement or a retired rule on the same subject. */
function isChangeTo(one: Candidate, best: Candidate): boolean {
  const isForThisCase = is(one, "met") && one.covers > 0 && one.score >= best.score * ANNOUNCED;
  return !one.current && (isRelated(one, best) || isForThisCase);
}

function asCondition({ state, deniedBy: _, ...scope }: Scope): Condition {
  return { ...scope, state: state === "unsure" ? "unknown" : state };
}
