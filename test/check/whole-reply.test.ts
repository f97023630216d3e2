import { describe, expect, test } from "vitest";
import { checkCard } from "../../blocks/replies/check-card.js";
import { markedDraft } from "../../blocks/replies/marked-draft.js";
import { printResult } from "../../src/cli/print-result.js";
import { recheck } from "../../src/workflows/check/check.js";
import { backed, claim, entriesOf, NOW, pointing, reading, statement, withModel } from "./fixture.js";

/** Enough other pages that search has to choose. */
const OTHERS = Object.fromEntries(
  Array.from({ length: 80 }, (_, n) => [
    `other-${n}.md`,
    `# Trail ${n}\n\n${`The trail numbered ${n} winds past a quiet meadow and an old mill. `.repeat(6)}`,
  ]),
);
const DOCS = {
  ...OTHERS,
  "close.md": `# Closing an account

1. Open Settings and choose the Profile tab.
2. Press "Close account".

Closing an account erases its ride history for good.

Deposits are returned within 6 business days of closing.
`,
  "racks.md": "# Luggage\n\nPanniers come with every touring model.\n",
  "old.md": "---\noutdated: true\n---\n# Lights\n\nLights are lent for 3 weeks.\n",
};
const { check, model, deps } = await withModel(DOCS);
const resultOf = async (...args) => (await check(...args)).result;
const notFound = (at, words, look_for) => ({ at, words, question: "What is supplied?", look_for });

test("a reply of chat and backed sentences passes in one call, each with its quote", async () => {
  const result = await resultOf(
    'Hi Kim, sad to see you go!\n\n1. In Settings, open the Profile tab.\n2. Hit "Close account".\n\nYour deposit is back within 6 business days.',
    reading("chat", backed("Open Settings"), backed("Press"), backed("Deposits")),
  );
  expect(result.verdict).toBe("ALLOW");
  expect(result.claims.map(({ governing }) => governing.line)).toEqual([3, 4, 8]);
  expect(result.claims[2].governing.answer).toBe("within 6 business days");
  expect(model.requests).toHaveLength(1);
});

test("a backed sentence keeps the standing of its lines", async () => {
  expect((await resultOf("We lend lights for 3 weeks.", reading(backed("Lights are")))).reason).toBe(
    "UNSUPPORTED",
  );
});

test.each([
  ["a step", "Open Settings and choose the Billing tab.", "Billing tab", "Open Settings", "Profile tab"],
  [
    "a starting event",
    "Deposits are returned within 6 business days of booking.",
    "booking",
    "Deposits",
    "closing",
  ],
])("%s that the docs name otherwise is a Hold", async (_, draft, words, line, right) => {
  const result = await resultOf(
    draft,
    reading(claim(words, `only: ${words}`, [statement(line, `only: ${right}`)])),
  );
  expect(result).toMatchObject({
    verdict: "HOLD",
    headline: `The reply says “${words}”, but your docs say ${right}.`,
  });
});

test.each(['Press "Delete profile" to close the account.', "Close the account with --force."])(
  "a name that is not in the docs is not backed: %s",
  async (draft) => {
    expect((await resultOf(draft, reading(backed("Press")))).reason).toBe("EXTRACTION_GAP");
  },
);

describe("the second look", () => {
  const draft = "Hola Kim, gracias por su mensaje. Las alforjas están incluidas.";
  const answers = [
    pointing({ chat: [1], not_found: [notFound(2, "Las alforjas están incluidas", "panniers touring")] }),
    pointing({ backed: [[2, "Panniers"]] }),
  ];

  test("carries a reply to docs in another language, for the open sentence alone", async () => {
    const result = await resultOf(draft, ...answers);
    expect(result).toMatchObject({ verdict: "ALLOW", claims: [{ governing: { path: "racks.md" } }] });
    expect(model.requests[0].user).not.toContain("Panniers");
    expect(model.requests[1].user).toMatch(/# Report only\n- R2$/);
  });

  test("is not taken again before a send, unless what it found has changed", async () => {
    const { record, secrets } = await check(draft, ...answers);
    const again = async (docs) => {
      model.answerWith(pointing({ chat: [1], not_found: [notFound(2, "alforjas", "qqq")] }));
      const { result } = await recheck(record, "draft", NOW, deps(docs), secrets);
      return [result.verdict, model.requests.length > 0];
    };
    expect(await again(DOCS)).toEqual(["ALLOW", false]);
    expect(await again({ ...DOCS, "racks.md": "# Luggage\n\nPanniers are sold apart.\n" })).toEqual([
      "CAUTION",
      true,
    ]);
  });

  test("turns a slip into the real fault", async () => {
    const inFull = claim("within 2 business days", "<= 2 business_day", [
      statement("Deposits", "<= 6 business_day"),
    ]);
    const result = await resultOf(
      "Deposits are back within 2 business days.",
      reading(backed("Deposits")),
      reading(inFull),
    );
    expect(result.reason).toBe("CONTRADICTS_GOVERNING");
    expect(model.requests[1].user).toContain("“within 2 business days” is not in the D lines");
  });

  test("leaves the first reading, and says so, when the model then fails", async () => {
    const result = await resultOf(draft, answers[0], { status: 400 });
    expect(result).toMatchObject({ reason: "UNSUPPORTED", reader: { name: "openai" } });
    expect(result.notices).toEqual([expect.stringContaining("second look")]);
  });
});

test("a warning that the reply leaves out is quoted, and the suggestion adds it", async () => {
  const advice = 'Just press "Close account".';
  const added = "Closing erases your ride history for good.";
  const result = await resultOf(
    { draft: `Hi Kim! ${advice} Bye!`, customer: "I want to stop paying but keep my ride history." },
    pointing({ ...entriesOf("chat", backed("Press"), "chat"), warnings: [[2, "erases"]] }),
    { json: { sentences: [`${advice} ${added}`] } },
    pointing({
      backed: [
        [2, "Press"],
        [3, "erases"],
      ],
    }),
  );
  expect(result).toMatchObject({
    verdict: "CAUTION",
    reason: "OMITTED_WARNING",
    cautions: [{ words: [advice], quote: { quote: "Closing an account erases its ride history for good." } }],
    suggestion: { text: `Hi Kim! ${advice} ${added} Bye!`, verdict: "ALLOW" },
  });
  expect(model.requests[2].user).toMatch(/# Report only\n- R2\n- R3$/);
});

test("a suggestion mends what it can, and names what stays open", async () => {
  const wrong = claim("within 2 business days", "<= 2 business_day", [
    statement("Deposits", "<= 6 business_day"),
  ]);
  const open = { not_found: [notFound(1, "We send a farewell card", "qqq")] };
  const result = await resultOf(
    "We send a farewell card. Deposits are back within 2 business days.",
    pointing({ claims: [{ at: 2, ...wrong }], ...open }),
    pointing(open),
  );
  expect(result.headline).toContain("within 2 business days");
  expect(result.suggestion).toMatchObject({
    text: "We send a farewell card. Deposits are back within 6 business days.",
    verdict: "CAUTION",
    stillOpen: ["We send a farewell card"],
  });
});

test("the card of a long reply leads with its one problem, marks those words, and counts the rest", async () => {
  const step = claim("Billing tab", "only: Billing tab", [statement("Open Settings", "only: Profile tab")]);
  const result = await resultOf(
    'Thanks, Kim! We send a farewell card. Choose the Billing tab. Press "Close account". Deposits are back within 6 business days.',
    pointing({
      ...entriesOf("chat", "chat", step, backed("Press"), backed("Deposits")),
      not_found: [notFound(2, "a farewell card", "qqq")],
    }),
  );
  const card = checkCard({ kind: "checked", id: "1", result, customer: "", facts: {}, ticket: null });
  expect(card.text).toBe("Hold: The reply says “Billing tab”, but your docs say Profile tab.");
  expect(JSON.stringify(card.blocks)).toContain("2 of 4 statements match your docs");
  expect(
    markedDraft(result, 3000)
      .filter(({ style }) => style?.code)
      .map(({ text }) => text),
  ).toEqual(["Billing tab"]);
  expect(printResult(result)).toMatch(
    /^Hold: .*\n\n {2}close.md:3\n[\s\S]*farewell card[\s\S]*2 of 4 statements/,
  );
});
