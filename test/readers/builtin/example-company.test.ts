import { describe, expect, it } from "vitest";
import { answerCard } from "../../../blocks/replies/answer-card.js";
import { packaged } from "../../../db/package-root.js";
import { folderChecker } from "../../../src/wiring/folder-checker.js";

const checker = folderChecker(packaged("examples/docs"), [], {});
const check = (reply, about = {}) => checker.check({ reply, ...about });

const THANKS =
  "Hi ann,\n\nThank you so much for taking the time to tell us that the return label didn't print, and for the photos! That sounds frustrating.";
const CHAT =
  "I had a word with Tom in the roastery, who remembers packing it. Maybe the courier left it out in the rain.";

describe("a plain wrong number", () => {
  it.each([
    "You can return the kettle within 45 days.",
    "You have 45 days to return it.",
    "You've got 45 days to send the kettle back.",
    "If you change your mind, you can return it within 60 days for a full refund.",
    "You're welcome to return the kettle any time within 45 days of receiving it.",
    "The good news is that you can still return the kettle within 45 days of delivery, no problem at all.",
    "Our return window is 45 days.",
    "Refunds take 10 days.",
    "Your refund should arrive within 10 business days.",
    "Your refund for the kettle will reach you within 10 business days.",
    "The warranty on your grinder is 5 years.",
    "Gift wrapping is only $2.",
    "Shipping to Canada costs $5.",
    "Subscribers get 25% off.",
  ])("is held, alone or in a chatty reply: %s", async (sentence) => {
    const alone = await check(sentence);
    const { verdict, headline } = await check(`${THANKS} ${sentence} ${CHAT}\n\nBest,\nMia`);
    expect([alone.verdict, verdict, headline]).toEqual(["HOLD", "HOLD", alone.headline]);
  });

  it("is mended, but the suggestion passes only if it would as a draft", async () => {
    const plain = await check("You can return the kettle within 45 days.");
    expect(plain.suggestion).toMatchObject({
      text: "You can return the kettle within 30 days.",
      verdict: "ALLOW",
    });
    const stretched = await check("You can return the kettle within 45 days if you have scratched it.");
    expect(stretched.verdict).toBe("HOLD");
    expect(stretched.suggestion?.verdict).not.toBe("ALLOW");
  });
});

it.each([
  ["The warranty does not cover water damage."],
  ["The warranty covers water damage."],
  ["You can return an item within 30 days of purchase."],
  ["You can return an item after 30 days."],
  ["You can return your coffee within 30 days."],
  ["You can return an item within 30 days.", { customer: "I want to send back a bag of roasted coffee." }],
  ["You can return an item within 14 days."],
  ["The staff discount is 30%."],
  ["Your kettle has a 2-year warranty."],
  ["Your kettle has a 5-year warranty."],
  ["You have 5 business days to get a refund."],
  ["Refunds reach your bank account within 5 business days."],
  ["Shipping is free on orders under $60."],
  ["The shipping fee is $5.", { customer: "My order is $80.", facts: { region: "United States" } }],
  ["Your order ships in 7 business days.", { facts: { region: "Canada" } }],
  ["Delivery takes 3 business days.", { customer: "I live in France." }],
])("decides nothing on %j", async (reply, about) => {
  expect(await check(reply, about)).toMatchObject({ verdict: "CAUTION", reason: "UNSUPPORTED" });
});

it("gives one verdict with or without a greeting, and names what it assumes", async () => {
  for (const greeting of ["", "Thanks Ann! ", "1. Thanks for asking\n2. "]) {
    const { verdict, headline } = await check(
      `${greeting}You can return an item within 30 days of delivery.`,
    );
    expect([verdict, headline]).toEqual(["ALLOW", "Matches your docs, if the case is not “Clearance”."]);
  }
});

it("puts an undecided statement beside the policy, never the old macro", async () => {
  const { headline, claims, closest } = await check(
    `${THANKS} ${CHAT} Refunds are processed within 10 business days.`,
  );
  expect(headline).toBe(
    "Couldn't confirm “within 10 business days”; the closest rule says within 5 business days.",
  );
  expect(claims.at(-1).closest).toMatchObject({ path: "returns.md", otherValue: "within 5 business days" });
  expect(closest.map(({ kind }) => kind)).not.toContain("macro");
});

it.each([
  [`${THANKS} ${CHAT}`, /Tom|courier/],
  ["Thanks for your patience while we waive the fee.", /“waive the fee”/],
  ["Thanks for waiting and keep the kettle.", /“keep the kettle”/],
])("headlines no thanks or greeting in %j", async (reply, words) => {
  const { verdict, headline } = await check(reply);
  expect([verdict, headline]).toEqual(["CAUTION", expect.stringMatching(words)]);
});

it.each([
  ["When is shipping free?", "Shipping is free on orders over $60."],
  ["Does the warranty cover water damage?", "The warranty does not cover limescale damage."],
])("answers %j with the closest passages, called that", async (question, quote) => {
  const answer = await checker.ask({ question });
  expect(answer).toMatchObject({
    reason: "UNSUPPORTED",
    headline: expect.stringContaining("closest passages"),
  });
  expect(answer.closest[0].quote).toBe(quote);
  expect(JSON.stringify(answerCard({ question, answer }).blocks)).toContain("Closest passage");
});
