import { describe, expect, test } from "vitest";
import { workOut } from "../../src/readers/model/formula.js";
import { askDocs } from "../../src/workflows/check/ask.js";
import { claim, condition, DOCS, deposit, NOW, pointing, reading, statement, withModel } from "./fixture.js";

const { check, model, deps } = await withModel(DOCS);
const outcome = async (...args) => {
  const { result } = await check(...args);
  return `${result.verdict} ${result.reason}`;
};

test("the quote is cut from the doc by our code, with its line", async () => {
  const { result } = await check(
    "Hi Kim! You'll have it back in 2 business days.",
    reading("chat", deposit("2 business days", "2 business_day")),
  );
  const [{ governing, start, end, text }] = result.claims;
  expect(result).toMatchObject({ verdict: "HOLD", reader: { name: "openai", model: "stand-in" } });
  expect(governing).toMatchObject({
    path: "hire.md",
    line: 3,
    quote: "Deposits are returned within 6 business days.",
  });
  expect(DOCS["hire.md"].slice(governing.answerSpan.start, governing.answerSpan.end)).toBe(
    "within 6 business days",
  );
  expect(result.reply.slice(start, end)).toBe(text);
});

test("the same check is the same request, whatever the time or the order of the facts", async () => {
  await check({ draft: "Hello.", facts: { a: "1", b: "2" } }, reading("chat"));
  const [first] = model.requests;
  await check({ draft: "Hello.", facts: { b: "2", a: "1" }, at: new Date(0) }, reading("chat"));
  expect(model.requests[0].raw).toBe(first.raw);
});

describe("a misreading never passes", () => {
  const draft = "You'll have it back in 2 business days.";
  test.each([
    [
      "a claim's value that is not in the reply",
      deposit("2 business days", "6 business_day"),
      "CAUTION CLAIM_UNVERIFIED",
    ],
    [
      "a doc's value that is not in the doc",
      claim("2 business days", "2 business_day", [
        statement("Deposits", "2 business_day", { words: "returned" }),
      ]),
      "CAUTION UNSUPPORTED",
    ],
    [
      "a line that does not exist",
      claim("2 business days", "2 business_day", [statement(99, "2 business_day")]),
      "CAUTION UNSUPPORTED",
    ],
    [
      "a sum from numbers that the docs do not give",
      claim("2 business days", "2 business_day", [statement("Deposits", "2 business_day", { formula: "2" })]),
      "CAUTION UNSUPPORTED",
    ],
    ["a promise called a courtesy", "chat", "CAUTION EXTRACTION_GAP"],
    ["a backed sentence with no lines", { backed: [] }, "CAUTION EXTRACTION_GAP"],
  ])("%s", async (_, entry, expected) => {
    const { result } = await check(draft, reading(entry));
    expect(`${result.verdict} ${result.reason}`).toBe(expected);
  });

  test("a second value that the model passed over", async () => {
    const two = "You'll have it back within 6 business days, less €9.";
    expect(await outcome(two, reading(deposit("within 6 business days, less €9", "<= 6 business_day")))).toBe(
      "CAUTION EXTRACTION_GAP",
    );
  });

  test("a range of which it reported only the low end", async () => {
    const range = "You'll have it back in 6 to 20 business days.";
    expect(await outcome(range, reading(deposit("6", "6 business_day")))).toBe("CAUTION EXTRACTION_GAP");
  });

  test("a sentence that it left out", async () => {
    expect(await outcome("Hello. We also clean it for you.", reading("chat"))).toBe("CAUTION EXTRACTION_GAP");
  });

  test("a denial of the docs called a courtesy", async () => {
    expect(await outcome("Helmets are not lent.", reading("chat"))).toBe("CAUTION EXTRACTION_GAP");
  });

  test("a condition said to be met, with nothing that settles it", async () => {
    const gold = statement("Gold", "72 hour", {
      words: "72",
      conditions: [condition("scope", "membership", "Gold", { state: "met" })],
    });
    expect(await outcome("We keep it for 72 hours.", reading(claim("72 hours", "72 hour", [gold])))).toBe(
      "ESCALATE SCOPE_UNKNOWN",
    );
  });
});

test("a table cell takes its unit from the header", async () => {
  const gold = statement("Gold", "72 hour", {
    words: "72",
    conditions: [condition("scope", "membership", "Gold", { state: "met", settled_by: "F1" })],
  });
  const input = { draft: "We keep it for 3 days.", facts: { membership: "Gold" } };
  expect(await outcome(input, reading(claim("3 days", "3 day", [gold])))).toBe("ALLOW SUPPORTED");
});

test("code does the sums, not the model", async () => {
  const worked = statement("child seat", "15 EUR", { formula: "4 * 3" });
  const input = { draft: "That comes to €15.", customer: "What is a seat for 3 days?" };
  const { result } = await check(input, reading(claim("€15", "15 EUR", [worked])));
  expect(result).toMatchObject({ verdict: "HOLD", suggestion: { text: "That comes to €12." } });
  expect(["(2 + 3) * 4 - 6 / 2", "0.1 + 0.2", "2 +", "1 / 0", "exit()"].map(workOut)).toEqual([
    17,
    0.3,
    Number.NaN,
    Number.NaN,
    Number.NaN,
  ]);
});

test.each([
  ["2031-02-28", "ALLOW SUPPORTED"],
  ["2031-02-27", "HOLD NOT_ELIGIBLE"],
])("code compares a booking made on %s with the window", async (day, expected) => {
  const window = condition("requirement", "booking date", "within 14 days", {
    limit: "<= 14 day",
    actual: `date ${day}`,
  });
  const offer = claim("I can move it", "yes", [statement("A booking", "yes", { conditions: [window] })], {
    stance: "grants",
  });
  expect(
    await outcome({ draft: "Yes, I can move it.", facts: { "booking date": day } }, reading(offer)),
  ).toBe(expected);
});

test("a wrong support address is caught though it is masked, and comes back whole", async () => {
  const address = claim("[email 1]", "contact [email 1]", [
    statement("lost property", "contact desk@example.com", { words: "desk@example.com" }),
  ]);
  const { result, record } = await check("Please write to lost@example.net today.", reading(address));
  expect(result).toMatchObject({
    verdict: "HOLD",
    claims: [{ text: "lost@example.net", start: 16, end: 32 }],
  });
  expect(result.suggestion.text).toBe("Please write to desk@example.com today.");
  expect(JSON.stringify([record, model.requests])).not.toContain("lost@example.net");
});

test("a question is answered by the same rules", async () => {
  const { statements } = deposit("", "");
  model.answerWith(pointing({ unanswered: [{ question: "When is a deposit returned?", statements }] }));
  const answer = await askDocs({ question: "When do they get the deposit?", ...NOW }, deps());
  expect(answer).toMatchObject({ verdict: "ALLOW", headline: "Your docs say within 6 business days." });
  model.answerWith(pointing({ unanswered: [] }));
  expect((await askDocs({ question: "Do we sell kayaks?", ...NOW }, deps())).reason).toBe("UNSUPPORTED");
});
