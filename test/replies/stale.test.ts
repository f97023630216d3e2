import { afterEach, describe, expect, it } from "vitest";
import { DOCS, RIGHT, readPeriods, UNCOVERED, useReplies, WRONG } from "./fixture.js";

const { fixture, as, check, posts, changeDoc } = useReplies();

const WARRANTY = "The warranty lasts 400 days.";
const WARNING = "Opening the case ends your cover.";
const page = (body: string, meta = "") => `---\ntitle: Warranty\n${meta}---\n\n${body}\n`;
const PAGE = page(`## Cover\n\n${WARRANTY}\n\n## Care\n\nKeep it dry.`);

const CHANGES = {
  "another value": PAGE.replace("400", "200"),
  "more words in the sentence": PAGE.replace("The warranty", "For members only: The warranty"),
  "its withdrawal": PAGE.replace(WARRANTY, ""),
  "a line through it": PAGE.replace(WARRANTY, `~~${WARRANTY}~~`),
  "a comment around it": PAGE.replace(WARRANTY, `<!-- ${WARRANTY} -->`),
  "another heading": PAGE.replace("## Cover", "## Old policy"),
  "a status line": PAGE.replace("## Cover", "This policy no longer applies.\n\n## Cover"),
  "an outdated mark": PAGE.replace("title:", "outdated: true\ntitle:"),
  "the file's deletion": undefined,
};
const ELSEWHERE = PAGE.replace("## Cover", "## Boxes\n\nKeep the box.\n\n## Cover").replace("dry", "clean");

const modelGoesDown = () => fixture.model.answerWith({ status: 400 });
afterEach(() => changeDoc("warranty.md", DOCS["warranty.md"]));

async function approve(draft: string, verdict: string, button = "Approve draft") {
  const card = await check(draft, verdict);
  await card.click(button);
  if (button === "Send anyway") {
    await (await (await as().waitForModal("Reason")).fill({ Reason: "Goodwill" })).submit();
  }
  return card.waitFor("Approved");
}

async function expectStopped(card, quote = WARRANTY) {
  await card.click("Post in");
  await card.waitFor(/Not sent|Sent to/);
  expect(card.text).toContain("but Warranty changed since your check");
  expect(card.text).toContain(`Warranty said\n${quote}`);
  expect(posts()).toEqual([]);
}

describe("a passage that a reply rested on", () => {
  it.each(Object.entries(CHANGES))("stops a Double-check after %s", async (_, text) => {
    await changeDoc("warranty.md", PAGE);
    const card = await approve(`${WARRANTY} ${UNCOVERED}`, "Double-check");
    await changeDoc("warranty.md", text);
    await expectStopped(card);
  });

  it.each([
    ["warning", "> **Warning:** Ask a lead first.\n\n## Cover"],
    ["heading", "## Ask a lead first"],
  ])("is shown with the %s that has been put above it", async (_, above) => {
    await changeDoc("warranty.md", PAGE);
    const card = await approve(WARRANTY, "Good to send");
    await changeDoc("warranty.md", PAGE.replace("## Cover", above));
    await expectStopped(card);
    expect(card.text).toMatch(/^⚠️ Read what changed/);
    expect(card.text).toMatch(/Warranty now says\n.*Ask a lead first/);
  });

  it("stops an override, and the new suggestion can be sent", async () => {
    const card = await approve(`${WARRANTY} ${WRONG}`, "Hold", "Send anyway");
    await changeDoc("warranty.md", CHANGES["another value"]);
    await expectStopped(card);
    await card.click("Approve suggestion");
    await (await card.waitFor("Approved")).click("Post in");
    await card.waitFor("Sent to");
    expect(posts().map(({ text }) => text)).toEqual([`The warranty lasts 200 days. ${RIGHT}`]);
  });

  it("stops the approval of a suggestion", async () => {
    const card = await check(`The warranty lasts 10 days. ${UNCOVERED}`, "Hold");
    await changeDoc("warranty.md");
    await card.click("Approve suggestion");
    expect((await card.waitFor(/Not approved|Approved/)).text).toContain("Warranty changed since your check");
  });

  it("may be a warning that the reply left out", async () => {
    await changeDoc("warranty.md", page(`${WARRANTY} ${WARNING}`));
    fixture.model.answerWith((request) => {
      const { json } = readPeriods(request);
      const line = /^D(\d+) "Opening the case/m.exec(request.user)?.[1];
      return { json: { ...json, warnings: line ? [[1, Number(line)]] : [] } };
    });
    const card = await approve(`Just open the case. ${WARRANTY}`, "leaves out");
    await changeDoc("warranty.md", page(`${WARRANTY} Opening the case can start a fire.`));
    await expectStopped(card, WARNING);
  });
});

it("stops an override when a new doc disputes another of its statements", async () => {
  const card = await approve(`A voucher expires after 100 days. ${WARRANTY}`, "Ask first", "Send anyway");
  await changeDoc("cover.md", "# Cover\n\nThe warranty lasts 90 days.\n");
  await card.click("Post in");
  expect((await card.waitFor(/Not sent|Sent to/)).text).toContain("Not sent");
  await changeDoc("cover.md");
});

describe("while the model is down", () => {
  it.each(["after the check", "from the start"])("a withdrawn rule stops the reply: %s", async (when) => {
    if (when === "from the start") modelGoesDown();
    const card = await approve(`${when}: hello. ${WARRANTY} ${UNCOVERED}`, "Double-check");
    modelGoesDown();
    await changeDoc("warranty.md", page("Ask the maker about the warranty."));
    await expectStopped(card);
  });

  it.each([
    ["draft", WARRANTY, "Good to send"],
    ["suggestion", "The warranty lasts 20 days.", "Hold"],
  ])("an edit elsewhere does not stop the %s", async (which, draft, verdict) => {
    await changeDoc("warranty.md", PAGE);
    const card = await check(draft, verdict);
    modelGoesDown();
    await changeDoc("warranty.md", `${ELSEWHERE}\nIt is for the ${which}.\n`);
    await card.click(`Approve ${which}`);
    await (await card.waitFor("Approved")).click("Post in");
    await card.waitFor("Sent to");
    expect(posts().map(({ text }) => text)).toEqual([WARRANTY]);
  });

  it.each(["The warranty lasts 30 days.", "We dropped the above in June."])(
    "it stops at %j",
    async (added) => {
      const card = await approve(WARRANTY, "Good to send");
      modelGoesDown();
      await changeDoc("warranty.md", `${DOCS["warranty.md"]}\n${added}\n`);
      await card.click("Post in");
      expect((await card.waitFor(/Not sent|Sent to/)).text).toContain(`now says\n${added}`);
    },
  );
});

it("warns before posting where customers have arrived since the approval", async () => {
  const card = await approve(RIGHT, "Good to send");
  await fixture.test.slack.shareChannel("support");
  await fixture.test.settle();
  await card.click("Post in #support");
  expect((await card.waitFor(/Not sent|Sent to/)).text).toContain(
    "customers or guests can read this channel",
  );
  expect(posts()).toEqual([]);
  expect((await card.click("customers see it")).confirm).toContain("outside your team");
  await card.waitFor("Sent to");
  expect(posts()).toHaveLength(1);
});
