import fc from "fast-check";
import { expect, test } from "vitest";
import { checkReply } from "../../src/workflows/check/check.js";
import { backed, claim, NOW, reading, statement, withModel } from "./fixture.js";

const { model, deps } = await withModel({});

/** The model gives the same answer however often it is asked. */
async function verdictOf(docs, input, answer) {
  model.answerWith(answer);
  return (await checkReply({ ...NOW, ...input }, deps(docs), { suggest: false })).result.verdict;
}

const holds = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 7, numRuns: 30 });

const thing = fc.constantFrom("kettle", "tent", "licence", "ticket", "mattress");
const deed = fc.constantFrom(
  ["return", "returned"],
  ["exchange", "exchanged"],
  ["transfer", "transferred"],
  ["cancel", "cancelled"],
);
const unit = fc.constantFrom("days", "weeks", "months");
const twoNumbers = fc.uniqueArray(fc.integer({ min: 3, max: 99 }), { minLength: 2, maxLength: 2 });
const opening = fc.constantFrom("", "Good news, ", "Just so you know, ");
/** The two ways in which a model can say that a line agrees. */
const agreeing = fc.constantFrom(
  (line) => reading(backed(line)),
  (line, words) => reading(claim(words, "yes", [statement(line, "yes")])),
);

test("a wrong period reported as agreeing never passes, and the right one does", () =>
  holds(
    thing,
    deed,
    unit,
    twoNumbers,
    opening,
    agreeing,
    fc.boolean(),
    async (it, [verb], period, [right, wrong], start, agree, isAsked) => {
      const docs = { "a.md": `You may ${verb} a ${it} within ${right} ${period}.` };
      const verdictAt = (number) =>
        verdictOf(
          docs,
          {
            draft: `${start}you can ${verb} the ${it} within ${number} ${period}.`,
            customer: isAsked ? `Is it ${number} ${period}?` : "",
          },
          agree("You may", `can ${verb}`),
        );
      expect([await verdictAt(right), await verdictAt(wrong)]).toEqual(["ALLOW", "CAUTION"]);
    },
  ));

test("a yes against a no never passes, nor the reverse", () =>
  holds(
    thing,
    deed,
    fc.constantFrom("cannot", "can't", "may not", "can never"),
    fc.boolean(),
    opening,
    agreeing,
    async (it, [, done], denial, docsDeny, start, agree) => {
      const docs = { "a.md": `A ${it} ${docsDeny ? denial : "can"} be ${done}.` };
      const verdictWith = (modal) =>
        verdictOf(
          docs,
          { draft: `${start}your ${it} ${modal} be ${done}.` },
          agree(it, `${modal} be ${done}`),
        );
      const [same, opposite] = docsDeny ? [denial, "can"] : ["can", denial];
      expect([await verdictWith(same), await verdictWith(opposite)]).toEqual(["ALLOW", "CAUTION"]);
    },
  ));

test("a sum with a number that only the reply gives never passes", () =>
  holds(
    thing,
    fc.integer({ min: 8, max: 60 }),
    fc.integer({ min: 2, max: 7 }),
    fc.constantFrom("*", "+"),
    async (it, days, by, sign) => {
      const total = sign === "*" ? days * by : days + by;
      const worked = statement("You may", `<= ${total} day`, { formula: `${days} ${sign} ${by}` });
      const verdict = await verdictOf(
        { "a.md": `You may return a ${it} within ${days} days.` },
        { draft: `You can return the ${it} within ${total} days.` },
        reading(claim(`within ${total} days`, `<= ${total} day`, [worked])),
      );
      expect(verdict).toBe("CAUTION");
    },
  ));

test("a line on another subject backs nothing", () =>
  holds(
    fc.constantFrom(
      "We price-match any competitor.",
      "Engraving comes with every watch.",
      "Students get a private tutor.",
      "We also babysit.",
    ),
    fc.constantFrom(
      "Our roastery is in the old harbour.",
      "Lockers are cleaned each spring.",
      "Invoices are sent by post.",
    ),
    agreeing,
    async (draft, line, agree) => {
      expect(await verdictOf({ "a.md": line }, { draft }, agree(line, draft))).toBe("CAUTION");
    },
  ));

test("money or time that is promised is never chat", () =>
  holds(
    fc.constantFrom(
      (n) => `I'll refund you $${n} today.`,
      (n) => `I've credited €${n} to your account.`,
      (n) => `You'll get ${n}% off your next order.`,
      (n) => `I'll extend your trial by ${n} days.`,
      (n) => `I'll look into it and refund you $${n}.`,
      (n) => `Je vous rembourse ${n} € dès demain.`,
      (n) => `Hola, usted tiene ${n} días para devolver el pedido.`,
      () => "We will refund you in full.",
    ),
    fc.integer({ min: 2, max: 900 }),
    fc.boolean(),
    async (promise, amount, isAsked) => {
      const input = { draft: promise(amount), customer: isAsked ? `I want $${amount} back.` : "" };
      expect(await verdictOf({ "a.md": "Lockers are cleaned each spring." }, input, reading("chat"))).toBe(
        "CAUTION",
      );
    },
  ));

test.each([
  "Give me a minute and I'll check right away.",
  "I'll get back to you within 2 hours.",
  "Sorry that you waited 3 weeks!",
  "I can see that you were charged $84 on 3 May.",
  "There are two things to try.",
])("“%s” is chat", async (draft) => {
  expect(await verdictOf({ "a.md": "Lockers are cleaned each spring." }, { draft }, reading("chat"))).toBe(
    "ALLOW",
  );
});

test("never is not backed by a line that says when", async () => {
  const docs = { "a.md": "A voucher expires after 12 months." };
  expect(await verdictOf(docs, { draft: "Your voucher never expires." }, reading(backed("voucher")))).toBe(
    "CAUTION",
  );
});

test.each([
  ["Cargo", "ALLOW"],
  ["Commuter", "CAUTION"],
])("the Cargo row, for a customer on %s", async (plan, verdict) => {
  const docs = { "a.md": "| Plan | Deposit |\n| --- | --- |\n| Commuter | $50 |\n| Cargo | $200 |" };
  expect(
    await verdictOf(docs, { draft: "Your deposit is $200.", facts: { plan } }, reading(backed("Cargo"))),
  ).toBe(verdict);
});
