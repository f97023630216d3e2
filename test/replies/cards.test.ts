import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changeRuns } from "../../blocks/changes.js";
import { quoteRuns } from "../../blocks/replies/card-blocks.js";
import { checkForm } from "../../blocks/replies/forms.js";
import { messagesFor } from "../../blocks/replies/screens.js";
import { whyModal } from "../../blocks/replies/why-modal.js";
import { escapeText, link, MAX_MESSAGE_SIZE, sizeOf } from "../../blocks/text.js";
import { outcomeSchema, reasonSchema, verdictSchema } from "../../src/engine/result.js";

const SEEDED = { seed: 2026, numRuns: 150 };
const ID = "f".repeat(32);

// Short bits repeated, so that texts are often long and costly to serialise.
const bit = fc.constantFrom(
  "word ",
  "<!channel>",
  "<https://x.example|y>",
  '"',
  "\n",
  "&",
  "😀",
  "\u0001",
  "@here ",
  "é",
);
const text = fc
  .tuple(fc.array(bit, { maxLength: 4 }), fc.oneof(fc.nat(3), fc.nat(900)))
  .map(([bits, times]) => bits.join("").repeat(times));
const few = (item, maxLength = 3) => fc.array(item, { maxLength });
const maybe = (item) => fc.option(item, { freq: 3 });
const verdict = fc.constantFrom(...verdictSchema.options);
const reason = fc.constantFrom(...reasonSchema.options);
const span = fc.tuple(fc.nat(400), fc.nat(400)).map(([start, length]) => ({ start, end: start + length }));
const url = fc.oneof(
  text,
  text.map((path) => `https://docs.example.com/${path}`),
);
const evidence = fc.record({
  path: text,
  title: text,
  url,
  line: fc.nat(),
  start: fc.nat(50),
  quote: text,
  answerSpan: maybe(span),
  scope: few(text),
  outcome: fc.constantFrom(...outcomeSchema.options),
  why: text,
});
const finding = fc.record({
  question: text,
  verdict,
  reason,
  headline: text,
  governing: maybe(evidence),
  others: few(evidence, 5),
  missingFact: maybe(fc.record({ name: text, options: few(text, 30) })),
  trace: few(fc.record({ note: text }), 15),
});
const claim = fc
  .tuple(finding, span, text)
  .map(([found, at, words]) => ({ ...found, sentence: at, ...at, text: words }));
const outcome = {
  verdict,
  reason,
  headline: text,
  reader: fc.record({ name: text, model: text, limited: fc.boolean() }),
  closest: few(evidence),
  notices: few(text, 6),
};
const result = fc
  .record({
    ...outcome,
    reply: text,
    claims: fc.oneof(few(claim), fc.array(claim, { minLength: 25, maxLength: 25 })),
    unanswered: few(finding),
    cautions: few(fc.record({ reason, message: text, words: few(text) }), 8),
    suggestion: maybe(fc.record({ text, verdict, headline: text })),
  })
  .map((made) => ({
    ...made,
    reason: made.claims.find((one) => one.verdict === "ESCALATE")?.reason ?? made.reason,
  }));
const facts = fc.dictionary(text, text, { maxKeys: 3 });
const ticket = maybe(fc.record({ label: fc.constant("Zendesk"), id: text, url }));
const screenOf = (kind, fields) =>
  fc.record({
    kind: fc.constant(kind),
    id: fc.constant(ID),
    flagged: fc.boolean(),
    canFix: fc.boolean(),
    canAsk: fc.boolean(),
    askedOwner: text,
    ...fields,
  });
const approved = screenOf("approved", {
  text,
  headline: text,
  ticket,
  attempt: fc.nat(),
  channel: maybe(fc.record({ name: text, hasOutsiders: fc.boolean(), inThread: fc.boolean() })),
  trouble: maybe(
    fc.record({ state: fc.constantFrom("failed", "unknown", "customerWrote"), cause: text, message: text }),
  ),
});
const unchecked = screenOf("unchecked", { text, problem: text, retryAt: fc.constant(new Date(0)) });
const checked = screenOf("checked", {
  result,
  customer: text,
  facts,
  ticket,
  canOverride: fc.boolean(),
  worsened: maybe(fc.record({ was: verdict, changedDocs: few(text) })),
});
const others = fc.oneof(
  approved,
  unchecked,
  screenOf("answer", { question: text, answer: fc.record({ ...outcome, findings: few(finding, 8) }) }),
  screenOf("ownerQuestion", {
    agent: text,
    question: text,
    sentence: text,
    customer: text,
    facts,
    quotes: few(evidence, 8),
  }),
  screenOf("ownerAnswer", { name: text, question: text, answer: text }),
);

function nodesIn(node) {
  if (typeof node !== "object" || node === null) return [];
  return [node, ...Object.values(node).flatMap(nodesIn)];
}

function faultsIn(blocks) {
  const isOurs = /<https:\/\/docs\.example\.com\/[^<>|]*\|[^<>]*>|<!date\^[^<>]*>/g;
  return nodesIn(blocks).filter(({ type, text: words, elements, confirm, verbatim }) => {
    if (type === "mrkdwn" && (!verbatim || /[<>]/.test(words.replace(isOurs, "")))) return true;
    if (type === "mrkdwn" || type === "plain_text") return words.length < 1 || words.length > 3000;
    if (type === "text") return words === "";
    if (type === "header") return words.text.length > 150;
    if (type === "button") return words.text.length > 75 || confirm?.text.text.length > 300;
    return type === "actions" && (elements.length === 0 || elements.length > 25);
  });
}

describe("whatever a result holds", () => {
  it.each([
    ["a check's card", checked],
    ["every other card", others],
  ])("%s keeps within Slack's limits, and its text stays text", (_, screens) => {
    const holds = fc.property(screens, (screen) => {
      for (const { text: fallback, blocks } of messagesFor(screen)) {
        expect(blocks.length).toBeLessThanOrEqual(50);
        expect(sizeOf(blocks)).toBeLessThanOrEqual(MAX_MESSAGE_SIZE);
        expect(faultsIn(blocks)).toEqual([]);
        expect(fallback).toMatch(/^[^<>]{0,4000}$/);
      }
    });
    fc.assert(holds, { ...SEEDED, endOnFailure: true });
  });

  it("an approved or unchecked reply is shown whole", () => {
    const holds = fc.property(fc.oneof(approved, unchecked), (screen) => {
      const pieces = nodesIn(messagesFor(screen)).filter(({ type }) => type === "rich_text_preformatted");
      expect(
        pieces
          .map(({ elements }) => elements[0].text)
          .join("")
          .trim(),
      ).toBe(screen.text.trim());
    });
    fc.assert(holds, SEEDED);
  });

  it("Why? reaches every claim, a page at a time", () => {
    const holds = fc.property(result, (made) => {
      const claims = made.claims.map((one, index) => ({ ...one, text: `claim-${index}-` }));
      const check = {
        id: ID,
        at: new Date(0),
        verdict: made.verdict,
        result: { ...made, claims },
        passageState: () => "gone",
      };
      let seen = "";
      for (let page = 0, hasMore = true; hasMore; page++) {
        const { blocks } = whyModal(check, { page, isFromHistory: true });
        expect(faultsIn(blocks)).toEqual([]);
        seen += JSON.stringify(blocks);
        hasMore = JSON.stringify(blocks).includes("check.page.next");
      }
      expect(claims.filter((one) => !seen.includes(one.text))).toEqual([]);
    });
    fc.assert(holds, { ...SEEDED, numRuns: 10, endOnFailure: true });
  });
});

describe("pieces of a card", () => {
  const joined = (runs) => runs.map((run) => run.text).join("");

  it("cuts a long quote around its answer", () => {
    const quote = `${"Before. ".repeat(100)}30 days${" After.".repeat(100)}`;
    const runs = quoteRuns({ quote, start: 10, answerSpan: { start: 810, end: 817 } });
    expect(runs[1]).toEqual({ text: "30 days", style: { bold: true } });
    expect(joined(runs)).toHaveLength(300);
    expect(quote).toContain(joined(runs).slice(1, -1));
  });

  it("shows a rewrite as one change", () => {
    expect(changeRuns("It takes ten or so days.", "It takes four or five days.")).toEqual([
      { text: "It takes " },
      { text: "ten or so", style: { strike: true } },
      { text: " " },
      { text: "four or five", style: { bold: true } },
      { text: " days." },
    ]);
  });

  it("links only to the web, and never cuts an escape in half", () => {
    expect(link("A|B>", "https://example.com/a|b")).toBe("<https://example.com/a%7Cb|A|B&gt;>");
    expect(link("Notes", "javascript:alert(1)")).toBe("Notes");
    expect(escapeText("a&&", 9)).toBe("a&amp;…");
  });
});

it("shows the end of a reply that is too long for the form", () => {
  const form = (draft: string) =>
    JSON.stringify(checkForm({ draft }, { metadata: "", hasHelpdesk: false, isFromHome: false }));
  expect(form(`${"word ".repeat(600)}Kind regards`)).toMatch(/it was cut.*Kind regards/);
  expect(form("word ".repeat(600))).not.toContain("it was cut");
});
