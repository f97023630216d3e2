import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { RIGHT, useReplies } from "../replies/fixture.js";
import { startIntercom } from "../support/intercom.js";
import { CUSTOMER, message } from "../support/vendor.js";
import { startZendesk } from "../support/zendesk.js";

const MAYA = 11;
const [zendesk, intercom] = await Promise.all([startZendesk(), startIntercom()]);
afterAll(() => Promise.all([zendesk.stop(), intercom.stop()]));

zendesk.data.scopes = ["read", "tickets:write"];
zendesk.data.names = { 50: "Billing", 51: "Legal", 52: "Shop" };
zendesk.data.privateGroups = [51];
zendesk.data.roles = {
  1: "all",
  2: "within-groups",
  3: "within-groups-and-public-groups",
  4: "assigned-only",
  5: "within-organization",
  6: "not-yet-invented",
};

const AUDIENCES = ["everyone", null, "restricted", "all_users", "all_leads", "not_yet_invented"];
intercom.addAgent(MAYA, "Maya Chen", "maya@example.com");
intercom.data.articles = AUDIENCES.map((help_center_audience, id) => ({
  id: String(id),
  title: `Article ${id}`,
  body: "<p>Gift wrap is free.</p>",
  audience_ids: [],
  help_center_audience,
}));
intercom.data.macros = [
  {
    id: "1",
    name: "Refund",
    body: '<p>Hi <attribute key="user.name" default="a > b"/>, we refund $<attribute key="order_total"></attribute> within a week.</p>',
  },
];

const { fixture, check, approved } = useReplies(() => ({
  ...intercom.env,
  ZENDESK_URL: zendesk.url,
  ZENDESK_CLIENT_ID: "suresend",
  ZENDESK_CLIENT_SECRET: "zendesk-secret",
}));

function makeMaya(rights: object = {}) {
  const maya = { id: MAYA, name: "Maya Chen", email: "maya@example.com", role: "agent", ...rights };
  zendesk.data.users = [...zendesk.data.users.filter(({ id }) => id !== MAYA), maya];
}
beforeEach(() => makeMaya());

let tickets = 0;
const ticket = (more = {}) => zendesk.addTicket(++tickets, `Private matter ${tickets}`, more);

describe("an agent whom Zendesk limits", () => {
  const inGroups = { groups: [7, 8, 50] };

  it.each([
    ["their groups", { ticket_restriction: "groups", ...inGroups }, { group_id: 50 }, { group_id: 52 }],
    ["their own", { ticket_restriction: "assigned" }, { assignee_id: MAYA }, { assignee_id: 12 }],
    [
      "their organisation",
      { ticket_restriction: "organization", organization_id: 3 },
      { organization_id: 3 },
      {},
    ],
    ["a role's groups", { custom_role_id: 2, ...inGroups }, { group_id: 50 }, {}],
    ["public groups", { custom_role_id: 3 }, { group_id: 52 }, { group_id: 51 }],
    ["a role's own", { custom_role_id: 4, ...inGroups }, { assignee_id: MAYA }, { group_id: 50 }],
    ["no organisation", { custom_role_id: 5 }, { assignee_id: MAYA }, {}],
    ["an unknown rule", { custom_role_id: 6 }, { assignee_id: MAYA }, {}],
    ["their brands", { custom_role_id: 1, brands: [1, 2, 3] }, { brand_id: 3 }, { brand_id: 4 }],
  ])("to %s reads those tickets and no others", async (_, rights, theirs, other) => {
    makeMaya(rights);
    const refused = await check(`${ticket(other)} ${RIGHT}`, /Good to send|has no ticket/);
    expect(refused.text).toContain(`Zendesk has no ticket ${tickets} that you can open`);
    expect(zendesk.requests.map(({ path }) => path)).not.toContain(`/api/v2/tickets/${tickets}/comments`);
    expect((await check(`${ticket(theirs)} ${RIGHT}`, "Good to send")).text).toContain("Private matter");
  });

  it("is refused when Zendesk will not say how", async () => {
    makeMaya({ custom_role_id: 99, restricted_agent: true });
    const card = await check(`${ticket()} ${RIGHT}`, /Good to send|would not say/);
    expect(card.text).not.toContain("Private matter");
  });

  it("cannot send to a ticket that has left their reach", async () => {
    const card = await approved(`${ticket()} ${RIGHT}`);
    makeMaya({ ticket_restriction: "assigned" });
    zendesk.messages(tickets).push(message(CUSTOMER, "A new secret"));
    await card.click("public reply");
    expect((await card.waitFor("Not sent")).text).not.toContain("A new secret");
    expect(zendesk.messages(tickets)).toHaveLength(2);
  });
});

describe("a Zendesk messaging ticket", () => {
  it("warns before and after a public reply that it may not reach the chat", async () => {
    const card = await approved(`${ticket({ chat: [] })} ${RIGHT}`);
    expect(card.text).toContain("may not reach");
    await card.click("public reply");
    const { text } = await card.waitFor("as a public reply");
    expect(text).toContain("may not reach");
    expect(text).not.toContain("Sent");
  });

  it("takes a note as any ticket does", async () => {
    const card = await approved(`${ticket({ chat: [] })} ${RIGHT}`);
    await card.click("internal note");
    expect((await card.waitFor("Sent to")).text).not.toContain("may not reach");
  });
});

describe("Intercom", () => {
  async function synced(path: string) {
    const { app, slack, settle } = fixture.test;
    await settle();
    return (await app.docs.open(slack.workspace.id)).get(`intercom/${path}`, "all")?.text;
  }

  it("has only the articles that everyone may see used without an audience", async () => {
    const texts = await Promise.all(AUDIENCES.map((_, id) => synced(`articles/${id}`)));
    expect(AUDIENCES.filter((_, id) => texts[id])).toEqual(["everyone", null]);
  });

  it("keeps a macro's placeholders", async () => {
    expect((await synced("macros/1"))?.replaceAll("\\", "")).toContain(
      `Hi {{user.name}}, we refund \${{order_total}} within a week.`,
    );
  });

  it("gives the team's attributes as facts, and not its own", async () => {
    const custom_attributes = {
      "CX Score rating": 2,
      "CX Score explanation": "The customer wanted a refund.",
      "Fin AI Agent resolution state": "Routed to team",
      "Copilot used": true,
      "Financing plan": "Monthly",
    };
    await check(`${intercom.addTicket(1, "Hello?", { custom_attributes })} ${RIGHT}`, "Good to send");
    expect(fixture.model.requests[0].user.match(/^F\d.*/gm)).toEqual(['F1 "financing plan: Monthly"']);
  });
});
