import { describe, expect, test } from "vitest";
import { compare } from "../../src/engine/compare.js";
import { settleCondition } from "../../src/engine/conditions.js";
import { settle } from "../../src/engine/judge.js";
import {
  AT,
  answer,
  claims,
  judgeReading,
  outcome,
  readingOf,
  requirement,
  rule,
  says,
  scope,
} from "./build.js";

describe("a rule with stricter terms still counts when this case fails them", () => {
  const age = (needs, state) => requirement("age", needs, state);
  const lenient = says("Rentals", "yes", { conditions: [age("under 30 days", "met")] });
  const strict = (conditions = [], more = {}) =>
    says("Offers", "yes", { conditions: [age("under 7 days", "notMet"), ...conditions], ...more });
  const onSale = (state) => [scope("item", "on sale", state)];

  test.each([
    ["as an exception", strict(onSale("met")), "HOLD CONTRADICTS_GOVERNING", "ALLOW SUPPORTED"],
    [
      "as a replacement",
      strict([], { supersedes: ["Replaces Rentals"] }),
      "HOLD CONTRADICTS_GOVERNING",
      "ALLOW SUPPORTED",
    ],
    [
      "as a possible exception",
      strict(onSale("unknown")),
      "ESCALATE SCOPE_UNKNOWN",
      "ESCALATE SCOPE_UNKNOWN",
    ],
    ["as a rival", strict(), "ESCALATE CONFLICT_UNRESOLVED", "ESCALATE CONFLICT_UNRESOLVED"],
    ["but not for another case", strict(onSale("notMet")), "ALLOW SUPPORTED", "HOLD CONTRADICTS_GOVERNING"],
  ])("%s", (_, other, granted, refused) => {
    expect(outcome(rule("yes", [lenient, other], { stance: "grants" }))).toBe(granted);
    expect(outcome(rule("no", [lenient, other], { stance: "refuses" }))).toBe(refused);
  });

  test.each([
    ["another way to qualify", says("Faults", "yes", { conditions: [requirement("item", "faulty", "met")] })],
    ["another tier of the same doc", says("Offers", "yes", { start: 50, conditions: lenient.conditions })],
    ["a more generous exception", { ...lenient, conditions: [...lenient.conditions, ...onSale("met")] }],
  ])("and does not stand in the way of %s", (_, other) => {
    expect(outcome(rule("yes", [strict(), other], { stance: "grants" }))).toBe("ALLOW SUPPORTED");
  });
});

test("stating the rule behind a refusal grants nothing", () => {
  const ifUnused = [says("Rentals", "yes", { conditions: [requirement("item", "unused", "notMet")] })];
  const [stated, refused] = [claims("yes", ifUnused), claims("no", ifUnused, { stance: "refuses" })];
  expect(outcome(judgeReading(readingOf([stated, refused])))).toBe("ALLOW SUPPORTED");
  expect(outcome(judgeReading(readingOf([stated])))).toBe("HOLD NOT_ELIGIBLE");
  expect(outcome(judgeReading(readingOf([{ ...stated, stance: "grants" }, refused])))).toBe(
    "HOLD NOT_ELIGIBLE",
  );
});

test("a ban that this case escapes does not rule it out", () => {
  const ban = says("Rentals", "no", { conditions: [requirement("item", "damaged", "notMet")] });
  const finding = settle(
    { question: "May I?", statements: [ban] },
    { docs: new Map([["Rentals", ban.doc]]), at: AT },
  );
  expect(outcome(finding)).toBe("CAUTION UNSUPPORTED");
});

test.each([
  ["Rentals 2031 replaces the old leaflet.", "ESCALATE CONFLICT_UNRESOLVED"],
  ["Rentals 2031 replaces Rentals.", "ALLOW SUPPORTED"],
])("a title inside a longer one does not name its doc: %s", (words, expected) => {
  const newer = says("Rentals 2031", "2 day", { supersedes: [words] });
  expect(outcome(rule("2 day", [says("Rentals", "4 day"), newer]))).toBe(expected);
});

test.each([
  ["only: Pro+", "only: Pro", "differs"],
  ["only: C#", "only: C++", "differs"],
  ["only: ★★★", "only: ★", "differs"],
  ["only: pro +", "only: Pro+", "same"],
  ["100 Mbps", "100 Gbps", "maybe"],
  ["100 points", "100 miles", "maybe"],
  ["3 users", "3 user", "same"],
  ["3 count", "3 users", "same"],
  ["10 USD /month", "10 USD /user", "maybe"],
  ["10 USD /month", "12 USD /user", "differs"],
  ["10 USD /team", "10 USD /user", "differs"],
  ["time 09:00..20:00", "time 09:00", "maybe"],
  ["time 09:00", "time 09:00..20:00", "same"],
  ["5..7 day", ">= 5 day", "maybe"],
])("%s against %s is %s", (given, docs, expected) => {
  expect(compare(answer(given), answer(docs))).toBe(expected);
});

test.each([
  ["<= 24 hour", "date 2031-03-14", "met"],
  ["<= 24 hour", "date 2031-03-13", "unknown"],
  ["<= 24 hour", "date 2031-03-12", "notMet"],
  ["<= 48 hour", "date 2031-03-13", "met"],
  ["<= 6 month", "date 07-10", "unknown"],
  ["<= 30 day", "date 07-10", "notMet"],
  ["<= 30 day", "date 03-01", "met"],
  [">= 7 day", "date 03-20", "notMet"],
])("a date settles %s only as far as it can: %s", (limit, actual, state) => {
  const condition = requirement("age", limit, "unknown", { limit: answer(limit), actual: answer(actual) });
  expect(settleCondition(condition, AT).state).toBe(state);
});
