import { afterEach, beforeEach, expect, test } from "vitest";
import { startIntercom } from "../support/intercom.js";
import { connect, everyDoc } from "./connect.js";

let intercom: Awaited<ReturnType<typeof startIntercom>>;
beforeEach(async () => {
  intercom = await startIntercom();
});
afterEach(() => intercom.stop());

const article = (id: number, more = {}) => ({ id: String(id), title: "Title", body: "<p>Text</p>", ...more });
const sections = async () =>
  (await everyDoc(connect(intercom.env).source)).map((doc) => [doc.key, doc.section?.id]);

test("syncs published articles and shared macros, with their audiences and teams", async () => {
  const translated_content = { type: "article_translated_content", fr: { audience_ids: [8] }, de: null };
  intercom.data.articles = [
    article(1, { audience_ids: [] }),
    article(2, { state: "draft" }),
    article(3, { audience_ids: [9] }),
    article(4, { default_locale: "fr", translated_content }),
    article(5),
  ];
  intercom.data.macros = [
    { id: "1", name: "All", body: null, body_text: "Text" },
    { id: "2", name: "Team", body: "<p>Text</p>", visible_to: "specific_teams", visible_to_team_ids: ["3"] },
    { id: "3", name: "Nobody", body: "<p>Text</p>", visible_to: "specific_teams" },
  ];
  expect(await sections()).toEqual([
    ["articles/1", undefined],
    ["articles/3", "audience-9"],
    ["articles/4", "audience-8"],
    ["articles/5", undefined],
    ["macros/1", undefined],
    ["macros/2", "team-3"],
  ]);
});

test.each([
  ["edited", (articles: unknown[]) => articles.unshift(articles.pop())],
  ["deleted", (articles: unknown[]) => articles.shift()],
])("throws when an article that is %s during the sync hides another", async (_, change) => {
  intercom.data.articles = [1, 2, 3, 4].map((id) => article(id));
  intercom.failNext({ on: /page=2/, as: () => void change(intercom.data.articles) });
  await expect(sections()).rejects.toThrow("incomplete list");
});

test("gives the opening message and the attributes as facts", async () => {
  intercom.addTicket(7, "Hello", { custom_attributes: { Tier: "Pro", Seats: 12, Record: { id: 1 } } });
  const ticket = (INTERCOM_FACTS?: string) =>
    connect({ ...intercom.env, INTERCOM_FACTS }).helpdesk.ticket("7");
  expect((await ticket())?.lastCustomerMessage?.text).toBe("Hello");
  expect((await ticket())?.facts).toEqual({ tier: "Pro", seats: "12" });
  expect((await ticket("plan=tier"))?.facts).toEqual({ plan: "Pro" });
});

test("never posts again a reply that it cannot find", async () => {
  intercom.addTicket(7, "Hello");
  intercom.addAgent(11, "Ana", "ana@example.com");
  intercom.failNext({ on: /^POST/, as: "dropped" });
  const reply = {
    ticket: "7",
    agent: { id: "11", name: "Ana" },
    text: "Hi",
    attempt: "a",
    since: new Date(),
  };
  const delivery = await connect(intercom.env).helpdesk.send({ ...reply, visibility: "public" });
  expect(delivery.state).toBe("unknown");
  expect(intercom.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
});
