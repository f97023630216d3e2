import { compare } from "../../../engine/compare.js";
import type { Claim, Statement } from "../../../engine/reading.js";
import type { ClaimResult, OtherEvidence, Outcome } from "../../../engine/result.js";
import { fold } from "../../../engine/words.js";
import type { Examined } from "../examine.js";
import type { CheckContext } from "../input.js";
import {
  areOneRule,
  caseWords,
  isLimitedElsewhere,
  type Known,
  remarksBeyond,
  speechOf,
  wordsAbove,
  wordsBeyond,
} from "./cases.js";
import { isStated } from "./correction.js";
import { pointsTo, standsAlone } from "./exception.js";
import {
  type InDoc,
  inDoc,
  type Mismatch,
  type QuotedStatement,
  quotedStatementOf,
  says,
  scopeBeyond,
} from "./statements.js";
import { isNarrower } from "./validate.js";

type Other = OtherEvidence & QuotedStatement;

/** A held claim, and what is needed to tell which doc taught it. */
interface Held extends Known {
  claim: Claim;
  governing: InDoc;
  others: Other[];
  place(statement: QuotedStatement): InDoc | undefined;
}

/** A rule that lost to an exception still holds for every other case. */
const OUTRANKED: Outcome[] = ["overridden", "superseded"];

/** The statements in the docs that gave a held reply its answer, each with what is wrong with it. */
export function mismatchesIn({ judgement, saved }: Examined, about: CheckContext): Mismatch[] {
  // With a source unread, we cannot say what the docs' answer is.
  if (judgement.cautions.some(({ reason }) => reason === "SOURCE_UNREAD")) return [];
  const place = (statement: QuotedStatement): InDoc | undefined => inDoc(statement, about.library);
  const told = [about.customer, ...Object.values(about.facts)].join(". ");
  const knowsScopes = saved.reader.name !== "builtin";
  return saved.reading.claims.flatMap((claim, index) => {
    const result = judgement.claims[index] as ClaimResult;
    const rule = result.governing && quotedStatementOf(result.governing, claim);
    const governing = rule && result.reason === "CONTRADICTS_GOVERNING" && isStated(rule) && place(rule);
    if (!governing) return [];
    const others = result.others.flatMap((other) => quotedStatementOf(other, claim) ?? []);
    return others
      .filter(({ saysTheSame, path }) => saysTheSame && path !== rule.path)
      .flatMap((other) => mismatchOf(other, { claim, governing, others, told, knowsScopes, place }) ?? [])
      .filter(({ wrong, right }) => !isNarrower(right.doc.meta, wrong.doc.meta));
  });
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

/** A side of a conflict, against the one that a reviewer chose. What looked like a conflict may be an exception. */
export function mismatchWithChosen(wrong: InDoc, right: InDoc, chooser: string): Mismatch {
  const why = `${contrast(`“${wrong.statement.title}”`, wrong, right)}, and ${chooser} chose that as right.`;
  const saysNoLess = wordsBeyond(wrong, right).length === 0;
  if (saysNoLess && standsAlone(right, wrong, { told: "", knowsScopes: false }))
    return { kind: "exception", wrong, right, why, isPlain: true };
  const { narrowing } = speechOf(right);
  const namesCase =
    wordsBeyond(right, wrong).length > 0 || wordsAbove(right, wrong).some((word) => narrowing.has(word));
  const isPlain = saysNoLess && !namesCase && !isLimitedElsewhere(right, wrong);
  return { kind: "correction", wrong, right, why, isPlain };
}

function mismatchOf(other: Other, held: Held): Mismatch | undefined {
  const wrong = held.place(other);
  // "We used to" is history, and stays.
  if (!wrong || asRead(other, held)?.status !== "current" || !isStated(other)) return undefined;
  if (other.outcome === "macro" || other.outcome === "excluded") return behindTheRule(wrong, held);
  if (!OUTRANKED.includes(other.outcome)) return undefined;
  if (!isReplaced(other, held)) return withoutException(wrong, held);
  const { governing } = held;
  return corrected("This superseded doc", wrong, governing, remarksBeyond(governing, wrong).length === 0);
}

/** Only by a doc that names no case of its own. */
function isReplaced(other: Other, held: Held): boolean {
  const older = held.place(other);
  const { governing } = held;
  return (
    !!older &&
    other.outcome === "superseded" &&
    !hasTermsBeyond(governing, older, held) &&
    areOneRule(governing, older)
  );
}

function withoutException(wrong: InDoc, held: Held): Mismatch | undefined {
  const { governing: right, others } = held;
  const isNamed = others.some(({ path, outcome }) => path === wrong.doc.path && outcome === "agrees");
  if (isNamed || pointsTo(right.doc, wrong)) return undefined;
  const why = `${contrast("This doc names no exception and", wrong, right)}, at least for some cases.`;
  return { kind: "exception", wrong, right, why, isPlain: standsAlone(right, wrong, held) };
}

/** A macro or an outdated doc follows the rule for the cases that it speaks of, which may be no exception's. */
function behindTheRule(wrong: InDoc, held: Held): Mismatch | undefined {
  const { governing, others } = held;
  const { kind, outdated } = wrong.doc.meta;
  const generals = others
    .filter((other) => OUTRANKED.includes(other.outcome) && !isReplaced(other, held))
    .flatMap((other) => held.place(other) ?? []);
  const isForException =
    !hasTermsBeyond(governing, wrong, held) &&
    (generals.length === 0 || wordsBeyond(governing, wrong).length === 0);
  const right = isForException
    ? governing
    : generals.find((one) => !hasTermsBeyond(one, wrong, held) && !hasTermsBeyond(wrong, one, held));
  if (!right) {
    const isAlone = kind === "macro" && !outdated && generals.length === 0;
    const mismatch = isAlone ? withoutException(wrong, held) : undefined;
    // A macro goes to customers, so the words of a policy may not suit it.
    return mismatch && { ...mismatch, isPlain: false };
  }
  if (compare(wrong.statement.value, right.statement.value) !== "differs") return undefined;
  const label = `This ${outdated ? "outdated " : ""}${kind === "macro" ? "macro" : "doc"}`;
  return corrected(label, wrong, right, namesNoCase(right, wrong, held));
}

function namesNoCase(rule: InDoc, other: InDoc, { told, knowsScopes, claim }: Held): boolean {
  const speech = speechOf(rule);
  const ofCase = caseWords(`${told}. ${claim.text}`, speech);
  const isCase = (word: string): boolean => ofCase.includes(word) || speech.narrowing.has(word);
  const beyond = wordsBeyond(rule, other);
  if ([...beyond, ...wordsAbove(rule, other)].some(isCase)) return false;
  // The doc that it replaces may be the general rule, and out of sight.
  const isReplacing = rule.passage.status.some(({ text }) => speech.has("supersedes", text));
  if (isReplacing) return areOneRule(rule, other) && remarksBeyond(rule, other).length === 0;
  const makesAnException = speech.has("except", other.statement.quote);
  return knowsScopes || (beyond.length === 0 && !makesAnException && !isLimitedElsewhere(rule, other));
}

/** Whether the reader saw a scope or a requirement in `narrow` that `general` does not have. */
function hasTermsBeyond(narrow: InDoc, general: InDoc, held: Held): boolean {
  const termsOf = ({ statement }: InDoc): string[] =>
    (asRead(statement, held)?.conditions ?? [])
      .filter(({ kind }) => kind === "requirement" && held.knowsScopes)
      .map(({ needs }) => fold(needs));
  return (
    scopeBeyond(narrow.statement, general.statement).length > 0 ||
    termsOf(narrow).some((needs) => !termsOf(general).includes(needs))
  );
}

function asRead({ path, start }: QuotedStatement, { claim }: Held): Statement | undefined {
  return claim.statements.find(({ citation }) => citation.path === path && citation.start === start);
}

function corrected(label: string, wrong: InDoc, right: InDoc, isPlain: boolean): Mismatch {
  return { kind: "correction", wrong, right, why: `${contrast(label, wrong, right)}.`, isPlain };
}

function contrast(label: string, { statement: wrong }: InDoc, { statement: right }: InDoc): string {
  return `${label} ${says(wrong, "says one thing")}, but “${right.title}” ${says(right, "says the opposite")}`;
}
