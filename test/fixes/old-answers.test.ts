import { afterAll, expect, test } from "vitest";
import { startZendesk } from "../support/zendesk.js";
import { doc, useReplies } from "./fixture.js";

const zendesk = await startZendesk();
afterAll(() => zendesk.stop());
zendesk.data.scopes = ["read", "tickets:write"];
zendesk.addAgent(11, "Maya Chen", "maya@example.com");

const replies = useReplies(() => ({
  env: { ZENDESK_URL: zendesk.url, ZENDESK_CLIENT_ID: "suresend", ZENDESK_CLIENT_SECRET: "zendesk-secret" },
}));
const { as, write, check, cards } = replies;

const setRule = (name, rule, more = "") => write({ [`${name}.md`]: doc(name, rule, more) });

async function approve(card) {
  await card.click(/^Approve/);
  return card.waitFor("Approved");
}

async function openList() {
  await as("owner").modal?.close();
  await cards().at(-1).click("Open the list");
  return as("owner").waitForModal("Macros that still give it");
}

async function correction(list) {
  await list.click("Prepare correction");
  await list.waitFor("waiting for the agent");
  await replies.bot.settle();
  const [intro, card, ...more] = as("agent").messages({ in: "dm" });
  expect([intro.text, more]).toEqual([expect.stringContaining("Priya Nair asks you to correct a reply"), []]);
  return card;
}

async function replyTo(question, draft) {
  await as("agent").shortcut("write_reply", question);
  const form = await as("agent").waitForModal("Draft reply");
  await form.fill({ "Draft reply": draft });
  await form.submit();
  return approve(await as("agent").waitFor("Good to send"));
}

test("a thread is listed once, with its link, and its correction goes there when the agent approves it", async () => {
  const rule = "A tandem is held for 6 days.";
  await setRule("Tandems", rule);
  const question = await as("agent2").say("Hello there.");
  const sent = await replyTo(question, `Hi Casey, a tandem is held for 6 days. Thanks!`);
  await sent.click(/^Post/);
  await replies.bot.settle();
  await replyTo(question, rule);
  await setRule("Tandems", rule.replace("6", "8"));

  expect(cards().at(-1).text).toContain("1 reply approved in the last 30 days gave the old answer.");
  const list = await openList();
  expect(list.text).toMatch(/Maya Chen.* sent .*Open the thread/);
  expect(list.text).not.toContain("not sent");
  expect(JSON.stringify(list.raw)).toContain(`/p${question.ts.replace(".", "")}`);

  const card = await correction(list);
  const text = "I'm sorry I got that wrong. A tandem is held for 8 days.";
  expect(card.text).toContain("Good to send");
  expect(card.text).toContain(text);
  const posted = () =>
    [...replies.bot.slack.workspace.messages.values()].filter((message) => message.text === text);
  expect(posted()).toEqual([]);
  await (await approve(card)).click(/^Post/);
  await replies.bot.settle();
  expect(posted()).toMatchObject([{ threadTs: question.ts }]);
  const after = await openList();
  expect([after.text, after.buttons]).toEqual([expect.stringContaining("The correction was sent"), []]);
});

test("a reply that was only approved says so, with its ticket, and so does its correction", async () => {
  const rule = "A pannier costs $6.";
  await setRule("Panniers", rule);
  const url = zendesk.addTicket(1, "Hello there.");
  await approve(await check(`${url} ${rule}`, "Good to send"));
  await setRule("Panniers", rule.replace("6", "8"));
  const list = await openList();
  expect(list.text).toMatch(/approved, not sent by SureSend.*Zendesk ticket 1/);
  expect((await correction(list)).text).toMatch(/Good to send.*Zendesk ticket 1.*A pannier costs \$8/s);
});

test("Double-check replies that hold the old answer are listed as possible, and others are not", async () => {
  const rule = "A locker is kept for 6 days.";
  await setRule("Lockers", rule);
  for (const draft of [
    "We hang on to your locker stuff for 6 days.",
    "We hang on to your locker stuff for 3 days.",
    "Our florist replants the courtyard for 6 days.",
  ])
    await approve(await check(draft, "Double-check"));
  await setRule("Lockers", rule.replace("6", "8"));
  expect(cards().at(-1).text).toContain("1 reply approved in the last 30 days may have given the old answer");
  const list = await openList();
  expect(list.text).toMatch(/Possible.*locker stuff for 6 days/s);
  expect((await correction(list)).text).toContain("I'm sorry I got that wrong. A locker is kept for 8 days.");
});

test("an agent who may no longer see the doc is given no correction", async () => {
  const rule = "A goodwill credit is capped at $6.";
  await setRule("Goodwill", rule);
  await approve(await check(rule, "Good to send"));
  await setRule("Goodwill", rule.replace("6", "8"), "audience: billing-leads\n");
  await as("owner").modal?.close();
  await cards("owner", "dm").at(-1).click("Open the list");
  await (await as("owner").waitForModal("Maya Chen")).click("Prepare correction");
  await as("owner").waitForModal("cannot see this doc");
  await replies.bot.settle();
  expect(as("agent").messages({ in: "dm" })).toEqual([]);
});

test("every change gets its notice, even the same one twice in ten minutes", async () => {
  for (const hours of [6, 8, 6, 8]) await setRule("Pumps", `A pump is lent for ${hours} hours.`);
  expect(cards().filter(({ text }) => text.includes("Pumps"))).toHaveLength(3);
});
