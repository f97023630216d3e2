import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { ConnectorError } from "../../src/connectors/connector.js";
import { startIntercom } from "../support/intercom.js";
import { NOTION_ROOT, notionId, startNotion } from "../support/notion.js";
import { startVendor } from "../support/vendor.js";
import { startZendesk } from "../support/zendesk.js";
import { connect, everyDoc } from "./connect.js";

const FIVE = [1, 2, 3, 4, 5];
const TITLES = FIVE.map((n) => `Rule ${n}`);

// Each holds five docs, in pages of two. `empty` is a first page with nothing in it but a cursor.
const SOURCES = {
  async Zendesk() {
    const vendor = await startZendesk();
    vendor.data.articles = FIVE.map((id) => ({ id, title: `Rule ${id}`, body: "<p>Text</p>" }));
    return { vendor, list: /articles/, empty: { articles: [], meta: { has_more: true, after_cursor: "0" } } };
  },
  async Intercom() {
    const vendor = await startIntercom();
    vendor.data.macros = FIVE.map((id) => ({ id: String(id), name: `Rule ${id}`, body: "<p>Text</p>" }));
    return { vendor, list: /macros/, empty: { data: [], pages: { next: { starting_after: "0" } } } };
  },
  async Notion() {
    const vendor = await startNotion();
    vendor.data.pages.clear();
    vendor.data.databases.set(NOTION_ROOT, { title: "Rules" });
    const parent = { data_source_id: NOTION_ROOT };
    for (const n of FIVE)
      vendor.data.pages.set(notionId(n + 1), { title: `Rule ${n}`, markdown: "Text", parent });
    return { vendor, list: /query/, empty: { results: [], has_more: true, next_cursor: "0" } };
  },
};

describe.each(Object.entries(SOURCES))("%s as a source", (label, start) => {
  let given: Awaited<ReturnType<typeof start>>;
  const titles = async () => (await everyDoc(connect(given.vendor.env).source)).map(({ meta }) => meta.title);

  beforeEach(async () => {
    given = await start();
  });
  afterEach(() => given.vendor.stop());

  test("reads every page", async () => {
    expect(await titles()).toEqual(TITLES);
  });

  test("goes on past an empty page", async () => {
    given.vendor.failNext({ on: given.list, as: [200, given.empty] });
    expect(await titles()).toEqual(TITLES);
  });

  test("waits out a 429, and asks again after a lost response or a 500", async () => {
    given.vendor.failNext({ on: given.list, times: 2, as: [429, {}, { "retry-after": "0" }] });
    given.vendor.failNext({ on: given.list, as: "lost" });
    given.vendor.failNext({ on: given.list, as: [500, {}] });
    expect(await titles()).toEqual(TITLES);
  });

  test("names the setting when the token expires halfway", async () => {
    given.vendor.failNext({ on: given.list, as: () => undefined });
    given.vendor.failNext({ on: given.list, as: [401, { error: given.vendor.data.token }] });
    await expect(titles()).rejects.toThrow(
      new RegExp(`^${label} refused the credentials.* renew ${label.toUpperCase()}_TOKEN.$`),
    );
  });

  test.each([
    ["a limit that never lifts", () => [429, {}, { "retry-after": "0" }]],
    ["an outage", () => [503, {}]],
    ["a list that has gone", () => [404, {}]],
    ["an answer of another shape", () => [200, { message: "Sign in" }]],
    ["a cursor that goes round", () => [200, given.empty]],
  ] as const)("throws on %s, so that nothing is removed", async (_, as) => {
    given.vendor.failNext({ on: given.list, times: 99, as });
    await expect(titles()).rejects.toThrow(ConnectorError);
  });

  test("follows no redirect, so the token stays with its host", async () => {
    const other = await startVendor(() => [200, {}]);
    given.vendor.failNext({ as: [307, {}, { location: other.url }] });
    await expect(titles()).rejects.toThrow("redirect");
    await other.stop();
    expect(other.requests).toEqual([]);
  });
});
