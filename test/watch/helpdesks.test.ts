import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { DAY_MS } from "../../src/engine/units.js";
import { poll as pollSource, queuePolls } from "../../src/workflows/watch/poll.js";
import { DEPENDS, RIGHT, useReplies, WRONG } from "../replies/fixture.js";
import { startIntercom } from "../support/intercom.js";
import { AI_AGENT, type Answer, CUSTOMER, message } from "../support/vendor.js";
import { startZendesk } from "../support/zendesk.js";
import { watching } from "./fixture.js";

const [MAYA, NOT_IN_SLACK] = [11, 12];
const [zendesk, intercom] = await Promise.all([startZendesk(), startIntercom()]);
for (const desk of [zendesk, intercom]) {
  desk.addAgent(MAYA, "Maya Chen", "maya@example.com");
  desk.addAgent(NOT_IN_SLACK, "Noor Haddad", "noor@agency.example");
}
zendesk.data.fields = [{ id: 1, type: "text", title: "Region", active: true }];
afterAll(() => Promise.all([zendesk.stop(), intercom.stop()]));

const replies = useReplies(() => ({ ...zendesk.env, ...intercom.env }));
const { fixture, as, rows } = replies;
const { press, turnOn, goLive, poll, messagesTo, adminHome } = watching(replies);

/** The next second on the help desks' clock and the app's, so that every message has a time of its own. */
function tick() {
  fixture.test.advance(1000);
  return { at: fixture.test.app.core.now() };
}
const busy = (seconds: number): Answer => [429, {}, { "retry-after": String(seconds) }];

beforeAll(async () => {
  await turnOn({ "Help desks": ["Zendesk", "Intercom"], "Who hears": "owner" });
  await goLive();
});

describe.each([
  {
    name: "zendesk",
    desk: zendesk,
    list: /ticket_events/,
    inEurope: { custom_fields: [{ id: 1, value: "Europe" }] },
  },
  {
    name: "intercom",
    desk: intercom,
    list: /conversations\/search/,
    inEurope: { custom_attributes: { Region: "Europe" } },
  },
])("watching $name", ({ name, desk, list, inEurope }) => {
  const answer = (id: number, text: string, { author = MAYA, ...more } = {}) => {
    desk.addTicket(id, "", { messages: [message(CUSTOMER, `Question ${id} in ${name}?`, tick())], ...more });
    desk.messages(id).push(message(author, text, tick()));
  };
  const watched = async (...tickets: number[]) =>
    (
      await rows(
        `select ticket, state, revision from watched_replies where source = '${name}' order by ticket`,
      )
    ).filter((row) => tickets.includes(Number((row as { ticket: string }).ticket)));

  it("misses no reply and flags none twice, through overlapping pages, 429 and a restart midway", async () => {
    const tickets = [1, 2, 3, 4, 5];
    for (const id of tickets) {
      answer(id, id % 2 ? WRONG : RIGHT);
      desk
        .messages(id)
        .push(message(MAYA, WRONG, { ...tick(), public: false }), message(CUSTOMER, WRONG, tick()));
    }
    // Past Zendesk's last minute, so that it goes on from its cursor.
    fixture.test.advance(70_000);
    let isMidway = false;
    const neverAnswer = () => {
      isMidway = true;
      return new Promise<void>(() => {});
    };
    desk.failNext({ on: list, as: busy(0) });
    desk.failNext({ on: list, as: () => undefined, times: 2 });
    desk.failNext({ on: list, as: neverAnswer });
    await queuePolls(fixture.test.app.watch);
    await fixture.test.slack.until(() => isMidway);
    await fixture.test.restart({}, async () => desk.failNext({ on: list, as: busy(0) }));
    await fixture.test.settle();
    await poll();

    expect(await watched(...tickets)).toEqual(
      tickets.map((id) => ({ ticket: `${id}`, state: "checked", revision: 0 })),
    );
    const named = (await messagesTo()).map(({ text }) => /ticket (\d)/.exec(text)?.[1]);
    expect(named.sort()).toEqual(["1", "3", "5"]);
    expect(
      await rows(`select id from checks where via = 'watch' and ticket->>'helpdesk' = '${name}'`),
    ).toHaveLength(5);
    expect(desk.requests.filter(({ method, path }) => method !== "GET" && !list.test(path))).toEqual([]);
  });

  it("tells the admin of a long rate limit, and goes on after it", async () => {
    answer(6, WRONG);
    desk.failNext({ on: list, as: busy(600), times: 99 });
    await poll();
    expect(await adminHome()).toContain("is limiting requests");
    desk.mend();
    await poll();
    expect(await messagesTo()).toHaveLength(1);
    expect(await adminHome()).not.toContain("is limiting requests");
  });

  it("checks with the ticket's facts, and the customer's message before the reply", async () => {
    answer(7, DEPENDS, inEurope);
    desk.messages(7).push(message(CUSTOMER, "Lovely, thanks.", tick()));
    await poll();
    expect((await messagesTo())[0].text).toContain("Shipping to Europe takes 9 days");
    expect(fixture.model.requests[0].user).toContain(`Question 7 in ${name}?`);
  });

  it("sends the follow-up by the usual rules, and leaves what it sent alone", async () => {
    answer(8, WRONG);
    await poll();
    await (await messagesTo())[0].click("Approve follow-up");
    const approved = await as().waitFor("Approved", { in: "dm" });
    await approved.click("public reply");
    await approved.waitFor("Sent to");
    const sent = Object.assign(desk.messages(8)[2], tick());
    expect(sent).toMatchObject({ author: MAYA, public: true, text: `I'm sorry I got that wrong. ${RIGHT}` });
    await poll();
    expect(await watched(8)).toHaveLength(1);
  });

  it("brings the named person the flags of an AI agent, and of an agent who is not in Slack", async () => {
    answer(9, WRONG, { author: NOT_IN_SLACK });
    const byAi = [WRONG, "A goodwill credit lasts 90 days."].map((text) => message(AI_AGENT, text, tick()));
    if (desk === zendesk)
      zendesk.addTicket(10, "", { messages: [message(CUSTOMER, "Hi", tick())], chat: byAi });
    else intercom.addTicket(10, "", { messages: [message(CUSTOMER, "Hi"), ...byAi] });
    await poll();
    const authors = (await messagesTo("owner")).map(({ text }) => /(.+) sent it in/.exec(text)?.[1]);
    expect(authors.sort()).toEqual([desk === zendesk ? "Answer Bot" : "Fin", "Noor Haddad"]);
    expect(await messagesTo()).toEqual([]);
  });
});

it("checks an edit in Intercom again, and withdraws the card of a deleted reply", async () => {
  const reply = message(MAYA, RIGHT, tick());
  intercom.addTicket(20, "", { messages: [message(CUSTOMER, "Hi"), reply] });
  await poll();
  Object.assign(reply, { text: WRONG, editedAt: tick().at });
  await poll();
  const [card] = await messagesTo();
  expect(card.text).toContain(WRONG);
  Object.assign(reply, { redacted: true, editedAt: tick().at });
  await poll();
  expect(card.text).toContain("was deleted");
});

it("looks back over both, and messages nobody", async () => {
  const ago = (days: number) => ({ at: new Date(Date.now() - days * DAY_MS) });
  for (const desk of [zendesk, intercom]) {
    const messages = [
      message(CUSTOMER, "Hi", ago(9)),
      message(MAYA, WRONG, ago(8)),
      message(MAYA, WRONG, ago(6)),
    ];
    desk.addTicket(30, "", { messages });
  }
  await press("Look back");
  await (await as("admin").waitForModal("check 2 replies")).submit();
  expect(await messagesTo()).toEqual([]);
  expect(
    await rows("select mode from watched_replies where ticket = '30' and flagged_check_id is not null"),
  ).toEqual([{ mode: "lookBack" }, { mode: "lookBack" }]);
});

it.runIf(process.env.TEST_DATABASE_URL)("flags each reply once when two replicas poll at once", async () => {
  const replicas = [fixture.test.app, await fixture.test.startReplica()];
  for (const desk of [zendesk, intercom]) {
    for (const id of [41, 42, 43])
      desk.addTicket(id, "", { messages: [message(CUSTOMER, "Hi", tick()), message(MAYA, WRONG, tick())] });
  }
  const { id: workspace } = fixture.test.slack.workspace;
  const polls = ["zendesk", "intercom"].flatMap((name) =>
    replicas.map(({ watch, core }) => pollSource({ workspace, name }, core.stopping, watch)),
  );
  await Promise.all(polls);
  expect(await messagesTo()).toHaveLength(6);
});

it("stops polling when it is turned off", async () => {
  await press("Change what is watched");
  await (await (await as("admin").waitForModal("Help desks")).fill({ "Help desks": [] })).submit();
  await fixture.test.settle();
  const asked = () => zendesk.requests.length + intercom.requests.length;
  const before = asked();
  await poll();
  expect(asked()).toBe(before);
  expect(await adminHome()).toContain("Off.");
});
