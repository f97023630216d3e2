import { finish, type Steps } from "../util/steps.js";
import { type Circumstances, cautionsOf } from "./cautions.js";
import { Evaluation } from "./evaluation.js";
import { findingOf, quoteOf } from "./finding.js";
import { judgeLinks } from "./links.js";
import { OWNER_RULE, ruleByOwner } from "./owner-answers.js";
import type { Citation, Claim, OpenQuestion, Reading } from "./reading.js";
import type { Caution, ClaimResult, Finding, Result } from "./result.js";
import { ruleOnClaim, ruleOnQuestion } from "./rules.js";
import { groundsOfRefusals, withRefusalExplained, withStricterTerms } from "./terms.js";
import { mostSevere } from "./verdicts.js";
import { type Context, weigh } from "./weigh.js";

export type Decision = Pick<Result, "verdict" | "reason" | "headline">;

export type Judgement = Decision & Pick<Result, "claims" | "unanswered" | "cautions">;

/** The verdict: a pure function of a reading, the docs' metadata and a supplied time. */
export function judge(reading: Reading, circumstances: Circumstances): Judgement {
  return finish(judgeInSteps(reading, circumstances));
}

/** As `judge`, with a place to pause after each claim. */
export function* judgeInSteps(reading: Reading, circumstances: Circumstances): Steps<Judgement> {
  const grounds = groundsOfRefusals(reading.claims);
  // The reading's claims keep their places, so that each result can be traced to its claim.
  const claims: ClaimResult[] = [];
  for (const claim of reading.claims) {
    claims.push(judgeClaim(claim, reading, grounds, circumstances));
    yield;
  }
  claims.push(...judgeLinks(circumstances.links ?? [], reading.parts));
  const questions = reading.unanswered.map((question) => settle(question, circumstances));
  const unanswered = circumstances.isFollowUp ? [] : stillOpen(questions, reading);
  const cautions = cautionsOf(reading, unanswered, circumstances);
  return { ...decide(claims, reading, cautions), claims, unanswered, cautions };
}

/** What the docs say to a question, by the same rules. ALLOW means that they give one answer. */
export function settle({ question, statements }: OpenQuestion, context: Context): Finding {
  const evaluation = new Evaluation(withStricterTerms(weigh(statements, context)));
  return findingOf(question, ruleOnQuestion(evaluation), evaluation);
}

function judgeClaim(
  claim: Claim,
  reading: Reading,
  grounds: Citation[],
  context: Circumstances,
): ClaimResult {
  const sources = withRefusalExplained(weigh(claim.statements, context), claim, grounds);
  const evaluation = new Evaluation(withStricterTerms(sources));
  const { start, end } = reading.parts[claim.part] ?? claim.span;
  const { citation, otherValue } = claim.closest ?? {};
  const doc = citation && context.docs.get(citation.path);
  const ruling = ruleOnClaim(claim, evaluation);
  const told =
    ruling.verdict === "ESCALATE"
      ? ruleByOwner(claim, reading.parts, evaluation, context.ownerAnswers ?? [])
      : undefined;
  return {
    text: claim.text,
    ...claim.span,
    sentence: { start, end },
    answer: claim.answer?.text ?? null,
    ...findingOf(claim.question, told ?? ruling, evaluation, claim),
    ...(doc && { closest: { ...quoteOf(citation, doc), otherValue } }),
  };
}

/** Each holding line answers one question that the docs cannot settle, and no other. */
function stillOpen(questions: Finding[], { parts }: Reading): Finding[] {
  const lines = parts.filter(({ kind }) => kind === "holding").length;
  const uncertain = questions.filter(
    ({ verdict, assumptions }) => verdict === "ESCALATE" || assumptions.length,
  );
  const held = uncertain.slice(0, lines);
  return questions.filter((question) => !held.includes(question));
}

function decide(claims: ClaimResult[], reading: Reading, cautions: Caution[]): Decision {
  if (reading.parts.length === 0) {
    return { verdict: "UNAVAILABLE", reason: "NO_READING", headline: "The reply could not be read." };
  }
  const lead = leadingClaim(claims);
  if (!lead || lead.verdict === "ALLOW") return capped(passOf(claims), cautions);
  const { verdict, reason, headline } = lead;
  if (!isUncovered(lead)) return { verdict, reason, headline };
  const warning = cautions.find(({ reason }) => reason === "SENSITIVE_DATA" || reason === "OMITTED_WARNING");
  if (warning) return { verdict, reason: warning.reason, headline: warning.message };
  // With a source unread, we cannot say that no doc covers it.
  return {
    verdict,
    reason,
    headline: cautions.find((caution) => caution.reason === "SOURCE_UNREAD")?.message ?? headline,
  };
}

/** The claim that a result is about: the most severe, and among those, one that the docs speak against. */
export function leadingClaim(claims: ClaimResult[]): ClaimResult | undefined {
  const rank = (claim: ClaimResult): number => {
    if (!isUncovered(claim)) return 0;
    if (claim.closest?.otherValue) return 1;
    if (/\d/.test(claim.text)) return 2;
    // With neither a figure nor a rule near it, a statement may well be small talk.
    return claim.closest ? 3 : 4;
  };
  return mostSevere(claims.toSorted((a, b) => rank(a) - rank(b)));
}

function isUncovered({ reason, governing }: ClaimResult): boolean {
  return reason === "UNSUPPORTED" || (reason === "VAGUE" && !governing);
}

function passOf(claims: ClaimResult[]): Decision {
  if (claims.length === 0)
    return { verdict: "ALLOW", reason: "NO_POLICY_CLAIM", headline: "No policy promise here." };
  const assumptions = [...new Set(claims.flatMap((claim) => claim.assumptions))].join(" and ");
  const told = claims.find(({ trace }) => trace.some(({ rule }) => rule === OWNER_RULE));
  return {
    verdict: "ALLOW",
    reason: "SUPPORTED",
    headline: `${told?.headline.replace(/\.$/, "") ?? "Matches your docs"}${assumptions && `, if ${assumptions}`}.`,
  };
}

export function capped(decision: Decision, [first]: Caution[]): Decision {
  if (!first || decision.verdict !== "ALLOW") return decision;
  return { verdict: "CAUTION", reason: first.reason, headline: first.message };
}
