import type { Answer, Comparison } from "./answer.js";
import { compare } from "./compare.js";
import type { Evaluation, Ruling } from "./evaluation.js";
import { changesAhead, describe, dropUnmet, findAnswer, keepApplicable, soundFirst } from "./narrow.js";
import type { Claim } from "./reading.js";
import { isNo } from "./terms.js";
import { conditionsOf, has, type WeighedStatement } from "./weigh.js";
import { fold } from "./words.js";

type Definite = Claim & { answer: Answer };

/** The rules for one claim, first match. */
export function ruleOnClaim(claim: Claim, evaluation: Evaluation): Ruling {
  keepApplicable(evaluation);
  const { answer } = claim;
  if (!answer) return { verdict: "CAUTION", reason: "VAGUE", basis: docsAnswer(evaluation).basis };
  const definite = { ...claim, answer };
  const ruling: Ruling = claim.deniedBy
    ? { verdict: "HOLD", reason: "CONTRADICTS_FACTS", basis: docsAnswer(evaluation).basis }
    : (ruleOnEligibility(definite, evaluation) ?? ruleOnAnswer(definite, evaluation));
  return soften(ruling, evaluation, answer, claim.hedged);
}

/** What the docs say to a question that nobody has answered yet. */
export function ruleOnQuestion(evaluation: Evaluation): Ruling {
  keepApplicable(evaluation);
  const ruling = unmetTerms(evaluation) ?? docsAnswer(evaluation);
  const [governing] = ruling.basis;
  if (!governing) return ruling;
  const conditions = ruling.conditions ?? conditionsOf(governing, "requirement", "unknown");
  return soften({ ...ruling, conditions }, evaluation, governing.answer, false);
}

function docsAnswer(evaluation: Evaluation): Ruling {
  dropUnmet(evaluation);
  return findAnswer(evaluation, ["scope"]);
}

function unmetTerms({ remaining }: Evaluation): Ruling | undefined {
  const granting = remaining.filter(({ answer }) => !isNo(answer));
  const [first] = soundFirst(granting);
  if (!first || !granting.every((source) => has(source, "requirement", "notMet"))) return undefined;
  const conditions = conditionsOf(first, "requirement", "notMet");
  return { verdict: "HOLD", reason: "NOT_ELIGIBLE", basis: soundFirst(granting), conditions };
}

function ruleOnEligibility(claim: Definite, evaluation: Evaluation): Ruling | undefined {
  const unmet = unmetTerms(evaluation);
  if (!unmet) return undefined;
  evaluation.note("eligibility", `This case does not meet: ${describe(unmet.conditions ?? [])}.`);
  if (isNo(claim.answer)) return { verdict: "ALLOW", reason: "SUPPORTED", basis: unmet.basis };
  const grants = claim.answer.kind === "yesNo" || claim.stance === "grants" || claim.stance === "done";
  return grants ? unmet : undefined;
}

function ruleOnAnswer(claim: Definite, evaluation: Evaluation): Ruling {
  dropUnmet(evaluation);
  // A wrong amount is wrong whether or not the customer qualifies.
  const mayBeRight =
    claim.answer.kind === "yesNo" || evaluation.remaining.some((s) => match(claim, s) !== "differs");
  const decidesThisCase = claim.stance === "grants" || claim.stance === "refuses";
  if (!decidesThisCase) assumeTermsHold(claim, evaluation);
  const found = findAnswer(evaluation, decidesThisCase && mayBeRight ? ["scope", "requirement"] : ["scope"]);
  if (found.verdict !== "ALLOW") return found;

  const those = (wanted: Comparison): WeighedStatement[] =>
    found.basis.filter((source) => match(claim, source) === wanted);
  const [same, differing] = [those("same"), those("differs")];
  if (differing.length === found.basis.length) {
    return { verdict: "HOLD", reason: "CONTRADICTS_GOVERNING", basis: differing };
  }
  if (differing.length > 0 || same.length === 0) {
    return { verdict: "CAUTION", reason: "UNCLEAR_MATCH", basis: [...those("maybe"), ...differing, ...same] };
  }
  const conditions = conditionsOf(same[0] as WeighedStatement, "requirement", "unknown");
  return { verdict: "ALLOW", reason: "SUPPORTED", basis: same, conditions };
}

/** "Yes if unused" beside "no if used" is one rule, not a conflict: the claim assumes its own side of it. */
function assumeTermsHold(claim: Definite, evaluation: Evaluation): void {
  const terms = (source: WeighedStatement): string[] =>
    conditionsOf(source, "requirement", "unknown").map(({ needs }) => fold(needs));
  const agreeing = evaluation.remaining.filter((source) => match(claim, source) === "same");
  if (claim.answer.kind !== "yesNo" || agreeing.length === 0) return;
  evaluation.drop("dependsOnFact", (source) => {
    const otherSide = agreeing.some(
      (one) =>
        one.citation.path === source.citation.path &&
        terms(source).some((term) => !terms(one).includes(term)),
    );
    const when = describe(conditionsOf(source, "requirement", "unknown"));
    return otherSide && match(claim, source) === "differs" && `It applies only in another case (${when}).`;
  });
}

function match(claim: Definite, source: WeighedStatement): Comparison {
  const result = compare(claim.answer, source.answer);
  if (!source.discretionary) return result;
  // What is left to discretion can be neither guaranteed nor ruled out.
  if (result === "differs") return source.answer.kind === "yesNo" ? "maybe" : result;
  return claim.hedged ? result : "maybe";
}

function soften(ruling: Ruling, evaluation: Evaluation, answer: Answer, hedged: boolean): Ruling {
  const { verdict, reason, basis } = ruling;
  if (verdict !== "ALLOW" && verdict !== "HOLD") return ruling;
  const caution = (why: Ruling["reason"], against?: WeighedStatement): Ruling => {
    evaluation.note(
      reason,
      `Would be ${verdict === "ALLOW" ? "Good to send" : "a Hold"}, but for the next rule.`,
    );
    return { ...ruling, verdict: "CAUTION", reason: why, against };
  };
  if (reason !== "CONTRADICTS_FACTS" && basis.every(({ weakness }) => weakness)) return caution("WEAK_BASIS");
  if (verdict === "HOLD") return hedged ? caution("HEDGED_CONTRADICTION") : ruling;
  const change = changesAhead(evaluation).find((source) => compare(answer, source.answer) === "differs");
  return change ? caution("CHANGE_SIGNALLED", change) : ruling;
}
