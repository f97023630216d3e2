import { expect, test } from "vitest";
import { doc, useAdditions } from "./fixture.js";

const conflict = (name, rule) => ({
  [`${name}.md`]: doc(`${name} terms`, rule.replace("#", "24")),
  [`${name}-faq.md`]: doc(`${name} FAQ`, rule.replace("#", "12")),
});
const team = useAdditions(() => ({
  docs: {
    ...conflict("Gift", "Gift cards expire after # months."),
    ...conflict("Voucher", "Vouchers expire after # weeks."),
    ...conflict("Points", "Loyalty points lapse after # months."),
    "storage.md": doc("Storage", "| Plan | Storage |\n| --- | --- |\n| Basic | 10 GB |\n| Pro | 100 GB |"),
  },
}));
const { as, check, cards, approve } = team;

/** Resolves with the answer, as the agent gets it. */
async function ask(draft, fillings) {
  await (await check(draft, "Ask first")).click("Ask the owner");
  const question = await as("owner").waitFor(`Is it right to say “${draft.slice(0, -1)}”?`, {
    in: "dm",
    anyTime: true,
  });
  await question.click("Answer");
  await (await (await as("owner").waitForModal("Your answer")).fill(fillings)).submit();
  return as("agent").waitFor("Priya Nair answered your question", { in: "dm", anyTime: true });
}

test("on a conflict, the answer picks the side: the agent sends it, and the other doc gets a fix", async () => {
  const answer = await ask("Gift cards expire after 24 months.", {
    "What may the agent say?": "12 months, as in Gift FAQ",
    "Your answer": "It changed in May.",
  });
  expect(answer.buttons).not.toContain("Add to the docs");
  await answer.click("Check again");
  const card = await as("agent").waitFor("but Priya Nair answered 12 months");
  expect(answer.text).toContain("It changed in May.");
  await card.click("Approve suggestion");
  await (await card.waitFor("Post in")).click(/Post in/);
  await as("agent2").waitFor("Gift cards expire after 12 months.", { in: "support", anyTime: true });

  await check("Hi Lee! Gift cards expire after 12 months.", "Matches Priya Nair's answer");
  await check("Gift cards expire after 12 months.", "Ask first", "agent2");
  await check("Vouchers expire after 12 weeks.", "Ask first");
  await team.bot.settle();
  expect(cards().map(({ text }) => text)).toEqual([
    expect.stringMatching(/Doc fix proposed.*Gift terms.*Priya Nair chose/s),
  ]);
  await cards()[0].click("Approve fix");
  await cards()[0].waitFor("Doc fixed");
  await check("Gift cards expire after 12 months.", "Good to send", "agent2");
});

test("an answer that no doc gives can be sent word for word, for a day", async () => {
  await ask("Vouchers expire after 24 weeks.", {
    "Your answer": "24 weeks is wrong. Vouchers expire after 18 weeks.",
  });
  await check("Vouchers expire after 24 weeks.", "Ask first");
  await check("Vouchers expire after 18 weeks.", "Good to send");
  team.bot.advance(25 * 3_600_000);
  await check("Vouchers expire after 18 weeks.", "Ask first");
  team.bot.advance(-25 * 3_600_000);
});

test("a bare value is an answer, and the owner hears when no doc gives it", async () => {
  await ask("Loyalty points lapse after 24 months.", { "Your answer": "6 months" });
  await check("Loyalty points lapse after 6 months.", "Good to send");
  await as("owner").waitFor("the docs still disagree", { in: "dm", anyTime: true });
});

test("an answer about one customer holds for that reply alone, and can be saved", async () => {
  const draft = "You get 100 GB of storage.";
  const answer = await ask(draft, {
    "What may the agent say?": "100 GB, as for Pro",
    "Your answer": "Charities get 100 GB of storage.",
  });
  await answer.click("Check again");
  await as("agent").waitFor("Good to send");
  await check(draft, "Ask first");

  await (await as("owner").waitFor("Your answer went to", { anyTime: true })).click("Add to the docs");
  const form = await as("owner").waitForModal("Where it belongs");
  expect([form.value("Sentence"), form.value("Where it belongs")]).toEqual([
    "Charities get 100 GB of storage.",
    "Storage",
  ]);
  await form.submit();
  await approve(await form.waitFor("Add to the docs?"));
  await form.close();
  expect((await team.read("storage.md")).toString()).toMatch(/\|\n\nCharities get 100 GB of storage\.\n$/);
});

test("the owner can be asked from outside Slack, once", async () => {
  const { core, docs, replies } = team.bot.app;
  const asker = await docs.askerOf(await core.directory.person("T0SANDBOX", as("agent2").id));
  const { id } = await replies.check(asker, { draft: "Vouchers expire after 24 weeks." });
  expect(await replies.askOwner({ ...asker, id: as("agent").id }, id)).toEqual({ kind: "notAllowed" });
  for (const _ of [1, 2])
    expect(await replies.askOwner(asker, id)).toEqual({ kind: "asked", owner: "Priya Nair" });
  await team.bot.settle();
  expect(
    as("owner")
      .messages({ in: "dm" })
      .map(({ text }) => text),
  ).toEqual([expect.stringContaining("Tom Okafor has a question")]);
});
