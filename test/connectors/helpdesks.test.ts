import { afterEach, beforeEach, describe, expect, test } from "vitest";
import type { Helpdesk, TicketReply } from "../../src/connectors/connector.js";
import { startIntercom } from "../support/intercom.js";
import { CUSTOMER, message } from "../support/vendor.js";
import { startZendesk } from "../support/zendesk.js";
import { connect } from "./connect.js";

const WRITE = /^(PUT|POST)/;
const TEXT = "Hi <b>Casey</b> & co,\n\nIt ships *today*.\nAna";

describe.each([
  ["Zendesk", startZendesk],
  ["Intercom", startIntercom],
] as const)("%s tickets", (label, start) => {
  let vendor: Awaited<ReturnType<typeof start>>;
  let helpdesk: Helpdesk;
  let link: string;
  let reply: TicketReply;
  const replies = () => vendor.messages(7).filter(({ author }) => author === 11);
  const writes = () => vendor.requests.filter(({ method }) => method !== "GET");

  beforeEach(async () => {
    vendor = await start();
    vendor.addAgent(12, "Joana", "joana@example.com");
    vendor.addAgent(11, "Ana", "Ana@example.com");
    link = vendor.addTicket(7, "Where is my parcel?");
    helpdesk = connect(vendor.env).helpdesk;
    const agent = { id: "11", name: "Ana" };
    reply = { ticket: "7", agent, text: TEXT, visibility: "public", attempt: "a1", since: new Date() };
  });
  afterEach(() => vendor.stop());

  test("knows its own links, without fetching them", () => {
    expect(helpdesk.ticketIn(link)).toBe("7");
    expect(helpdesk.ticketIn(`${link}?view=list#part`)).toBe("7");
    const { pathname, host } = new URL(link);
    for (const other of [
      `https://other.example${pathname}`,
      `https://${host}@other.example${pathname}`,
      "7",
    ]) {
      expect(helpdesk.ticketIn(other)).toBeUndefined();
    }
    expect(vendor.requests).toEqual([]);
  });

  test("matches an agent by the whole address, and never a customer", async () => {
    expect(await helpdesk.agentByEmail("ana@example.com")).toEqual({ id: "11", name: "Ana" });
    expect(await helpdesk.agentByEmail("na@example.com")).toBeUndefined();
    expect(await helpdesk.agentByEmail("casey@customer.example")).toBeUndefined();
  });

  test("finds the customer's last message behind pages of replies and notes", async () => {
    const last = message(CUSTOMER, "It has been 9 days.");
    const later = [1, 2, 3, 4].map((n) => message(12, `Update ${n}`, { public: n % 2 === 0 }));
    vendor.messages(7).push(last, ...later);
    expect(await helpdesk.ticket("7")).toEqual({
      id: "7",
      url: link,
      lastCustomerMessage: { id: String(last.id), text: "It has been 9 days." },
      facts: {},
    });
  });

  test("has no ticket for an unknown or malformed id", async () => {
    expect(await helpdesk.ticket("8")).toBeUndefined();
    expect(await helpdesk.ticket("7/../8")).toBeUndefined();
    expect(vendor.requests).toHaveLength(1);
  });

  test.each(["public", "note"] as const)(
    "sends a %s message as the agent, as plain text",
    async (visibility) => {
      const sent = { ...reply, visibility };
      expect(await helpdesk.arrived(sent)).toBe(false);
      expect(await helpdesk.send(sent)).toEqual({ state: "sent" });
      expect(replies()).toMatchObject([{ text: TEXT, public: visibility === "public" }]);
      expect(await helpdesk.arrived(sent)).toBe(true);
    },
  );

  test("sends one attempt once, however often it is run", async () => {
    await helpdesk.send(reply);
    expect(await helpdesk.send(reply)).toEqual({ state: "sent" });
    expect(writes()).toHaveLength(1);
  });

  test.each(["lost", "stalled"] as const)("finds its reply after a %s response", async (as) => {
    vendor.failNext({ on: WRITE, as });
    expect(await helpdesk.send(reply)).toEqual({ state: "sent" });
    expect(writes()).toHaveLength(1);
    expect(replies()).toHaveLength(1);
  });

  test("says unknown when it can neither hear back nor look", async () => {
    vendor.failNext({
      on: WRITE,
      as: () => {
        vendor.failNext({ times: 99, as: [503, {}] });
        return [504, {}];
      },
    });
    expect(await helpdesk.send(reply)).toEqual({
      state: "unknown",
      cause: `${label} failed (HTTP 504). Look at the ticket before you send it again.`,
    });
    expect(writes()).toHaveLength(1);
  });

  test("takes neither an earlier copy nor someone else's for its own reply", async () => {
    vendor.messages(7).push(message(11, TEXT, { at: new Date(Date.now() - 20_000) }), message(12, TEXT));
    vendor.failNext({ on: WRITE, times: 9, as: "dropped" });
    expect(await helpdesk.send(reply)).toMatchObject({ state: "unknown" });
  });

  test("waits out a 429 and sends once", async () => {
    vendor.failNext({ on: WRITE, times: 2, as: [429, {}, { "retry-after": "0" }] });
    expect(await helpdesk.send(reply)).toEqual({ state: "sent" });
    expect(replies()).toHaveLength(1);
  });

  test.each([{ "retry-after": "600" }, { "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000) + 3600) }])(
    "does not keep an agent waiting on a long limit: %o",
    async (headers) => {
      vendor.failNext({ on: WRITE, as: [429, {}, headers] });
      expect(await helpdesk.send(reply)).toEqual({
        state: "failed",
        cause: expect.stringMatching(/limiting requests. Try again in \d+ s/),
      });
    },
  );

  test("fails with the setting to renew when the token has expired", async () => {
    vendor.data.token = "newer";
    const advice = `An admin can renew ${label.toUpperCase()}_TOKEN`;
    await expect(helpdesk.ticket("7")).rejects.toThrow(advice);
    expect(await helpdesk.send(reply)).toEqual({ state: "failed", cause: expect.stringContaining(advice) });
  });

  test("fails, and is sure of it, when the ticket is gone", async () => {
    expect(await helpdesk.send({ ...reply, ticket: "8" })).toMatchObject({ state: "failed" });
    expect(writes()).toEqual([]);
  });
});
