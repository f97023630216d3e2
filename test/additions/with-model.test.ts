import { afterAll, expect, test } from "vitest";
import { readPeriods } from "../replies/fixture.js";
import { startModelServer } from "../support/model-server.js";
import { reportOf } from "../support/report.js";
import { doc, useAdditions } from "./fixture.js";

let general: object = {};
let question = "";

/** Takes the last R line for a statement. A D line with "duplicate" backs one about paying twice. */
const model = await startModelServer(({ user, schema }) => {
  if (schema?.properties?.same_as) return { json: { sentence: null, same_as: null, ...general } };
  const lines = user.split("\n");
  const replyLines = lines.filter((line) => /^R\d/.test(line));
  const at = replyLines.length;
  const words = JSON.parse(replyLines[at - 1].replace(/^R\d+ /, "")).slice(0, -1);
  const backing =
    lines.filter((line) => /^D\d/.test(line)).findIndex((line) => line.includes("duplicate")) + 1;
  const chat = replyLines.slice(1).map((_, index) => index + 1);
  const found =
    backing && /twice|duplicate/.test(words)
      ? { backed: [[at, backing]] }
      : { not_found: [{ at, words, question, look_for: "charge" }] };
  return { json: reportOf([], { chat, ...found }) };
});
afterAll(() => model.stop());
const { as, check, cards, openForm, send, approve } = useAdditions(() => ({
  env: model.env(),
  docs: {
    "billing.md": doc("Billing", "Each charge appears on your statement. A refund goes to your card."),
    "vouchers.md": doc("Vouchers", "A voucher expires after 100 days."),
    "faq.md": doc("FAQ", "A voucher expires after 200 days."),
  },
}));

test("the model words the sentence, repeats in other words join its card, and it then passes", async () => {
  question = "Is a duplicate charge refunded?";
  general = { sentence: "We refund a duplicate charge." };
  const draft = "Hi Casey, sorry! You were charged twice, so I've sent the refund.";
  const form = await openForm(draft);
  expect(form.value("Sentence")).toBe("We refund a duplicate charge.");
  const card = await send(form);

  question = "Can someone who paid twice get money back?";
  general = { sentence: "A second payment for one order is paid back.", same_as: 1 };
  await send(
    await openForm("You paid twice, and that charge is coming back to you.", "agent2"),
    "already waiting",
  );
  expect(model.requests.at(-1)?.user).toContain('W1 "We refund a duplicate charge."');
  expect(cards()).toHaveLength(1);
  expect(card.text).toContain("Came up in 2 replies");

  await approve(card);
  await check(draft, "Good to send");
});

test.each([
  ["a name", "We waive the late charge for Casey."],
  ["a masked detail", "We waive the late charge and write to [email 1]."],
  ["the customer's figure", "We waive a late charge of $84."],
  ["an order number", "We waive the late charge on order 48213."],
  ["a new value", "We waive a late charge within 30 days."],
])("its sentence is dropped for %s", async (fault, sentence) => {
  question = "Is a late charge waived?";
  general = { sentence };
  // Each draft differs, so that no answer comes from the cache.
  const form = await openForm(
    `Hi Casey, about ${fault}, I'll write to casey@example.org. We can waive the $84 late charge on order 48213.`,
  );
  expect(form.value("Sentence")).toBe("We can waive the […] late charge on order […].");
  expect(model.requests.at(-1)?.raw).not.toContain("casey@");
  await form.close();
});

test("an owner's pick settles a conflict that the model found", async () => {
  model.answerWith(readPeriods);
  await (await check("A voucher expires after 100 days.", "Ask first")).click("Ask the owner");
  await (await as("owner").waitFor("has a question", { anyTime: true })).click("Answer");
  const form = await as("owner").waitForModal("Your answer");
  await (
    await form.fill({
      "What may the agent say?": "100 days, as in Vouchers",
    })
  ).submit();
  await (await as("agent").waitFor("answered your question", { anyTime: true })).click("Check again");
  const card = await as("agent").waitFor("Matches Priya Nair's answer");
  await card.click("Approve draft");
  await card.waitFor("Post in");
});
