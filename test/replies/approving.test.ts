import { randomUUID } from "node:crypto";
import { afterEach, describe, expect, it } from "vitest";
import { approve } from "../../src/workflows/replies/approve.js";
import { asLive, findOwn } from "../../src/workflows/replies/current-check.js";
import { runCheck } from "../../src/workflows/replies/run-check.js";
import { send } from "../../src/workflows/replies/send.js";
import { DOCS, idOf, RIGHT, readPeriods, UNCOVERED, useReplies, WRONG } from "./fixture.js";

const { fixture, as, check, approved, posts, rows, changeDoc } = useReplies();
const sendsOf = async (id: string) =>
  (await rows(`select state from sends where check_id = '${id}' order by attempt`)).map(({ state }) => state);

describe("approving", () => {
  it("gives the suggestion copy-ready and posts it in the agent's name, with no new model call", async () => {
    const card = await check(`Hi Casey! ${WRONG}`, "Hold");
    const calls = fixture.model.requests.length;
    await card.click("Approve suggestion");
    await card.waitFor("Approved");
    expect(card.text).toContain(`Hi Casey! ${RIGHT}`);
    expect(posts()).toEqual([]);
    await card.click("Post in #support");
    await card.waitFor("Sent to #support");
    expect(posts().map(({ text, raw }) => [text, raw.username])).toEqual([
      [`Hi Casey! ${RIGHT}`, "Maya Chen"],
    ]);
    expect(fixture.model.requests).toHaveLength(calls);
  });

  it("asks before approving a Double-check", async () => {
    const card = await check(UNCOVERED, "Double-check");
    expect((await card.click("Approve draft")).confirm).toContain("No doc was found");
    await card.waitFor("Approved");
  });

  it("offers no post where the bot cannot post", async () => {
    const card = await approved(RIGHT, { place: "peerDm" });
    expect(card.text).toContain("Ready to copy");
    expect(card.buttons).toEqual(["Edit and recheck", "Done"]);
  });

  it("is only for the agent who asked", async () => {
    const card = await check(RIGHT, "Good to send");
    await card.seenBy(as("admin")).click("Approve draft");
    await as("admin").waitFor("There is no such check");
    expect(await rows(`select 1 from approvals where check_id = '${idOf(card)}'`)).toEqual([]);
  });

  it("approves and posts once on double clicks", async () => {
    const card = await check(RIGHT, "Good to send");
    const id = idOf(card);
    for (const [label, outcome] of [
      ["Approve draft", "Approved"],
      ["Post in", "Sent"],
    ]) {
      const old = card.snapshot();
      await Promise.all([old.click(label), old.click(label), old.click(label)]);
      await fixture.test.settle();
      await old.click(label);
      await fixture.test.settle();
      expect(card.text).toContain(outcome);
    }
    expect(posts()).toHaveLength(1);
    expect(await sendsOf(id)).toEqual(["sent"]);
  });

  it("records Send anyway with its reason", async () => {
    const card = await check(WRONG, "Hold");
    await card.click("Send anyway");
    const form = await as().waitForModal("Reason");
    expect((await (await form.fill({ Reason: "  " })).submit()).errors).toHaveProperty("Reason");
    await (await form.fill({ Reason: "Goodwill for kim@private.example" })).submit();
    await card.waitFor("Approved as an exception");
    expect(await rows(`select override_reason from approvals where check_id = '${idOf(card)}'`)).toEqual([
      { override_reason: "Goodwill for [email 1]" },
    ]);
    await card.click("Post in");
    await card.waitFor("Sent");
    expect(posts().map(({ text }) => text)).toEqual([WRONG]);
  });

  it("posts a long reply whole, and as text", async () => {
    const text = `${RIGHT} @here 1 < 2 & ${"thank you ".repeat(290)}very much.`;
    const card = await approved(text);
    await card.click("Post in");
    const post = await as("agent2").waitFor("very much.", { anyTime: true });
    expect(post.text).toBe(text);
    expect(fixture.test.slack.callsTo("chat.postMessage")[0].args).toMatchObject({
      unfurl_links: "false",
      unfurl_media: "false",
    });
  });
});

describe("when the docs change after the check", () => {
  afterEach(() => changeDoc("returns.md", DOCS["returns.md"]));
  const shorten = () => changeDoc("returns.md", DOCS["returns.md"].replace("30", "14"));

  it("approves nothing, and says what changed", async () => {
    const card = await check(RIGHT, "Good to send");
    await shorten();
    await card.click("Approve draft");
    await card.waitFor("Not approved: this text was Good to send, but Returns changed since your check.");
    expect(card.text).toContain("within 14 days");
    expect(card.buttons).not.toContain("Approve draft");
  });

  it("posts nothing that was approved before the change", async () => {
    const card = await approved(RIGHT);
    await shorten();
    await card.click("Post in");
    await card.waitFor("Not sent");
    expect(posts()).toEqual([]);
  });

  it("goes ahead when the answer is the same", async () => {
    const card = await check(RIGHT, "Good to send");
    await changeDoc("returns.md", `${DOCS["returns.md"]}\nPack it well.\n`);
    await card.click("Approve draft");
    expect((await card.waitFor("Approved")).text).toContain(RIGHT);
  });
});

describe("a send that goes wrong", () => {
  it("comes back with the text when Slack refuses, and can be tried again", async () => {
    const card = await approved(RIGHT);
    fixture.test.slack.fault("chat.postMessage", { error: "is_archived" });
    await card.click("Post in");
    await card.waitFor("That channel is archived");
    expect(card.text).toContain(RIGHT);
    const id = idOf(card);
    await card.click("Post in");
    await card.waitFor("Sent to");
    expect(await sendsOf(id)).toEqual(["failed", "sent"]);
  });

  it("comes back although Done was clicked meanwhile", async () => {
    const card = await approved(RIGHT);
    let answer = () => {};
    const until = new Promise<void>((resolve) => {
      answer = resolve;
    });
    fixture.test.slack.fault("chat.postMessage", { until, error: "is_archived" });
    await card.click("Post in");
    await fixture.test.slack.until(() => fixture.test.slack.callsTo("chat.postMessage").length > 0);
    await card.click("Done");
    await fixture.test.slack.until(
      async () => (await rows("select 1 from errands where sealed is not null")).length === 1,
    );
    answer();
    expect((await card.waitFor("Not sent")).text).toContain(RIGHT);
  });

  it("says so when the card was closed first", async () => {
    const card = await approved(RIGHT);
    const old = card.snapshot();
    await card.click("Done");
    await fixture.test.settle();
    await old.click("Post in");
    await as().waitFor("nothing was sent");
    expect(posts()).toEqual([]);
  });

  it("is never retried when the answer was lost", async () => {
    const card = await approved(RIGHT);
    const old = card.snapshot();
    fixture.test.slack.fault("chat.postMessage", { lose: true });
    await card.click("Post in");
    await card.waitFor("It may have been sent");
    expect(card.text).toContain(RIGHT);
    await old.click("Post in");
    await fixture.test.settle();
    expect(fixture.test.slack.callsTo("chat.postMessage")).toHaveLength(1);
    expect(await sendsOf(idOf(card))).toEqual(["unknown"]);
  });

  it("waits out a short rate limit, but not one that would make it late", async () => {
    const card = await approved(RIGHT);
    fixture.test.slack.fault("chat.postMessage", { retryAfter: 600 });
    await card.click("Post in");
    await card.waitFor("too busy to take it within two minutes");
    fixture.test.slack.fault("chat.postMessage", { retryAfter: 1 });
    await card.click("Post in");
    await card.waitFor("Sent to");
    expect(posts()).toHaveLength(1);
  });

  it("goes back to the agent after waiting two minutes", async () => {
    const card = await approved(`Good morning. ${RIGHT}`);
    await changeDoc("returns.md", `${DOCS["returns.md"]}\nKeep the box.\n`);
    fixture.model.answerWith((request) => {
      fixture.test.advance(121_000);
      return readPeriods(request);
    });
    await card.click("Post in");
    await card.waitFor("waited more than two minutes");
    expect(card.text).toContain(RIGHT);
    expect(posts()).toEqual([]);
  });
});

describe("after a restart", () => {
  it("keeps a card's buttons working, and follows the new settings", async () => {
    const held = await check(WRONG, "Hold");
    const card = await check(`Hello kim@private.example! ${RIGHT}`, "Good to send");
    await fixture.test.restart({ SURESEND_SEND_ANYWAY: "false" });
    await card.click("Approve draft");
    await (await card.waitFor("Approved")).click("Post in");
    await card.waitFor("Sent");
    expect(posts()[0].text).toBe(`Hello kim@private.example! ${RIGHT}`);

    await held.click("Send anyway");
    await (await (await as().waitForModal("Reason")).fill({ Reason: "Goodwill" })).submit();
    await as().waitFor("That can't be done");
    expect((await check(WRONG, "Hold")).buttons.join()).not.toContain("Send anyway");
  });
});

describe("a check that did not come from Slack", () => {
  async function checkByApi(draft: string, keepPrivate: boolean) {
    const { app, slack } = fixture.test;
    const deps = app.replies.deps;
    const asker = { workspace: slack.workspace.id, id: as().id, via: "api", groups: [] };
    const { row } = await runCheck(
      asker,
      { draft },
      { id: randomUUID(), place: { channel: slack.workspace.channel("support").id }, keepPrivate },
      deps,
    );
    const action = async () => {
      const live = await asLive(asker, await findOwn(asker, row.id, deps), deps);
      return { id: randomUUID(), at: deps.now(), asker, live };
    };
    return { deps, action };
  }

  it("is approved and sent once, with an outcome for each step", async () => {
    const { deps, action } = await checkByApi(WRONG, true);
    expect(await approve(await action(), { which: "draft" }, deps)).toEqual({ kind: "notAllowed" });
    expect(await approve(await action(), { which: "suggestion" }, deps)).toEqual({
      kind: "approved",
      text: RIGHT,
      overridden: false,
    });

    const posted: string[] = [];
    const poster = { post: async (_workspace, _place, { text }) => posted.push(text) && { state: "sent" } };
    const [first, second] = [await action(), await action()];
    const to = { destination: "slack", attempt: 0 };
    expect(await send(first, to, poster, deps)).toEqual({ kind: "attempted", delivery: { state: "sent" } });
    expect(await send(second, to, poster, deps)).toEqual({ kind: "alreadyDecided" });
    expect(posted).toEqual([RIGHT]);
  });

  it("cannot be acted on unless its caller kept the private details", async () => {
    const { action } = await checkByApi(RIGHT, false);
    expect((await action()).live).toBeUndefined();
  });
});
