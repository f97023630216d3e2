import { describe, expect, it } from "vitest";
import { decode } from "../../src/sandbox/slack/markup.js";
import { RIGHT, useReplies, WRONG } from "./fixture.js";

const { fixture, as, check, changeDoc, viewer } = useReplies();

async function checkInForm(fields: Record<string, string>, wanted: string) {
  await as().type("/check");
  await (await (await as().waitForModal()).fill(fields)).submit();
  return as().waitFor(wanted);
}

async function post(card) {
  await card.click("Approve");
  await (await card.waitFor("Approved")).click("Post in");
  await card.waitFor("Sent to");
  const { text, mrkdwn } = fixture.test.slack.callsTo("chat.postMessage").at(-1).args;
  expect(mrkdwn).toBe("false");
  return decode(text);
}

const byApi = async (input) => (await fixture.test.app.replies.check(await viewer(), input)).result;
const MARKUP = "Dial *123*, or type `a_b` and _this_.\n\nA <br> breaks a line; write &lt; or &amp;amp;.\n\n";

describe("what goes out", () => {
  it.each([MARKUP, "<p>Wrap it in these tags</p>\n\n"])("is what the form held: %j", async (typed) => {
    const card = await checkInForm({ "Draft reply": typed + RIGHT }, "Good to send");
    await card.click("Edit and recheck");
    const form = await as().waitForModal();
    expect(form.value("Draft reply")).toBe(typed + RIGHT);
    await form.submit();
    await fixture.test.settle();
    expect(await post(card)).toBe(typed + RIGHT);
  });

  it("differs in a suggestion only by the correction", async () => {
    expect(await post(await checkInForm({ "Draft reply": MARKUP + WRONG }, "Hold"))).toBe(MARKUP + RIGHT);
  });

  it("is decoded once from a command, however often it is checked", async () => {
    const typed = "Dial *123* and write &amp;lt; or <br> there.\n\nShipping takes 3 days.";
    const card = await check(typed, "Ask first");
    await card.click("Canada");
    expect(await post(await card.waitFor("Matches your docs"))).toBe(typed);
  });

  it("has emoji for Slack's names of them", async () => {
    const typed =
      "Hi :slightly_smiling_face: :+1::skin-tone-4:, thanks:tada: :our_logo: at 1:100: or a:key:b.";
    const meant = "Hi 🙂 👍🏽, thanks🎉 :our_logo: at 1:100: or a:key:b.";
    expect(await post(await check(typed, "Good to send"))).toBe(meant);
    expect(await post(await checkInForm({ "Draft reply": typed }, "Good to send"))).toBe(meant);
  });

  it("is what a program gave, unless that is all HTML", async () => {
    expect((await byApi({ draft: MARKUP + RIGHT })).reply).toBe(MARKUP + RIGHT);
    expect((await byApi({ draft: `<p>Hi,</p><p>${RIGHT}</p>` })).reply).toBe(`Hi,\n\n${RIGHT}`);
  });
});

describe("under the header of an earlier message", () => {
  const HEADERS = [
    "On Mon, 3 Mar 2031 at 10:02, Kim <kim@a.example> wrote:",
    "From: Kim\nSent: 3 March 2031\nTo: Support\nSubject: Returns",
    "##- Please type your reply above this line -##",
  ];

  it.each(HEADERS)("an answer is checked: %j", async (header) => {
    await check(`Hi Kim, see below.\n\n${header}\nCan I send it back?\n\n${WRONG}`, "Hold");
  });

  it.each(HEADERS)("the customer's own message is not: %j", async (header) => {
    const customer = "I was told that I can return an item within 90 days.";
    const draft = `${RIGHT}\n\n${header}\n${customer}`;
    expect((await byApi({ draft, customer })).verdict).toBe("ALLOW");
    expect((await byApi({ draft: `${draft}\n${WRONG}`, customer })).verdict).toBe("HOLD");
    expect((await byApi({ draft })).notices.join()).toContain("checked as part of your reply");
  });

  it.each([
    `From: Support\nTo: Kim\nSubject: ${WRONG}\n\nThanks for asking!`,
    `From: Monday on. ${WRONG}\nDate: any day\nSubject: to stock`,
  ])("a header with no earlier message is the agent's own: %j", async (draft) => {
    expect((await byApi({ draft: `Hi Kim,\n${draft}` })).verdict).toBe("HOLD");
  });

  it("marked lines are left out, in another language too", async () => {
    await check(`${RIGHT}\n\nAm 03.03.2031 um 10:02 schrieb Kim:\n> ${WRONG}`, "Good to send");
  });
});

describe("masking", () => {
  it("keeps a national id number from the model, and sends it whole", async () => {
    const text = `${RIGHT} We have your number as 219-09-9999.`;
    const card = await check(text, "Double-check");
    expect(card.text).toContain("a national id number");
    expect(fixture.model.requests.at(-1).user).toContain("as [id 1].");
    expect(await post(card)).toBe(text);
  });

  it("lets a reply give the docs' test card, but no other card of theirs", async () => {
    await changeDoc("trying.md", "# Trying it\n\nPay with the test card 4242 4242 4242 4242.\n");
    await changeDoc("office.md", "# Office\n\nSupplies go on 5555 5555 5555 4444.\n");
    await check("Pay with 4242424242424242 there.", "Good to send");
    expect(fixture.model.requests.at(-1).user).toContain("test card 4242 4242 4242 4242.");
    expect((await check("Pay with 5555555555554444 there.", "Double-check")).text).toContain("card number");
  });
});
