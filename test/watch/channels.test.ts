import { beforeEach, describe, expect, it } from "vitest";
import type { CheckKey } from "../../db/checks.js";
import { DAY_MS } from "../../src/engine/units.js";
import { composed } from "../../src/sandbox/slack/markup.js";
import { checkWatched } from "../../src/workflows/watch/check.js";
import { deleteExpiredReplies } from "../../src/workflows/watch/take-in.js";
import { DEPENDS, RIGHT, readPeriods, UNCOVERED, useReplies, WRONG } from "../replies/fixture.js";
import { reportOf } from "../support/report.js";
import { watching } from "./fixture.js";

const replies = useReplies(() => ({ SURESEND_DOCS_URL: "https://docs.example.com/" }));
const { fixture, as, rows } = replies;
const { press, turnOn, goLive, poll, messagesTo, forgetReplies, adminHome } = watching(replies);
const FOLLOW_UP = `I'm sorry I got that wrong. ${RIGHT}`;

const say = (text: string, role = "agent") => as(role).say(text, { in: "shared" });
const seenByCustomer = () =>
  as("customer")
    .messages()
    .map(({ text }) => text);
async function flagged(text = WRONG) {
  const reply = await say(text);
  return { reply, card: await as().waitFor("A sent reply", { in: "dm" }) };
}
/** With no event, as before the app arrived or while it was down. */
function postUnheard(text: string, threadTs?: string) {
  const { workspace } = fixture.test.slack;
  return workspace.post({
    ...composed(text),
    channel: workspace.channel("shared").id,
    user: as().id,
    threadTs,
  });
}

const keys = async () => (await rows("select workspace, id from watched_replies")) as CheckKey[];

beforeEach(forgetReplies);

describe("turning watching on", () => {
  it("is off at first, and only an admin's to choose", async () => {
    await say(WRONG);
    expect(await messagesTo()).toEqual([]);
    expect(fixture.model.requests).toEqual([]);
    expect((await as().openHome()).text).not.toContain("Watching");
    await (await as("admin").openHome()).seenBy(as()).click("Watch sent replies");
    await as().waitForModal("Only an admin");
  });

  it("refuses a channel that the app is not in", async () => {
    await turnOn({ "Customer channels": "unjoined" });
    await as("admin").waitForModal("SureSend is not in #random");
  });

  it("starts by only counting, and says so in everyone's Home", async () => {
    await turnOn({ "Customer channels": "shared" });
    await say(WRONG);
    await say(RIGHT);
    expect(await messagesTo()).toEqual([]);
    expect(await adminHome()).toMatch(/2 checked\W+1 flagged\W+0 could not be checked[\s\S]*Maya Chen/);
    const home = await as("agent2").openHome();
    expect(home.text).toMatch(/sent replies in #ext-customer\. It is in quiet mode/);
    expect(home.text).not.toContain("Maya Chen");
  });

  it("looks back seven days after saying the cost, and messages nobody", async () => {
    await goLive();
    for (const [days, text] of [
      [8, WRONG],
      [6, WRONG],
      [1, RIGHT],
    ] as const) {
      postUnheard(text).ts = ((Date.now() - days * DAY_MS) / 1000).toFixed(6);
    }
    const { messages } = fixture.test.slack.workspace;
    for (const [ts, message] of [...messages]) messages.delete(ts) && messages.set(message.ts, message);
    await press("Look back");
    const form = await as("admin").waitForModal(/2 replies[\s\S]*20,000 tokens/);
    expect(await rows("select id from watched_replies")).toEqual([]);
    await form.submit();
    expect(await messagesTo()).toEqual([]);
    expect(await adminHome()).toMatch(/2 checked\W+1 flagged/);
  });
});

describe("a reply in a watched channel", () => {
  it("brings its author a follow-up, which reaches the customer only when it is sent", async () => {
    const question = await say("Can I send my kettle back?", "customer");
    await as().say(`Hi Casey! ${WRONG}`, { thread: question });
    const card = await as().waitFor("A sent reply looks wrong", { in: "dm" });
    for (const words of [WRONG, "From Returns", "open the conversation", FOLLOW_UP])
      expect(card.text).toContain(words);
    expect(fixture.model.requests[0].user).toContain("Can I send my kettle back?");

    await card.click("Approve follow-up");
    const approved = await as().waitFor("Approved", { in: "dm" });
    expect(seenByCustomer()).toHaveLength(2);
    await approved.click("Post in the #ext-customer thread");
    await approved.waitFor("Sent");
    expect(await messagesTo()).toHaveLength(1);
    expect([card.text.includes("has been corrected"), card.buttons]).toEqual([true, ["Why?"]]);
    expect(as("customer").messages({ thread: question }).at(-1)?.text).toContain(FOLLOW_UP);
    expect(await rows("select state from watched_replies")).toEqual([{ state: "checked" }]);
  });

  it("has a follow-up that need not answer the customer's other questions, and counts once it is copied", async () => {
    await say("How long is the warranty, and can I still send it back?", "customer");
    fixture.model.answerWith((request) => {
      const { json } = readPeriods(request);
      const open = reportOf([], { unanswered: [{ question: "How long is the warranty?", statements: [] }] });
      return { json: { ...json, unanswered: open.unanswered } };
    });
    const { card } = await flagged(`Oh dear! ${WRONG}`);
    expect(card.text).toMatch(/Suggested follow-up\W+Good to send/);
    await card.click("Approve follow-up");
    await (await as().waitFor("Matches your docs", { in: "dm" })).click("Done");
    await card.waitFor("has been corrected");
  });

  it("names whom it mentions, and keeps no id for its follow-up", async () => {
    const text = `<@${as("customer").id}> you can return an item within 45 days.`;
    const { ts, channel } = postUnheard(WRONG);
    await fixture.test.slack.sendEvent({ type: "message", channel, ts, user: as().id, text });
    const [card] = await messagesTo();
    expect(card.text).toContain("@Casey Brandt you can return an item within 30 days.");
    expect(JSON.stringify(card.blocks)).not.toContain(as("customer").id);
  });

  it("disturbs nobody with another verdict, and leaves outsiders and other channels alone", async () => {
    for (const text of [RIGHT, UNCOVERED, DEPENDS]) await say(text);
    for (const role of ["customer", "guest"]) await say(WRONG, role);
    await as().say(WRONG, { in: "support" });
    expect(await messagesTo()).toEqual([]);
    expect(await adminHome()).toMatch(/3 checked\W+0 flagged/);
  });

  it("is checked in its author's audience", async () => {
    for (const role of ["agent", "owner"]) await say("A goodwill credit lasts 90 days.", role);
    expect(await messagesTo()).toEqual([]);
    expect((await messagesTo("owner"))[0].text).toContain("77 days");
    expect(await adminHome()).not.toContain("77");
    expect(await adminHome()).toMatch(/1 checked\W+0 flagged/);
  });

  it("is flagged once, although its event comes again and the channel is read", async () => {
    await flagged();
    await fixture.test.slack.redeliver();
    await poll();
    expect(await messagesTo()).toHaveLength(1);
    expect(await rows("select revision from watched_replies")).toEqual([{ revision: 0 }]);
  });

  it("is checked again when it is edited, on the same card", async () => {
    const { reply, card } = await flagged();
    await reply.edit(WRONG.replace("45", "50"));
    await card.waitFor("50 days");
    await reply.edit(RIGHT);
    await card.waitFor("no longer flagged");
    expect(await messagesTo()).toHaveLength(1);
    await reply.edit(WRONG);
    expect(await messagesTo()).toHaveLength(2);
  });

  it("loses its card when it is deleted, and its follow-up cannot be sent", async () => {
    const { reply, card } = await flagged();
    await card.click("Approve follow-up");
    const approved = await as().waitFor("Approved", { in: "dm" });
    await reply.delete();
    expect((await card.waitFor("was deleted")).text).not.toContain("45");
    await approved.click("Post in");
    await as().waitFor("nothing was sent");
    expect(seenByCustomer()).toEqual([]);
  });

  it("can be marked as right, by its author alone", async () => {
    const { card } = await flagged();
    const marks = () => rows("select feedback from checks where feedback is not null");
    await card.seenBy(as("agent2")).click("This was right");
    await fixture.test.settle();
    expect(await marks()).toEqual([]);
    await card.click("This was right");
    await card.waitFor("false alarm");
    expect(await marks()).toEqual([{ feedback: "falseAlarm" }]);
  });

  it("stays marked as right through an edit, until one brings another fault", async () => {
    const { reply, card } = await flagged(`Helo! ${WRONG}`);
    await card.click("This was right");
    await card.waitFor("false alarm");
    expect(await adminHome()).not.toContain("45 days");
    await reply.edit(`Hello! ${WRONG}`);
    expect((await messagesTo()).map(({ text }) => text)).toEqual([expect.stringContaining("false alarm")]);
    await reply.edit(`Hello! ${WRONG} The warranty lasts 9 days.`);
    expect((await messagesTo())[1].text).toContain("400 days");
  });

  it("leads to a fix of the doc that misled its author", async () => {
    const { card } = await flagged("You can return an item within 60 days.");
    await card.click("Fix the doc");
    await as("owner").waitFor("Return macro", { anyTime: true });
  });

  it("is flagged for a dead link", async () => {
    const { card } = await flagged("Have a look at https://docs.example.com/return-items for more.");
    expect(card.text).toContain("dead link");
  });

  it("is flagged for an omitted warning, which its follow-up gives", async () => {
    const warning = "Closing an account erases its saved addresses for good.";
    await replies.changeDoc("accounts.md", `# Accounts\n\nClose an account under Settings.\n\n${warning}\n`);
    const lineOf = (user: string, words: string) =>
      Number(new RegExp(`^D(\\d+) ".*${words}`, "m").exec(user)?.[1]);
    fixture.model.answerWith(
      ({ user }) => ({
        json: reportOf([], {
          backed: [[1, lineOf(user, "under Settings")]],
          warnings: [[1, lineOf(user, "erases")]],
        }),
      }),
      { json: { sentences: [] } },
      ({ user }) => ({ json: reportOf([], { chat: [1], backed: [[2, lineOf(user, "erases")]] }) }),
    );
    const { card } = await flagged("You can close your account under Settings.");
    expect(card.text).toContain("left out a warning");
    expect(card.text).toContain(`I'm sorry I got that wrong. ${warning}`);
  });

  it("does not keep a /check waiting, however many are stuck at the model", async () => {
    let release = () => {};
    const stuck = new Promise<void>((resolve) => {
      release = resolve;
    });
    fixture.model.answerWith(async (request) => {
      if (request.user.includes("Slowly")) await stuck;
      return readPeriods(request);
    });
    for (const word of ["one", "two", "three", "four"]) await say(`Slowly ${word}. ${RIGHT}`);
    await fixture.test.slack.until(() => fixture.model.requests.length === 2);
    await replies.check(`Quickly now. ${RIGHT}`, "Good to send");
    expect(fixture.model.requests).toHaveLength(3);
    release();
  });

  it("waits while the model fails, then counts as not checked until a look back", async () => {
    fixture.model.answerWith({ status: 400 });
    await say("The warranty lasts 400 days, rest assured.");
    await fixture.test.settle();
    expect(await adminHome()).toMatch(/0 checked.*1 waiting/);
    const [key] = await keys();
    await checkWatched({ ...key, waits: 3 }, fixture.test.app.watch);
    expect(await adminHome()).toMatch(/0 checked\W+0 flagged\W+1 could not be checked/);

    fixture.model.answerWith(readPeriods);
    await press("Look back");
    await (await as("admin").waitForModal("1 reply")).submit();
    await fixture.test.settle();
    expect(await adminHome()).toMatch(/1 checked\W+0 flagged\W+0 could not be checked/);
  });

  it("is stored and flagged once when two workers check it at once", async () => {
    let release = () => {};
    const until = new Promise<void>((resolve) => {
      release = resolve;
    });
    fixture.test.slack.fault("chat.getPermalink", { until });
    await say(WRONG);
    const key = await fixture.test.slack.until(async () => (await keys())[0]);
    const second = checkWatched(key, fixture.test.app.watch);
    await fixture.test.slack.until(() => fixture.test.slack.callsTo("chat.getPermalink").length > 0);
    release();
    await second;
    expect(await messagesTo()).toHaveLength(1);
    expect(await rows(`select via from checks where first_id = '${key.id}' order by via`)).toEqual([
      { via: "slack" },
      { via: "watch" },
    ]);
  });

  it("goes to the named person when one of the team's apps wrote it, unless under another name", async () => {
    const { slack } = fixture.test;
    await press("Change what is watched");
    await (await (await as("admin").waitForModal("Who hears")).fill({ "Who hears": "agent2" })).submit();
    await fixture.test.settle();
    const { id: user } = slack.addPerson("Helper", { isBot: true });
    for (const username of [undefined, "Casey"]) {
      const { ts, channel } = postUnheard(WRONG);
      await slack.sendEvent({
        type: "message",
        channel,
        ts,
        user,
        username,
        bot_id: "B0HELPER",
        text: WRONG,
      });
    }
    const [card, ...more] = await messagesTo("agent2");
    expect([card.text.includes("Helper sent it"), more]).toEqual([true, []]);
    await card.click("Why?");
    await as("agent2").waitForModal("30 days");
  });

  it("reaches its author after Slack refused the first message, and never twice after a lost answer", async () => {
    fixture.test.slack.fault("chat.postMessage", { status: 503 });
    await flagged();
    fixture.test.slack.clear();
    fixture.test.slack.fault("chat.postMessage", { lose: true });
    await flagged();
    for (const key of await keys()) await fixture.test.app.core.jobs.add("watch.card", key);
    expect(await messagesTo()).toHaveLength(1);
  });

  it("reaches its author after an outage that outlasted the retries, unless watching has gone quiet", async () => {
    const { slack, app } = fixture.test;
    const tryAgain = () => app.core.jobs.add("watch.untold", {}).then(() => messagesTo());
    const lift = slack.fault("chat.postMessage", { status: 503, times: 100 });
    await say(WRONG);
    await slack.until(() => slack.callsTo("chat.postMessage").length > 0);
    await fixture.test.settle();
    await rows("delete from pgboss.job where name = 'watch.card'");
    await fixture.test.settle();
    lift();
    await (await press("Go quiet")).waitFor("Start messaging authors");
    expect(await tryAgain()).toEqual([]);
    await goLive();
    expect(await tryAgain()).toHaveLength(1);
    expect(await tryAgain()).toHaveLength(1);
  });

  it("is masked for the model and in the database", async () => {
    await flagged(`I wrote to casey.b@mail.example. ${WRONG}`);
    await fixture.test.settle();
    const stored = [await rows("select * from watched_replies"), await rows("select * from checks")];
    expect(JSON.stringify([stored, fixture.model.requests, fixture.test.logs])).not.toContain("casey.b@");
    expect(await rows("select sealed from watched_replies")).toEqual([{ sealed: null }]);
  });

  it("is caught up on after a restart, and is not checked once watching's own budget is spent", async () => {
    const question = await say("Hello?", "customer");
    await fixture.test.restart({ SURESEND_WATCH_DAILY_TOKENS: "0" }, async () => {
      postUnheard("Good news: the warranty lasts 400 days.", question.ts);
    });
    await fixture.test.settle();
    expect(await adminHome()).toMatch(/0 checked\W+0 flagged\W+1 could not be checked/);
    await replies.check("The warranty lasts 400 days.", "Good to send");
  });

  it("is deleted with the rest of the history", async () => {
    await say(RIGHT);
    await fixture.test.settle();
    expect(await rows("select id from watched_replies")).toHaveLength(1);
    fixture.test.advance(91 * DAY_MS);
    await deleteExpiredReplies(fixture.test.app.watch);
    expect(await rows("select id from watched_replies")).toEqual([]);
  });
});
