import { describe, expect, test } from "vitest";
import { claims, judgeReading, outcome, part, readingOf, requirement, rule, says, scope } from "./build.js";

const general = says("Rentals", "4 day");
const express = (state, more = {}) =>
  says("Express", "1 day", { conditions: [scope("service", "express", state)], ...more });
const ifUnused = (state) => says("Rentals", "yes", { conditions: [requirement("item", "unused", state)] });
const unverified = { doc: { verified: false } };

describe("each rule gives its reason", () => {
  test.each([
    ["a vague claim", null, [general], {}, "CAUTION VAGUE"],
    [
      "a claim that a fact denies",
      "4 day",
      [general],
      { deniedBy: { fact: "a", value: "b" } },
      "HOLD CONTRADICTS_FACTS",
    ],
    [
      "a grant to someone who does not qualify",
      "yes",
      [ifUnused("notMet")],
      { stance: "grants" },
      "HOLD NOT_ELIGIBLE",
    ],
    ["the same, already done", "yes", [ifUnused("notMet")], { stance: "done" }, "HOLD NOT_ELIGIBLE"],
    ["a refusal of them", "no", [ifUnused("notMet")], { stance: "refuses" }, "ALLOW SUPPORTED"],
    [
      "a refusal of someone who qualifies",
      "no",
      [ifUnused("met")],
      { stance: "refuses" },
      "HOLD CONTRADICTS_GOVERNING",
    ],
    [
      "a grant that a second rule allows",
      "yes",
      [ifUnused("notMet"), says("Faults", "yes")],
      { stance: "grants" },
      "ALLOW SUPPORTED",
    ],
    [
      "a grant on an unknown requirement",
      "yes",
      [ifUnused("unknown")],
      { stance: "grants" },
      "ESCALATE SCOPE_UNKNOWN",
    ],
    ["a refusal on one", "no", [ifUnused("unknown")], { stance: "refuses" }, "ESCALATE SCOPE_UNKNOWN"],
    [
      "only a chat message",
      "1 day",
      [says("Chat", "1 day", { doc: { kind: "slack" } })],
      {},
      "CAUTION PROPOSAL_ONLY",
    ],
    [
      "only a future rule",
      "1 day",
      [says("Next", "1 day", { effective: "2031-03-15" })],
      {},
      "CAUTION PROPOSAL_ONLY",
    ],
    [
      "a rule that starts today",
      "1 day",
      [says("Next", "1 day", { effective: "2031-03-14" })],
      {},
      "ALLOW SUPPORTED",
    ],
    ["no doc", "1 day", [], {}, "CAUTION UNSUPPORTED"],
    [
      "only an outdated doc",
      "1 day",
      [says("Old", "1 day", { doc: { outdated: true } })],
      {},
      "CAUTION UNSUPPORTED",
    ],
    [
      "only deprecated wording",
      "1 day",
      [says("Old", "1 day", { status: "deprecated" })],
      {},
      "CAUTION UNSUPPORTED",
    ],
    [
      "an unknown scope that changes the answer",
      "4 day",
      [general, express("unknown")],
      {},
      "ESCALATE SCOPE_UNKNOWN",
    ],
    [
      "an unknown scope that does not",
      "1 day",
      [says("Rentals", "1 day"), express("unknown")],
      {},
      "ALLOW SUPPORTED",
    ],
    ["every candidate hanging on one", "1 day", [express("unknown")], {}, "ESCALATE SCOPE_UNKNOWN"],
    ["an exception for another case", "4 day", [general, express("notMet")], {}, "ALLOW SUPPORTED"],
    ["an exception for this case", "4 day", [general, express("met")], {}, "HOLD CONTRADICTS_GOVERNING"],
    [
      "an exception in a doc in doubt",
      "4 day",
      [general, express("met", unverified)],
      {},
      "ESCALATE CONFLICT_UNRESOLVED",
    ],
    ["two docs that differ", "4 day", [general, says("Other", "9 day")], {}, "ESCALATE CONFLICT_UNRESOLVED"],
    [
      "a newer, verified one of the two",
      "9 day",
      [general, says("Other", "9 day", { effective: "2031-01-01", doc: { verified: "2031-03-01" } })],
      {},
      "ESCALATE CONFLICT_UNRESOLVED",
    ],
    [
      "a macro against a policy",
      "4 day",
      [general, says("Macro", "9 day", { doc: { kind: "macro" } })],
      {},
      "ALLOW SUPPORTED",
    ],
    [
      "a macro alone",
      "4 day",
      [says("Macro", "9 day", { doc: { kind: "macro" } })],
      {},
      "HOLD CONTRADICTS_GOVERNING",
    ],
    ["business days against days", "4 business_day", [general], {}, "CAUTION UNCLEAR_MATCH"],
    [
      "a guarantee of what is discretionary",
      "yes",
      [says("Goodwill", "yes", { discretionary: true })],
      {},
      "CAUTION UNCLEAR_MATCH",
    ],
    [
      "a maybe about it",
      "yes",
      [says("Goodwill", "yes", { discretionary: true })],
      { hedged: true },
      "ALLOW SUPPORTED",
    ],
    ["a hedged contradiction", "9 day", [general], { hedged: true }, "CAUTION HEDGED_CONTRADICTION"],
    [
      "a planned change",
      "4 day",
      [general, says("Plan", "1 day", { status: "proposed" })],
      {},
      "CAUTION CHANGE_SIGNALLED",
    ],
    [
      "a planned change for another case",
      "4 day",
      [general, express("notMet", { status: "proposed" })],
      {},
      "ALLOW SUPPORTED",
    ],
    [
      "a sound doc beside one in doubt",
      "4 day",
      [says("A", "4 day", unverified), general],
      {},
      "ALLOW SUPPORTED",
    ],
  ])("%s", (_, given, statements, more, expected) => {
    const result = rule(given, statements, more);
    expect(outcome(result)).toBe(expected);
    expect(result.claims[0].trace.at(-1).rule).toBe(result.reason);
    expect(result.headline).not.toMatch(/undefined|[A-Z]+_[A-Z]+/);
  });

  test.each([
    [{ verified: false }, "CAUTION WEAK_BASIS"],
    [{ expires: "2031-03-13" }, "CAUTION WEAK_BASIS"],
    [{ expires: "2031-03-14" }, "HOLD CONTRADICTS_GOVERNING"],
    [{ verified: "2031-01-01", updated: "2031-01-02" }, "CAUTION WEAK_BASIS"],
    [{ verified: "2031-01-01", updated: "2031-01-01T15:00:00Z" }, "HOLD CONTRADICTS_GOVERNING"],
    [{ verified: true, editedSinceVerified: true }, "CAUTION WEAK_BASIS"],
    [{ ownerActive: false }, "CAUTION WEAK_BASIS"],
    [{ updated: "2031-01-02" }, "HOLD CONTRADICTS_GOVERNING"],
  ])("a contradiction of a doc with %j", (doc, expected) => {
    expect(outcome(rule("9 day", [says("Rentals", "4 day", { doc })]))).toBe(expected);
  });
});

describe("supersession", () => {
  const newer = (more) =>
    says("Update", "1 day", { supersedes: ["This replaces part 2 of RENTALS!"], ...more });

  test("a doc that names the other wins, and the loser is shown with the reason", () => {
    const [claim] = rule("4 day", [general, newer()]).claims;
    expect(claim.governing.path).toBe("Update");
    expect(claim.others).toMatchObject([{ path: "Rentals", outcome: "superseded", saysTheSame: true }]);
  });

  test("it must name every doc that differs", () => {
    expect(rule("1 day", [general, newer(), says("Third", "9 day")]).reason).toBe("CONFLICT_UNRESOLVED");
  });

  test("an earlier effective date blocks it, and a missing one does not", () => {
    const dated = says("Rentals", "4 day", { effective: "2031-02-01" });
    expect(rule("1 day", [dated, newer({ effective: "2031-01-01" })]).reason).toBe("CONFLICT_UNRESOLVED");
    expect(rule("1 day", [dated, newer()]).reason).toBe("SUPPORTED");
  });

  test("two docs that replace each other settle nothing", () => {
    const back = says("Rentals", "4 day", { supersedes: ["Replaces Update"] });
    expect(rule("1 day", [back, newer()]).reason).toBe("CONFLICT_UNRESOLVED");
  });
});

test("an unknown requirement on a general statement is an assumption in the headline", () => {
  expect(rule("yes", [ifUnused("unknown")]).headline).toBe("Matches your docs, if item is unused.");
});

test("a missing fact comes with its possible answers", () => {
  const standard = says("Rentals", "4 day", { conditions: [scope("service", "standard", "unknown")] });
  expect(rule("4 day", [standard, express("unknown")]).claims[0].missingFact).toEqual({
    name: "service",
    options: ["express", "standard"],
  });
  expect(rule("4 day", [general, express("unknown")]).claims[0].missingFact.options).toEqual([
    "express",
    "not express",
  ]);
});

describe("the whole reply", () => {
  const right = claims("4 day", [general]);
  const wrong = claims("9 day", [general]);
  const open = { question: "How long?", statements: [general] };

  test("takes its most severe claim", () => {
    const uncertain = claims("1 day", [express("unknown")]);
    expect(judgeReading(readingOf([right, wrong, claims(null, [])])).verdict).toBe("HOLD");
    expect(judgeReading(readingOf([wrong, uncertain])).verdict).toBe("ESCALATE");
  });

  test("passes with no claim, and is unavailable with no reading", () => {
    expect(outcome(judgeReading(readingOf([])))).toBe("ALLOW NO_POLICY_CLAIM");
    expect(outcome(judgeReading(readingOf([], { parts: [] })))).toBe("UNAVAILABLE NO_READING");
  });

  test.each([
    ["INSTRUCTION_IN_REPLY", { parts: [part("instruction")] }, {}],
    ["SENSITIVE_DATA", {}, { sensitive: ["a full card number"] }],
    ["EXTRACTION_GAP", { parts: [part("claim"), part("unread")] }, {}],
    ["EXTRACTION_GAP", { strays: ["9 days"] }, {}],
    ["CLAIM_UNVERIFIED", { droppedClaims: ["9 days"] }, {}],
    ["SOURCE_UNREAD", { unreadSources: ["Rentals"] }, {}],
    ["SOURCE_UNREAD", {}, { unreadable: ["scan.pdf"] }],
    ["SOURCE_UNREAD", {}, { audienceUnknown: true }],
    ["TOPIC_GAP", { unanswered: [open] }, {}],
    ["MODEL_UNAVAILABLE", {}, { limited: true }],
  ])("%s lowers a pass, and leaves a Hold", (reason, reading, sourceSettings) => {
    expect(outcome(judgeReading(readingOf([right], reading), sourceSettings))).toBe(`CAUTION ${reason}`);
    expect(judgeReading(readingOf([wrong], reading), sourceSettings).verdict).toBe("HOLD");
  });

  test("keeps a real finding as the headline while a source is unread", () => {
    expect(judgeReading(readingOf([wrong], { unreadSources: ["Rentals"] })).headline).toContain("4 days");
  });

  test("a holding line answers one question that the docs cannot settle, and no other", () => {
    const uncertain = { question: "How fast?", statements: [express("unknown")] };
    const held = (unanswered) => judgeReading(readingOf([], { parts: [part("holding")], unanswered })).reason;
    expect(held([uncertain])).toBe("NO_POLICY_CLAIM");
    expect(held([open])).toBe("TOPIC_GAP");
    expect(held([uncertain, { ...uncertain }])).toBe("TOPIC_GAP");
  });
});
