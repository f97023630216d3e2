import { afterAll, expect, test } from "vitest";
import { syncNow } from "../doc-store/fixture.js";
import { startZendesk } from "../support/zendesk.js";
import { doc, useReplies } from "./fixture.js";

const RULE = "Deposits are returned within 6 business days.";
const URL = "https://help.example.com/hc/articles/1";
const article = (body) => [
  {
    id: 1,
    title: "Deposits",
    body,
    html_url: URL,
    locale: "en-us",
    draft: false,
    user_segment_id: null,
    updated_at: "2026-01-05T10:00:00Z",
  },
];

const zendesk = await startZendesk();
zendesk.data.articles = article(`<p>${RULE}</p>`);
afterAll(() => zendesk.stop());

const exception = "For express bookings only, deposits are returned within 2 business days";
const replies = useReplies(() => ({
  env: zendesk.env,
  docs: { "express.md": doc("Express hire", `${exception}.`) },
}));

async function sync(body) {
  zendesk.data.articles = article(body);
  await syncNow(replies.bot, "Zendesk");
  await replies.bot.settle();
}

test("a fix to a synced article links to it, and waits through syncs until one brings it", async () => {
  const draft = `"booking type"=express ${RULE}`;
  const card = (await replies.propose(draft)).seenBy(replies.as("admin"));
  await card.click("Approve fix");
  await card.waitFor("Waiting to be pasted");
  expect(JSON.stringify(card.blocks)).toContain(`<${URL}|Open the original>`);

  await sync(`<p>${RULE}</p><p>Bring your card.</p>`);
  expect(card.text).toContain("Waiting to be pasted");
  expect(await replies.askForFix(draft)).toContain("waiting to be pasted");

  await sync(`<p>${RULE}</p><p>${exception} (see "<i>Express hire</i>").</p><p>Bring your card.</p>`);
  expect(card.text).toContain("Doc fixed");
  expect((await replies.check(draft)).buttons).not.toContain("Fix the doc");
});
