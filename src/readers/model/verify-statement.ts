import { cite } from "../../docs/doc.js";
import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Citation, Claim, Condition, Span, Statement } from "../../engine/reading.js";
import { isNo } from "../../engine/terms.js";
import { unique } from "../../engine/words.js";
import { saysTheOpposite } from "../../language/opposites.js";
import { isGrounded, workOut } from "./formula.js";
import { findWords, locateValue } from "./locate.js";
import { describeQuantity, readNotation } from "./notation.js";
import type { DocLine, NumberedPrompt } from "./prompt.js";
import type { ReportedCondition, ReportedStatement } from "./schema.js";

const STATES = { met: "met", not_met: "notMet", unknown: "unknown" } as const;

export type SentenceClaim = Omit<Claim, "part">;

export function linesAt(ids: number[], prompt: NumberedPrompt): DocLine[] {
  return unique(ids).flatMap((id) => prompt.docs.get(id) ?? []);
}

export function agrees({ answer }: SentenceClaim, statement: Statement): boolean {
  return answer !== null && compare(answer, statement.answer) === "same";
}

/** A refusal also passes on a rule whose terms the case does not meet. */
export function couldPass(claim: SentenceClaim, statement: Statement): boolean {
  return (
    agrees(claim, statement) ||
    (claim.answer !== null && isNo(claim.answer) && statement.conditions.length > 0)
  );
}

/** The statements that stand, each with its lines, and the docs of those that do not. */
export function verifyStatements(
  reported: ReportedStatement[],
  question: string,
  prompt: NumberedPrompt,
): { statements: Statement[]; lines: DocLine[][]; unreadSources: string[] } {
  const all = reported.map((one) => ({
    statement: verifyStatement(one, question, prompt),
    lines: linesAt(one.docs, prompt),
  }));
  return {
    statements: all.flatMap(({ statement }) => statement ?? []),
    lines: all.filter(({ statement }) => statement).map(({ lines }) => lines),
    unreadSources: all.filter(({ statement }) => !statement).map(({ lines }) => lines[0]?.doc.path ?? ""),
  };
}

/** Undefined when it points nowhere, or its answer is not what stands where it points. */
function verifyStatement(
  reported: ReportedStatement,
  question: string,
  prompt: NumberedPrompt,
): Statement | undefined {
  const lines = linesAt(reported.docs, prompt);
  const noted = readNotation(reported.answer);
  if (!noted || lines.length === 0 || lines.length < unique(reported.docs).length) return undefined;
  const isPlainYes = noted.kind === "yesNo" && noted.yes && reported.conditions.length === 0;
  if (
    isPlainYes &&
    saysTheOpposite(
      question,
      lines.map(({ text }) => text),
    )
  )
    return undefined;
  const found = findAnswer(noted, reported, lines, prompt);
  const effective = /^\d{4}-\d\d-\d\d/.exec(reported.effective ?? "")?.[0];
  // A start date that cannot be read may still be ahead.
  if (!found || found.line.hole || (!effective && /\d/.test(reported.effective ?? ""))) return undefined;

  const { doc } = found.line;
  const citation = citeAround(found.line, lines);
  const replaces = prompt.docs.get(reported.supersedes ?? 0);
  return {
    citation,
    answer: found.answer,
    answerSpan: found.literal ? onlyPlace(found.answer.text, citation) : undefined,
    status: reported.status === "discretionary" ? "current" : reported.status,
    effective,
    supersedes: replaces?.doc === doc ? [replaces.text] : [],
    discretionary: reported.status === "discretionary",
    conditions: reported.conditions.map((condition) => verifyCondition(condition, prompt)),
  };
}

function findAnswer(
  answer: Answer,
  { words, formula }: ReportedStatement,
  lines: DocLine[],
  prompt: NumberedPrompt,
): { answer: Answer; line: DocLine; literal?: boolean } | undefined {
  const first = lines[0] as DocLine;
  if (answer.kind === "yesNo" || answer.kind === "options") return { answer, line: first };
  if (formula && answer.kind === "quantity" && answer.bound !== "range") {
    const sum = workOut(formula);
    // Nobody is charged part of a cent, but a rate may be one.
    const inCents = answer.dimension === "money" && !answer.per && sum >= 0.01;
    const worked = {
      ...answer,
      amount: inCents ? Math.round(Number((sum * 100).toPrecision(12))) / 100 : sum,
    };
    const given = [...prompt.case.values()].filter(({ source }) => source !== "reply");
    const texts = (some: { text: string }[]): string[] => some.map(({ text }) => text);
    if (!(sum >= 0) || !isGrounded(formula, answer, texts(lines), texts(given))) return undefined;
    return { answer: { ...worked, text: describeQuantity(worked) }, line: first };
  }
  for (const line of lines) {
    const span = locateValue(answer, words, line.text);
    if (!span) continue;
    const text = line.text.slice(span.start, span.end);
    // A bare cell such as "30" needs its unit to mean anything on a card.
    const bare = /^[\d\s.,–-]+$/.test(text) && answer.kind === "quantity";
    return { answer: bare ? answer : { ...answer, text }, line, literal: !bare };
  }
  return undefined;
}

/** The line with the answer, and those pointed at that touch it. */
export function citeAround(line: DocLine, lines: DocLine[]): Citation {
  const { doc } = line;
  const touch = (a: Span, b: Span): boolean =>
    a.end <= b.start && /^[\s*>-]{0,8}$/.test(doc.text.slice(a.end, b.start));
  const own = lines.filter((one) => one.doc === doc);
  const first = own.find((one) => touch(one, line)) ?? line;
  return cite(doc, first, own.find((one) => touch(line, one)) ?? line);
}

export function onlyPlace(words: string, { quote, start }: Citation): Span | undefined {
  const span = findWords(quote, words);
  if (!span || findWords(quote.slice(span.end), words)) return undefined;
  return { start: start + span.start, end: start + span.end };
}

function verifyCondition(reported: ReportedCondition, prompt: NumberedPrompt): Condition {
  const { kind, fact, needs } = reported;
  const line = prompt.case.get(reported.settled_by ?? "");
  const [limit, actual] = [readNotation(reported.limit ?? ""), readNotation(reported.actual ?? "")];
  // The model cannot settle a date without today's, so it may not have pointed at the line that gives it.
  const giver =
    actual && [...(line ? [line] : prompt.case.values())].find(({ text }) => locateValue(actual, null, text));
  const settler = line ?? giver;
  if (!settler) return { kind, fact, needs, state: "unknown" };
  const settledBy = { source: settler.source, text: settler.text };
  const condition: Condition = {
    kind,
    fact,
    needs,
    state: line ? STATES[reported.state] : "unknown",
    settledBy,
  };
  return giver && limit ? { ...condition, limit, actual } : condition;
}
