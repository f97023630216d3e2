import { describe, expect, test } from "vitest";
import { findValues } from "../../src/language/values.js";
import { applyEdits } from "../../src/workflows/check/edited-reading.js";
import { swapValue } from "../../src/workflows/check/swap-value.js";
import { claim, DOCS, deposit, reading, statement, withModel } from "./fixture.js";

const { check } = await withModel({
  ...DOCS,
  "desk.md":
    "# Desk\n\nA late return costs 15% of the hire.\nThe desk is open from 9:00 and shuts at 20:00.\n",
});
const resultOf = async (...args) => (await check(...args)).result;

describe("a slip in the model's reading is never a pass", () => {
  const lent = (more, inStatement) =>
    reading(claim("lend", "yes", [statement("Helmets", "yes", inStatement)], more));

  test("a denial that points at no fact", async () => {
    const input = { draft: "As a member, we lend you one.", customer: "I am not a member." };
    expect((await resultOf(input, lent({ denied_by: "C1" }))).verdict).toBe("CAUTION");
    expect((await resultOf(input, lent({ denied_by: "" }))).verdict).toBe("ALLOW");
  });

  test.each([
    ["2031-06-01T00:00:00Z", "PROPOSAL_ONLY"],
    ["June 2031", "UNSUPPORTED"],
    ["2031-6-1", "UNSUPPORTED"],
    ["", "SUPPORTED"],
  ])("an effective date of “%s”", async (effective, reason) => {
    expect((await resultOf("We lend you one.", lent({}, { effective }))).reason).toBe(reason);
  });

  test("opening hours of which only one end is in the reply", async () => {
    const hours = statement("The desk is open", "time 09:00..20:00", {
      words: "from 9:00 and shuts at 20:00",
    });
    const read = (words) => reading(claim(words, "time 09:00..20:00", [hours]));
    const [right, wrong] = ["9:00 and close at 20:00", "9:00 and close at 23:00"];
    expect((await resultOf(`We open at ${right}.`, read(right))).verdict).toBe("ALLOW");
    expect((await resultOf(`We open at ${wrong}.`, read(wrong))).verdict).toBe("CAUTION");
  });
});

test("a sum of money is worked out to the cent", async () => {
  const fee = statement("A late return", "3 EUR", { formula: "19.99 * 0.15" });
  const input = { draft: "The charge is €3.00.", facts: { hire: "€19.99" } };
  expect((await resultOf(input, reading(claim("€3.00", "3 EUR", [fee])))).verdict).toBe("ALLOW");
});

describe("no suggestion keeps what followed from the wrong value", () => {
  const wrong = deposit("within 2 business days", "<= 2 business_day");

  test.each([
    ["a repeat", "Those 2 business days start today."],
    ["a date", "So look out for it on 18 March."],
  ])("%s", async (_, rest) => {
    const result = await resultOf(`It's back within 2 business days. ${rest}`, reading(wrong, "chat"));
    expect(result).toMatchObject({ verdict: "HOLD", suggestion: null });
  });

  test("a sum", async () => {
    const share = claim("10%", "10 %", [statement("A late return", "15 %", { words: "15%" })]);
    const input = { draft: "We charge 10%, which comes to €8.", facts: { hire: "€80" } };
    const result = await resultOf(input, reading(share));
    expect(result).toMatchObject({ verdict: "HOLD", suggestion: null });
  });

  test("but the customer's own figures stay", async () => {
    const input = {
      draft: "It's back within 2 business days. You paid on 3 March.",
      facts: { paid: "3 March" },
    };
    const { suggestion } = await resultOf(input, reading(wrong, "chat"));
    expect(suggestion.text).toBe("It's back within 6 business days. You paid on 3 March.");
  });

  test("a rate that only the model read", async () => {
    const seat = statement("A child seat", "4 EUR /day", { words: "€4 per day" });
    const draft = "For the whole week, the seat is €9.";
    const { suggestion } = await resultOf(draft, reading(claim("€9", "9 EUR /week", [seat])));
    expect(suggestion?.text).not.toBe("For the whole week, the seat is €4.");
  });

  test("a rewrite that leaves the fault in, and is then read as no claim", async () => {
    const helmets = claim("bring your own", "no", [statement("Helmets", "yes")]);
    const rewrite = { json: { sentences: ["Please bring your own headgear."] } };
    const result = await resultOf(
      "You must bring your own headgear.",
      reading(helmets),
      rewrite,
      reading("chat"),
    );
    expect(result).toMatchObject({ verdict: "HOLD", suggestion: null });
  });
});

test.each([
  ["We keep 10% of the price.", "We keep $5.", undefined],
  ["It has an 8-day trial.", "The trial is 30 days.", "It has a 30-day trial."],
  ["A 30-day trial is included.", "The trial is 18 days.", "An 18-day trial is included."],
  ["There is a 5% fee.", "The fee is 8%.", "There is an 8% fee."],
  ["Il y a 5 jours de délai.", "Le délai est de 8 jours.", "Il y a 8 jours de délai."],
  ["You have thirty (30) days.", "You have 14 days.", "You have 14 days."],
  ["Immediately, it is back.", "It is back within 3 days.", "Within 3 days, it is back."],
  ["Ten days is the limit.", "The limit is thirty days.", "Thirty days is the limit."],
  ["You have ten days.", "Thirty days is the limit.", "You have thirty days."],
])("a swap reads well: %s", (reply, quote, expected) => {
  const edit = swapValue(reply, findValues(reply)[0].span, findValues(quote)[0].answer, quote);
  expect(edit && applyEdits(reply, [edit])).toBe(expected);
});

test("an address in a signature that the docs do not give is pointed out", async () => {
  const signed = (address) =>
    resultOf(`Enjoy the ride!\n\nBest,\nKim Lee\n${address}`, reading("chat", "chat"));
  expect((await signed("dsk@example.com")).notices).toEqual([expect.stringContaining("dsk@example.com")]);
  expect((await signed("desk@example.com")).notices).toEqual([]);
});
