import { afterEach, beforeEach, expect, test } from "vitest";
import type { TicketReply } from "../../src/connectors/connector.js";
import { CUSTOMER, message } from "../support/vendor.js";
import { startZendesk } from "../support/zendesk.js";
import { connect, everyDoc } from "./connect.js";

let zendesk: Awaited<ReturnType<typeof startZendesk>>;
beforeEach(async () => {
  zendesk = await startZendesk();
  zendesk.addTicket(7, "Hello");
});
afterEach(() => zendesk.stop());

const send = (text = "On its way.") => {
  const agent = { id: "11", name: "Ana" };
  const reply: TicketReply = {
    ticket: "7",
    agent,
    text,
    visibility: "public",
    attempt: "a",
    since: new Date(),
  };
  return connect(zendesk.env).helpdesk.send(reply);
};
const texts = () => zendesk.messages(7).map(({ text }) => text);

test("syncs published articles, with their links and segments", async () => {
  zendesk.data.names = { 40: "Staff" };
  zendesk.data.articles = [
    { id: 1, title: "Open", body: "<p>A</p>" },
    { id: 2, title: "Draft", body: "<p>B</p>", draft: true },
    { id: 3, title: "Empty", body: null },
    { id: 4, title: "Inside", body: "<p>C</p>", user_segment_id: 40 },
    { id: 5, title: "Two", body: "<p>D</p>", user_segment_ids: [41, 40] },
  ];
  const docs = await everyDoc(connect(zendesk.env).source);
  expect(docs.map(({ key, section }) => [key, section])).toEqual([
    ["articles/1", undefined],
    ["articles/4", { id: "segment-40", name: "Staff" }],
    ["articles/5", { id: "segment-40+41", name: "Staff or segment 41" }],
  ]);
  expect(docs[0].meta).toEqual({
    title: "Open",
    url: "https://help.example.com/hc/articles/1",
    updated: "2026-01-05T10:00:00Z",
  });
});

test("syncs the shared, active macros that write a comment", async () => {
  const html = [{ field: "comment_value_html", value: "<p>Rich</p>" }];
  zendesk.data.macros = [
    { id: 1, title: "Rich", actions: html },
    { id: 2, title: "Plain", actions: [{ field: "comment_value", value: ["channel:all", "1 < 2"] }] },
    { id: 3, title: "Off", actions: html, active: false },
    { id: 4, title: "Mine", actions: html, restriction: { type: "User", id: 11 } },
    { id: 5, title: "Solve", actions: [{ field: "status", value: "solved" }] },
    { id: 6, title: "Team", actions: html, restriction: { type: "Group", id: 50, ids: [50] } },
  ];
  const docs = await everyDoc(connect({ ...zendesk.env, ZENDESK_SYNC: "macros" }).source);
  expect(docs.map(({ key, body, meta, section }) => [key, body, meta.kind, section?.id])).toEqual([
    ["macros/1", "<p>Rich</p>", "macro", undefined],
    ["macros/2", "<p>1 &lt; 2</p>", "macro", undefined],
    ["macros/6", "<p>Rich</p>", "macro", "group-50"],
  ]);
  expect(zendesk.requests.some(({ path }) => path.includes("help_center"))).toBe(false);
});

test("gives fields as facts in the words that agents see, or as the setting maps them", async () => {
  zendesk.data.fields = [
    { id: 1, type: "tagger", title: "Plan", custom_field_options: [{ name: "Pro", value: "plan_pro" }] },
    { id: 2, type: "checkbox", title: "Opened" },
    { id: 3, type: "partialcreditcard", title: "Card" },
    { id: 4, type: "date", title: "Delivery date" },
    { id: 5, type: "text", title: "Unused" },
  ];
  const custom_fields = ["plan_pro", false, "4242", "2026-01-02", null].map((value, i) => ({
    id: i + 1,
    value,
  }));
  zendesk.addTicket(8, "Hello", { custom_fields, tags: ["vip", "late"] });
  const facts = async (ZENDESK_FACTS?: string) =>
    (await connect({ ...zendesk.env, ZENDESK_FACTS }).helpdesk.ticket("8"))?.facts;

  expect(await facts()).toEqual({ plan: "Pro", "delivery date": "2026-01-02" });
  expect(await facts("delivered=4, opened, labels=tags")).toEqual({
    delivered: "2026-01-02",
    opened: "no",
    labels: "vip, late",
  });
});

test("reads a messaging ticket's live messages", async () => {
  const later = { at: new Date(Date.now() + 60_000) };
  const chat = [message(CUSTOMER, "Still there?", later), message(11, "Yes", later)];
  zendesk.addTicket(8, "Earlier", { chat });
  const ticket = await connect(zendesk.env).helpdesk.ticket("8");
  expect(ticket?.lastCustomerMessage?.text).toBe("Still there?");
});

test("gets one token with the client's secret, and another when that expires", async () => {
  const client = {
    ZENDESK_URL: zendesk.url,
    ZENDESK_CLIENT_ID: "id",
    ZENDESK_CLIENT_SECRET: "zendesk-secret",
  };
  const { helpdesk } = connect(client);
  const grants = () => zendesk.requests.filter(({ path }) => path === "/oauth/tokens");
  await Promise.all([helpdesk.ticket("7"), helpdesk.ticket("7")]);
  expect(grants()).toHaveLength(1);

  zendesk.data.token = "newer";
  expect(await helpdesk.ticket("7")).toMatchObject({ id: "7" });
  expect(grants()).toHaveLength(2);

  const wrong = connect({ ...client, ZENDESK_CLIENT_SECRET: "wrong" });
  await expect(wrong.helpdesk.ticket("7")).rejects.toThrow("ZENDESK_CLIENT_SECRET");
});

test.each([
  [["read", "write"], undefined, "read write"],
  [["read"], undefined, "read"],
  [["tickets:read", "users:read"], "tickets:read, users:read", "tickets:read users:read"],
])("gets a token from a client that allows only %j", async (scopes, ZENDESK_SCOPES, granted) => {
  zendesk.data.scopes = scopes;
  const client = {
    ZENDESK_URL: zendesk.url,
    ZENDESK_CLIENT_ID: "id",
    ZENDESK_CLIENT_SECRET: "zendesk-secret",
  };
  expect(await connect({ ...client, ZENDESK_SCOPES }).helpdesk.ticket("7")).toMatchObject({ id: "7" });
  expect(zendesk.requests.findLast(({ path }) => path === "/oauth/tokens")?.body.scope).toBe(granted);

  zendesk.data.scopes = ["hc:read"];
  await expect(connect(client).helpdesk.ticket("7")).rejects.toThrow("ZENDESK_SCOPES");
});

test("tries again when a look shows that the reply did not arrive", async () => {
  zendesk.failNext({ on: /^PUT/, as: "dropped" });
  expect(await send()).toEqual({ state: "sent" });
  expect(texts()).toEqual(["Hello", "On its way."]);
});

test("does not double a first try that lands after the look", async () => {
  zendesk.failNext({ on: /^PUT/, as: "dropped" });
  zendesk.failNext({ on: /^PUT/, as: () => void zendesk.messages(7).push(message(11, "On its way.")) });
  expect(await send()).toEqual({ state: "sent" });
  expect(texts()).toEqual(["Hello", "On its way."]);
});

test("sends nothing when the customer writes at the last moment", async () => {
  zendesk.failNext({ on: /^PUT/, as: () => void zendesk.messages(7).push(message(CUSTOMER, "Cancel it")) });
  expect(await send()).toEqual({ state: "failed", cause: expect.stringContaining("The ticket changed") });
  expect(texts()).toEqual(["Hello", "Cancel it"]);
});

test("refuses a closed ticket, and a placeholder that Zendesk would fill in", async () => {
  expect(await send("See {{ticket.comments_formatted}}")).toEqual({
    state: "failed",
    cause: expect.stringContaining("placeholder"),
  });
  zendesk.addTicket(7, "Hello", { status: "closed" });
  expect(await send()).toEqual({
    state: "failed",
    cause: "Ticket 7 is closed. Reply in a follow-up ticket.",
  });
  expect(texts()).toEqual(["Hello"]);
});
