import { cite } from "../../docs/doc.js";
import type { Answer } from "../../engine/answer.js";
import type { Citation, Condition, Span, Statement } from "../../engine/reading.js";
import { workOut } from "./formula.js";
import { findWords, locateValue, numbersIn } from "./locate.js";
import { describeQuantity, readNotation } from "./notation.js";
import type { DocLine, NumberedPrompt } from "./prompt.js";
import type { ReportedCondition, ReportedStatement } from "./schema.js";

const STATES = { met: "met", not_met: "notMet", unknown: "unknown" } as const;

/** Numbers that a sum may need without any line giving them. */
const COMMON_FACTORS = [1, 2, 7, 12, 24, 30, 52, 60, 100, 365, 1000, 1024];

/** Undefined when it points nowhere, or its value is not where it points. */
export function verifyStatement(reported: ReportedStatement, prompt: NumberedPrompt): Statement | undefined {
  const lines = reported.at.flatMap((id) => prompt.docs.get(id) ?? []);
  const noted = readNotation(reported.answer);
  if (!noted || lines.length === 0 || lines.length < reported.at.length) return undefined;
  const found = findAnswer(noted, reported, lines, prompt);
  const effective = /^\d{4}-\d\d-\d\d/.exec(reported.effective ?? "")?.[0];
  // A start date that cannot be read may still be ahead.
  if (!found || (!effective && /\d/.test(reported.effective ?? ""))) return undefined;

  const { doc } = found.line;
  const citation = citeAround(found.line, lines);
  const replaces = prompt.docs.get(reported.supersedes ?? "");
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
    if (!(sum >= 0) || !isGrounded(formula, lines, prompt)) return undefined;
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

/** A sum must use a number from the docs, and may use no number that nobody gave. */
function isGrounded(formula: string, lines: DocLine[], prompt: NumberedPrompt): boolean {
  const operands = (formula.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  const withPercents = (numbers: number[]): number[] => [
    ...numbers,
    ...numbers.map((n) => Number((n / 100).toPrecision(12))),
  ];
  const inDocs = withPercents(lines.flatMap(({ text }) => numbersIn(text)));
  const inCase = [...prompt.case.values()].flatMap(({ text }) => numbersIn(text));
  const known = [...inDocs, ...inCase, ...COMMON_FACTORS];
  return operands.some((n) => inDocs.includes(n)) && operands.every((n) => known.includes(n));
}

/** The line with the answer, and those pointed at that touch it. */
function citeAround(line: DocLine, lines: DocLine[]): Citation {
  const { doc } = line;
  const touch = (a: Span, b: Span): boolean =>
    a.end <= b.start && /^[\s*>-]{0,8}$/.test(doc.text.slice(a.end, b.start));
  const own = lines.filter((one) => one.doc === doc);
  const first = own.find((one) => touch(one, line)) ?? line;
  return cite(doc, first, own.find((one) => touch(line, one)) ?? line);
}

function onlyPlace(words: string, { quote, start }: Citation): Span | undefined {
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
