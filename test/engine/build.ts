import { judge } from "../../src/engine/judge.js";
import { readNotation } from "../../src/readers/model/notation.js";

export const AT = new Date("2031-03-14T12:00:00Z");

export const answer = (written) => readNotation(written);

export const scope = (fact, needs, state) => ({ kind: "scope", fact, needs, state });

export const requirement = (fact, needs, state, more = {}) => ({
  kind: "requirement",
  fact,
  needs,
  state,
  ...more,
});

/** A statement and the metadata of its doc, whose title is its path. */
export function says(path, written, { doc = {}, start = 0, ...more } = {}) {
  return {
    doc: { title: path, kind: "policy", ownerActive: true, outdated: false, audience: [], ...doc },
    citation: { path, hash: "h", line: 1, start, end: start + written.length, quote: written },
    answer: answer(written),
    status: "current",
    supersedes: [],
    discretionary: false,
    conditions: [],
    ...more,
  };
}

export function claims(written, statements, more = {}) {
  const text = written ?? "soon";
  const given = written && answer(written);
  return {
    part: 0,
    span: { start: 0, end: text.length },
    text,
    question: "What?",
    answer: given,
    hedged: false,
    stance: "rule",
    statements,
    ...more,
  };
}

export const part = (kind, text = "Some words.", count = 0) => ({
  start: 0,
  end: text.length,
  text,
  kind,
  claims: count,
});

export function readingOf(list, more = {}) {
  const parts = [list.length ? part("claim", "Some words.", list.length) : part("courtesy")];
  return { parts, claims: list, unanswered: [], strays: [], droppedClaims: [], unreadSources: [], ...more };
}

export function judgeReading(reading, more = {}) {
  const statements = [...reading.claims, ...reading.unanswered].flatMap((one) => one.statements);
  const docs = new Map(statements.map(({ citation, doc }) => [citation.path, doc]));
  return judge(reading, { docs, at: AT, ...more });
}

export const rule = (...args) => judgeReading(readingOf([claims(...args)]));

export const outcome = ({ verdict, reason }) => `${verdict} ${reason}`;
