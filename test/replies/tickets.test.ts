import { afterAll, describe, expect, it } from "vitest";
import { CUSTOMER, message } from "../support/vendor.js";
import { startZendesk } from "../support/zendesk.js";
import { DEPENDS, RIGHT, useReplies } from "./fixture.js";

const MAYA = 11;
const zendesk = await startZendesk();
zendesk.addAgent(MAYA, "Maya Chen", "maya@example.com");
zendesk.data.fields = [{ id: 1, type: "text", title: "Lives in", active: true }];
afterAll(() => zendesk.stop());

const { fixture, as, check, approved } = useReplies(() => ({
  ...zendesk.env,
  ZENDESK_FACTS: "region=Lives in",
}));
const repliesTo = (id: number) =>
  zendesk
    .messages(id)
    .filter(({ author }) => author !== CUSTOMER)
    .map(({ author, text, public: isPublic }) => [author, text, isPublic]);

describe("a ticket", () => {
  it("takes no reply that was meant for Slack", async () => {
    const old = (await approved(`${zendesk.addTicket(8, "Hello?")} ${RIGHT}`)).snapshot();
    old.raw.blocks = JSON.parse(JSON.stringify(old.blocks).replace("check.send.note", "check.send.slack"));
    await old.click("internal note");
    await as().waitFor("That can't be done");
    expect(repliesTo(8)).toEqual([]);
  });

  it("brings the customer's message, and takes the reply once as the agent", async () => {
    const card = await check(`${zendesk.addTicket(1, "Can I send it back?")} ${RIGHT}`, "Good to send");
    expect(card.text).toMatch(/Zendesk ticket 1\s+Can I send it back\?/);
    expect(fixture.model.requests[0].user).toContain("Can I send it back?");
    await card.click("Approve draft");
    const old = (await card.waitFor("Approved")).snapshot();
    await Promise.all([old.click("public reply"), old.click("public reply")]);
    await card.waitFor("Sent to Zendesk ticket 1 as a public reply");
    await fixture.test.settle();
    expect(repliesTo(1)).toEqual([[MAYA, RIGHT, true]]);
  });

  it("brings its fields as facts, which typed ones overrule", async () => {
    const link = zendesk.addTicket(7, "Hello?", { custom_fields: [{ id: 1, value: "Europe" }] });
    await check(`${link} ${DEPENDS}`, "Hold");
    await check(`${link} region=Canada ${DEPENDS}`, "Good to send");
  });

  it("can be given in the form, and get an internal note", async () => {
    await as().type("/check");
    const form = await as().waitForModal("Ticket link");
    await form.fill({
      "Draft reply": DEPENDS,
      Facts: "region=Canada",
      "Ticket link": "https://example.com/2",
    });
    expect((await form.submit()).errors).toHaveProperty("Ticket link");
    await (await form.fill({ "Ticket link": zendesk.addTicket(2, "Hello?") })).submit();
    const card = await as().waitFor("Good to send");
    await card.click("Approve draft");
    await (await card.waitFor("Approved")).click("internal note");
    await card.waitFor("Sent to");
    expect(repliesTo(2)).toEqual([[MAYA, DEPENDS, false]]);
  });

  it("is not read for someone who is no agent there", async () => {
    const card = await check(`${zendesk.addTicket(3, "Hello?")} ${RIGHT}`, "No Zendesk agent has", {
      role: "agent2",
    });
    expect(card.text).toContain(RIGHT);
    expect(zendesk.requests.filter(({ path }) => path.includes("/tickets/3"))).toEqual([]);
  });

  it("gives the draft back when it does not exist", async () => {
    const card = await check(`${zendesk.url}/agent/tickets/404 ${RIGHT}`, "Zendesk has no ticket 404");
    expect(card.text).toContain(RIGHT);
  });

  it("stops the send when the customer has written since", async () => {
    const card = await approved(`${zendesk.addTicket(4, "Can I send it back?")} ${RIGHT}`);
    zendesk.messages(4).push(message(CUSTOMER, "Never mind, I love it."));
    await card.click("public reply");
    await card.waitFor("the customer has written again");
    expect(card.text).toContain("Never mind, I love it.");
    expect(repliesTo(4)).toEqual([]);

    await card.click("Check against their message");
    await (await card.waitFor("Good to send")).click("Approve draft");
    await (await card.waitFor("Approved")).click("public reply");
    await card.waitFor("Sent to");
    expect(repliesTo(4)).toHaveLength(1);
  });

  it("gets one reply although the answer was lost", async () => {
    const card = await approved(`${zendesk.addTicket(5, "Hello?")} ${RIGHT}`);
    zendesk.failNext({ on: /^PUT/, as: "lost" });
    await card.click("public reply");
    await card.waitFor("Sent to");
    expect(repliesTo(5)).toHaveLength(1);
  });

  it("gives the text back when the help desk refuses it", async () => {
    const card = await approved(`${zendesk.addTicket(6, "Hello?", { status: "closed" })} ${RIGHT}`);
    await card.click("public reply");
    expect((await card.waitFor("Not sent")).text).toContain(RIGHT);
  });
});
