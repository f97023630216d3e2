import { describe, expect, it } from "vitest";
import { DEPENDS, DISPUTED, RIGHT, UNCOVERED, useReplies, WRONG } from "./fixture.js";

const { fixture, as, check, rows } = useReplies();

describe("the card", () => {
  it("holds a wrong reply, for the agent's eyes only", async () => {
    const card = await check(`Hi Casey! ${WRONG}`, "Hold");
    expect(card.isEphemeral).toBe(true);
    expect(as("agent2").screen()).not.toContain("45 days");
    expect(card.text).toContain(RIGHT);
    expect(card.text).toContain("Read by stand-in (openai)");
    expect(card.text).not.toMatch(/[A-Z]{4,}/);
    const blocks = JSON.stringify(card.blocks);
    expect(blocks).toContain("<https://docs.example.com/returns|Returns>");
    expect(blocks).toContain('"text":"within 45 days","style":{"code":true}');
    expect(blocks).toContain('"text":"45","style":{"strike":true}');
    expect(blocks.match(/"primary"/g)).toHaveLength(1);
    expect(card.buttons).toContain("Approve suggestion");
    expect(card.buttons).not.toContain("Approve draft");
  });

  it("explains itself under Why?, with the doc that lost", async () => {
    await (await check(WRONG, "Hold")).click("Why?");
    const { text } = await as().waitForModal("Decided by");
    expect(text).toMatch(/Set aside: Return macro.*\n.*policy.*\n.*within 60 days/);
  });

  it("reruns with the missing fact, once however often it is clicked", async () => {
    const card = await check(DEPENDS, "Ask first");
    expect(card.buttons).toEqual(expect.arrayContaining(["Canada", "Europe"]));
    expect(card.buttons).not.toContain("Approve draft");
    const old = card.snapshot();
    await Promise.all([old.click("Europe"), old.click("Europe")]);
    await card.waitFor("Hold");
    expect(card.text).toContain("region: Europe");
    await fixture.test.settle();
    expect(await rows(`select 1 from checks where text = '${DEPENDS}'`)).toHaveLength(2);
  });

  it("shows both sides when the docs disagree", async () => {
    const card = await check(DISPUTED, "Ask first");
    expect(card.text).toContain("A voucher expires after 200 days.");
    expect(card.buttons).toContain("Fix the doc");
  });

  it("leads with Limited check when the model cannot answer", async () => {
    fixture.model.answerWith({ status: 400 });
    const card = await check(`Hello there. ${RIGHT}`, "Double-check");
    expect(card.text).toMatch(/^Limited check/);
  });

  it("is edited and rechecked in place", async () => {
    const card = await check(`plan="Pro plus" ${WRONG}`, "Hold");
    await card.click("Edit and recheck");
    const form = await as().waitForModal("Draft reply");
    expect([form.value("Draft reply"), form.value("Facts")]).toEqual([WRONG, "plan: Pro plus"]);
    await (await form.fill({ "Draft reply": RIGHT })).submit();
    await card.waitFor("Approve draft");
    expect(as().messages()).toHaveLength(1);
  });

  it("goes away when dismissed", async () => {
    const card = await check(WRONG, "Hold");
    await card.click("Dismiss");
    await fixture.test.slack.until(() => card.isDeleted);
    expect(as().messages()).toEqual([]);
  });
});

describe("ways in", () => {
  it("gives help that covers threads and customers", async () => {
    const { text } = await check("help", "In a thread");
    expect(text).toContain("Never post a draft where customers can see it");
  });

  it("opens a form for a bare command, and keeps it open on a bad line", async () => {
    await as().type("/check");
    const form = await as().waitForModal("Draft reply");
    await form.fill({ "Draft reply": DEPENDS, Facts: "lives in Canada" });
    expect((await form.submit()).errors).toEqual({ Facts: expect.stringContaining("name: value") });
    await (await form.fill({ Facts: "region: Canada" })).submit();
    expect((await as().waitFor("Good to send")).buttons).toContain("Approve draft");
  });

  it("still delivers the card when the form outlives its response URL", async () => {
    await as().type("/check", { in: "unjoined" });
    const form = await as().waitForModal("Draft reply");
    fixture.test.slack.advance(31 * 60_000);
    await (await form.fill({ "Draft reply": WRONG })).submit();
    expect((await as().waitFor("Hold", { in: "dm" })).text).toContain(WRONG);
    fixture.test.slack.clear();
  });

  it("checks a posted message", async () => {
    await as().shortcut("check_draft", await as().say(`Thanks & welcome! ${WRONG}`));
    expect((await as().waitFor("Hold")).text).toContain(`Thanks & welcome! ${WRONG}`);
  });

  it("writes a reply in a customer's thread, unseen until it is posted", async () => {
    const first = await as("customer").say("Hello!", { in: "shared" });
    const asked = await as("customer").say("Can I send it back?", { in: "shared", thread: first });
    await as().shortcut("write_reply", asked);
    const form = await as().waitForModal("Draft reply");
    expect(form.value("Customer's message")).toBe("Can I send it back?");
    await (await form.fill({ "Draft reply": RIGHT })).submit();
    const card = await as().waitFor("Good to send");
    expect(card.thread).toBe(first.ts);
    await card.click("Approve draft");
    await card.waitFor("Customers or guests can read it there");
    expect(as("customer").screen()).not.toContain("30 days");

    const { confirm } = await card.click(/Post in the #.* thread \(customers see it\)/);
    expect(confirm).toContain("outside your team");
    expect((await as("customer").waitFor(RIGHT, { anyTime: true })).thread).toBe(first.ts);
  });

  it("gives a guest no check and no form", async () => {
    const card = await check(WRONG, "only for full members", { role: "guest", place: "shared" });
    expect(card.text).not.toContain("30 days");
    await as("guest").type("/check", { in: "shared" });
    expect((await as("guest").waitForModal("only for full members")).text).not.toContain("Draft reply");
    expect(fixture.model.requests).toEqual([]);
  });
});

describe("a question", () => {
  it("is answered with the quote", async () => {
    const card = await check("? How long is the warranty?", "Your docs say");
    expect(card.text).toContain("The warranty lasts 400 days.");
  });

  it("follows the rules of a check", async () => {
    expect((await check("? How long does shipping take?", "Ask first")).text).toContain("region=Canada");
    expect((await check("region=Europe ? How long does shipping take?", "Your docs say")).text).toContain(
      "9 days",
    );
  });

  it("says when the docs do not answer, or may not be seen", async () => {
    await check("? How long is the trial?", "No doc was found");
    const card = await check("? How long does a goodwill credit last?", "No doc was found");
    expect(card.text).not.toMatch(/77|Quiet/);
  });
});

describe("bad input", () => {
  it("names an empty draft and keeps its facts", async () => {
    const card = await check("plan=Pro", "The draft is empty");
    await card.click("Edit and recheck");
    expect((await as().waitForModal("Draft reply")).value("Facts")).toBe("plan: Pro");
  });

  it("gives all of a long draft back", async () => {
    const words = Array.from({ length: 1500 }, (_, index) => `w${index}`).join("-");
    await check(words, "takes 3,000 in Slack");
    await fixture.test.settle();
    const pieces = as()
      .messages()
      .flatMap(({ blocks }) => blocks.filter(({ type }) => type === "rich_text"));
    expect(pieces.map((block) => block.elements[0].elements[0].text).join("")).toBe(words);
  });

  it("says so when a ticket link has no help desk behind it", async () => {
    const card = await check(
      `https://desk.example.com/agent/tickets/7 ${UNCOVERED}`,
      "No help desk is connected",
    );
    expect(card.text).toContain(UNCOVERED);
  });
});
