import { describe, expect, test } from "vitest";
import { findValues } from "../../src/language/values.js";
import { recheck } from "../../src/workflows/check/check.js";
import { applyEdits } from "../../src/workflows/check/edited-reading.js";
import { swapValue } from "../../src/workflows/check/swap-value.js";
import { claim, condition, DOCS, deposit, NOW, reading, statement, withModel } from "./fixture.js";

const { check, model, deps } = await withModel(DOCS);

test.each([
  ["You have 45 days to decide.", "You may do so within 30 days.", "You have 30 days to decide."],
  ["It has a 45-day trial.", "The trial is 30 days.", "It has a 30-day trial."],
  [
    "It is back within 4 business days.",
    "It is back within 1 business day.",
    "It is back within 1 business day.",
  ],
  ["It is back in 2 days.", "It takes 5 to 7 business days.", "It is back in 5 to 7 business days."],
  ["It is back immediately.", "It is back within 3 days.", "It is back within 3 days."],
  ["It is back immediately.", "It takes 3 days.", undefined],
  ["The fee is $5 per month.", "The fee is $7.50 per month.", "The fee is $7.50 per month."],
  ["Vous avez 45 jours pour le faire.", "You may do so within 30 days.", "Vous avez 30 jours pour le faire."],
  ["Vous avez 45 jours pour le faire.", "You may do so within 2 weeks.", undefined],
])("%s, against “%s”", (reply, quote, expected) => {
  const edit = swapValue(reply, findValues(reply)[0].span, findValues(quote)[0].answer, quote);
  expect(edit && applyEdits(reply, [edit])).toBe(expected);
});

const wrongDeposit = [
  "Hi Kim! It's back within 2 business days. Enjoy!",
  reading("chat", deposit("within 2 business days", "<= 2 business_day"), "chat"),
];

test("putting a value in place changes nothing else, and costs no call", async () => {
  const { result } = await check(...wrongDeposit);
  expect(result.suggestion).toMatchObject({
    text: "Hi Kim! It's back within 6 business days. Enjoy!",
    verdict: "ALLOW",
  });
  expect(model.requests).toHaveLength(1);
});

test("on Ask first, the uncertain sentence becomes a holding line", async () => {
  const tiers = [
    ["Gold", "72"],
    ["Basic", "12"],
  ].map(([tier, hours]) =>
    statement(tier, `${hours} hour`, { words: hours, conditions: [condition("scope", "membership", tier)] }),
  );
  const { result } = await check(
    "Hi Kim, we keep it for 72 hours. Enjoy!",
    reading(claim("72 hours", "72 hour", tiers), "chat"),
  );
  expect(result.claims[0].missingFact).toEqual({ name: "membership", options: ["Gold", "Basic"] });
  expect(result.suggestion).toMatchObject({
    text: "Hi Kim! Let me confirm this with the team and get back to you. Enjoy!",
    verdict: "ALLOW",
  });
});

describe("a rewritten sentence", () => {
  const helmets = (words, answer) => claim(words, answer, [statement("Helmets", "yes")]);
  const wrong = ["Sorry, you must bring your own headgear.", reading(helmets("must bring your own", "no"))];
  const rewrite = (sentence) => ({ json: { sentences: [sentence] } });

  test("is read again before it is offered", async () => {
    const { result } = await check(
      ...wrong,
      rewrite("We lend you headgear."),
      reading(helmets("lend you", "yes")),
    );
    expect(result.suggestion).toMatchObject({ text: "We lend you headgear.", verdict: "ALLOW" });
    expect(model.requests).toHaveLength(3);
  });

  test.each([
    ["is still wrong", "We lend no headgear.", reading(helmets("lend no", "no"))],
    ["adds a value", "We lend you headgear, and take 10% off.", reading(helmets("lend you", "yes"))],
    ["adds a link", "We lend you headgear at hats.example.org/now.", reading(helmets("lend you", "yes"))],
    [
      "adds a promise from another doc",
      "We lend you headgear and service the lock.",
      reading([
        helmets("lend you", "yes"),
        claim("service the lock", "yes", [statement("Locks are", "yes")]),
      ]),
    ],
    ["adds a follow-up", "We lend you headgear. I'll ring you.", reading(helmets("lend you", "yes"), "chat")],
  ])("is dropped when it %s", async (_, sentence, reread) => {
    const { result } = await check(...wrong, rewrite(sentence), reread);
    expect(result).toMatchObject({ verdict: "HOLD", suggestion: null });
  });
});

describe("checking again before a send", () => {
  const again = async (docs, ...answers) => {
    const { record, secrets } = await check(...wrongDeposit);
    model.answerWith(...answers, { status: 400 });
    return (await recheck(JSON.parse(JSON.stringify(record)), "suggestion", NOW, deps(docs), secrets)).result;
  };

  test("makes no call while the passages are unchanged", async () => {
    expect((await again(DOCS)).verdict).toBe("ALLOW");
    expect(model.requests).toHaveLength(0);
  });

  test("reads again when they changed", async () => {
    const changed = { ...DOCS, "hire.md": DOCS["hire.md"].replace("6 business", "9 business") };
    const reread = reading(
      "chat",
      claim("within 6 business days", "<= 6 business_day", [statement("Deposits", "<= 9 business_day")]),
      "chat",
    );
    expect((await again(changed, reread)).verdict).toBe("HOLD");
  });

  test("cannot pass once the docs are gone", async () => {
    expect((await again({})).verdict).toBe("UNAVAILABLE");
  });
});
