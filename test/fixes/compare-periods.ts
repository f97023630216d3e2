import { readPeriods } from "../replies/fixture.js";
import type { ModelRequest } from "../support/model-server.js";

/** Stands in for a model in an audit: it takes periods in days that share one word for answers to one question. */
export function comparePeriods(request: ModelRequest) {
  if (!request.schema?.properties?.differences) return readPeriods(request);
  const lines = [...request.user.matchAll(/^D(\d+) "(.*?((\d+) days).*)"$/gm)];
  const statementsOn = (subject) =>
    lines
      .filter(([, , text]) => text.includes(subject))
      .map(([, line, text, words, days]) => ({
        line: Number(line),
        words,
        answer: `${days} day`,
        scope: text.includes("trade") ? { fact: "customer", needs: "trade" } : null,
        status: "current",
        effective: null,
        supersedes: null,
      }));
  const differences = ["return", "voucher"].map((subject) => ({
    question: `How long is the ${subject} period?`,
    statements: statementsOn(subject),
  }));
  return { json: { differences } };
}
