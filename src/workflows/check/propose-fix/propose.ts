import { compare } from "../../../engine/compare.js";
import type { Claim } from "../../../engine/reading.js";
import type { ClaimResult, Fix, OtherEvidence, Outcome } from "../../../engine/result.js";
import type { Examined } from "../examine.js";
import type { CheckContext } from "../input.js";
import { correction, type InDoc } from "./correction.js";
import { exceptionNotes } from "./exception.js";
import { readsRightly } from "./read-back.js";
import { type Change, type QuotedStatement, quotedStatementOf, says, scopeBeyond } from "./statements.js";

type Other = OtherEvidence & QuotedStatement;

/** A rule that lost to an exception still holds for every other case. */
const OUTRANKED: Outcome[] = ["overridden", "superseded"];

/** The change to a doc that would have kept a held reply from being written. It asks no model. */
export function proposeFix(examined: Examined, about: CheckContext): Fix | null {
  const change = proposeChange(examined, about);
  if (!change) return null;
  const { path, before, after, why, hash, start } = change;
  return { path, before, after, why, hash, start };
}

export function proposeChange(examined: Examined, about: CheckContext): Change | undefined {
  const { judgement, saved } = examined;
  // With a source unread, we cannot say what the docs' answer is.
  if (judgement.cautions.some(({ reason }) => reason === "SOURCE_UNREAD")) return undefined;
  for (const [index, result] of judgement.claims.entries()) {
    const claim = saved.reading.claims[index];
    const change =
      claim && result.reason === "CONTRADICTS_GOVERNING" && changeFor(claim, result, examined, about);
    if (change) return change;
  }
  return undefined;
}

/** The statements of the first conflict in a reply. */
export function conflictIn({ judgement, saved }: Examined): QuotedStatement[] {
  const index = judgement.claims.findIndex(({ reason }) => reason === "CONFLICT_UNRESOLVED");
  const [result, claim] = [judgement.claims[index], saved.reading.claims[index]];
  if (!result || !claim) return [];
  return result.others.flatMap(
    (other) => (other.outcome === "conflicts" && quotedStatementOf(other, claim)) || [],
  );
}

function changeFor(
  claim: Claim,
  result: ClaimResult,
  { found, saved }: Examined,
  about: CheckContext,
): Change | undefined {
  const governing = result.governing && quotedStatementOf(result.governing, claim);
  if (!governing) return undefined;
  const others = result.others.flatMap((other) => quotedStatementOf(other, claim) ?? []);
  const held = saved.reply.slice(result.sentence.start, result.sentence.end);
  const inDoc = (statement: QuotedStatement): InDoc | undefined => {
    const doc = found.passages.find((passage) => passage.doc.path === statement.path)?.doc;
    return doc && { statement, doc };
  };

  for (const other of others.filter(({ saysTheSame, path }) => saysTheSame && path !== governing.path)) {
    const isGeneral = OUTRANKED.includes(other.outcome) && scopeBeyond(governing, other).length > 0;
    const [wrong, right] = [other, isGeneral ? governing : ruleFor(other, governing, others)].map(
      (statement) => statement && inDoc(statement),
    );
    if (!wrong || !right) continue;
    if (!isGeneral) {
      const docLabel = labelIfBehind(other, wrong, claim);
      const why = `${docLabel} ${says(other, "says one thing")}, but “${right.statement.title}” ${says(right.statement, "says the opposite")}.`;
      const change = docLabel && correction(wrong, right, why);
      if (change) return change;
    } else if (!others.some(({ path, outcome }) => path === other.path && outcome === "agrees")) {
      for (const change of exceptionNotes(wrong, right)) {
        if (readsRightly(change, held, found.passages, about)) return change;
      }
    }
  }
  return undefined;
}

/** What to call a doc that should simply follow the rule in force. "We used to" is history, and stays. */
function labelIfBehind(
  { outcome, path, start }: Other,
  { doc }: InDoc,
  { statements }: Claim,
): string | undefined {
  const own = statements.find(({ citation }) => citation.path === path && citation.start === start);
  if (own?.status !== "current") return undefined;
  if (outcome === "excluded") return doc.meta.kind === "macro" ? "This outdated macro" : "This outdated doc";
  if (outcome === "macro") return "This macro";
  return outcome === "superseded" ? "This superseded doc" : undefined;
}

/** The rule for the cases that `wrong` speaks of: a general macro must not take an exception's answer. */
function ruleFor(wrong: Other, governing: QuotedStatement, others: Other[]): QuotedStatement | undefined {
  const general = others.filter(
    (other) => OUTRANKED.includes(other.outcome) && scopeBeyond(governing, other).length > 0,
  );
  const [rule] = [governing, ...general].filter((one) => scopeBeyond(one, wrong).length === 0);
  const isNarrower = rule && scopeBeyond(wrong, rule).length > 0 && rule !== governing;
  return rule && !isNarrower && compare(wrong.value, rule.value) === "differs" ? rule : undefined;
}
