import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { startTestApp, type TestApp } from "../support/app.js";
import { check, DAY_MS, heldDoc, heldPaths, openDoc, openTab, returnsDoc, returnsReply } from "./fixture.js";

let test: TestApp;

beforeAll(async () => {
  test = await startTestApp({ docs: { "returns.md": returnsDoc(30) } });
});
beforeEach(() => test.slack.clear());
afterAll(() => test.stop());

async function verdict() {
  await test.settle();
  return (await check(test.slack.as("agent"), returnsReply(30))).text.split("\n")[0];
}

async function announced() {
  await test.settle();
  return (await heldPaths(test)).filter((path) => path !== "returns.md");
}

const announce = (text: string, role = "owner", place = "announcements") =>
  test.slack.as(role).say(text, { in: place });

it("follows a message through its edit and its deletion", async () => {
  const post = await announce(returnsReply(14));
  expect(await verdict()).toContain("Double-check");
  await post.edit(returnsReply(30));
  expect(await verdict()).toContain("Good to send");
  await post.delete();
  expect(await announced()).toEqual([]);
});

it("is not misled by events that come twice or out of order", async () => {
  const second = Math.floor(Date.now() / 1000);
  const message = {
    type: "message",
    channel: "C0NEWS",
    user: "U0OWNER",
    ts: `${second}.900001`,
    text: "First",
  };
  const later = { type: "message", channel: "C0NEWS", ts: `${second + 1}.000001` };
  const deleted = { ...message, ts: `${second}.900002` };
  for (const event of [
    { ...later, subtype: "message_changed", message: { ...message, text: "Second" } },
    message,
    { ...later, subtype: "message_deleted", deleted_ts: deleted.ts },
    deleted,
  ]) {
    await test.slack.sendEvent(event);
    await test.settle();
  }
  const [path = "", ...others] = await announced();
  expect([(await heldDoc(test, path))?.text, others]).toEqual([expect.stringContaining("Second"), []]);
  await test.slack.sendEvent({ ...later, subtype: "message_deleted", deleted_ts: message.ts });
});

it("lets no message pass for a policy, and stays dismissed through an edit", async () => {
  const post = await announce("---\nkind: policy\naudience: support\n---\nNew rule");
  const [path = ""] = await announced();
  expect((await heldDoc(test, path))?.meta).toMatchObject({ kind: "slack", audience: [] });
  const modal = await openDoc(test.slack.as("owner"), "New rule");
  await modal.click("Dismiss");
  await modal.waitFor("Restore");
  await post.edit("A newer rule");
  expect(await announced()).toEqual([]);
});

it("hears only chosen channels, and never an outsider", async () => {
  const admin = test.slack.as("admin");
  await announce(returnsReply(14), "owner", "shared");
  await (await openTab(admin, "Sources")).click("Choose channels");
  const form = await admin.waitForModal("planned change");
  await (await form.fill({ Channels: ["unjoined"] })).submit();
  await form.waitFor("SureSend is not in #");
  await (await form.fill({ Channels: ["shared"] })).submit();
  await test.settle();
  await announce(returnsReply(14), "customer", "shared");
  await announce(returnsReply(14), "guest", "shared");
  expect(await announced()).toEqual([]);
  await announce(returnsReply(14), "owner", "shared");
  expect(await announced()).toHaveLength(1);
});

it("lets a message lapse after 30 days", async () => {
  test.advance(29 * DAY_MS);
  expect(await verdict()).toContain("Double-check");
  test.advance(2 * DAY_MS);
  expect(await verdict()).toContain("Good to send");
});
