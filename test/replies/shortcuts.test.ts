import { expect, it } from "vitest";
import { RIGHT, useReplies, WRONG } from "./fixture.js";

const { fixture, as } = useReplies();

async function posted(content: object, role = "agent") {
  const { workspace } = fixture.test.slack;
  const user = role === "app" ? workspace.bot.id : as(role).id;
  const message = await as().say("…");
  Object.assign(message.raw, { text: "", blocks: [], user }, content);
  return message;
}

const section = (text: string) => ({ type: "section", text: { type: "mrkdwn", text } });
const line = (...elements: object[]) => ({ type: "rich_text_section", elements });
const words = (text: string, style?: object) => ({ type: "text", text, style });

it.each([
  ["blocks", { text: "New draft", blocks: [section(WRONG)] }],
  ["attachments", { text: "New draft", attachments: [{ fallback: "A draft", text: WRONG }] }],
  ["fields", { text: "New draft", attachments: [{ fields: [{ title: "Reply", value: WRONG }] }] }],
])("checks what an app shows in its %s", async (_, content) => {
  await as().shortcut("check_draft", await posted(content, "app"));
  await as().waitFor("Hold");
});

it.each([
  [
    {
      text: "New ticket",
      blocks: [
        section("*Kim* asks: is 1 &lt; 2 &amp;lt; 3? :wave:"),
        { type: "actions", elements: [{ type: "button", text: { type: "plain_text", text: "Open" } }] },
      ],
    },
    "Kim asks: is 1 < 2 &lt; 3? 👋",
  ],
  [
    {
      blocks: [
        {
          type: "rich_text",
          elements: [
            line(words("Dial *123* ", { bold: true }), words("9", { strike: true }), words("\n")),
            {
              type: "rich_text_list",
              style: "ordered",
              elements: [
                line({ type: "link", url: "https://a.example/t", text: "Terms" }),
                line({ type: "emoji", name: "+1", skin_tone: 2 }),
              ],
            },
          ],
        },
      ],
      attachments: [{ from_url: "https://a.example/t", text: "The page's preview" }],
    },
    "Dial *123* ~9~\n1. Terms (https://a.example/t)\n2. 👍🏻",
  ],
])("gives the form a message as it is shown: %#", async (content, shown) => {
  await as().shortcut("write_reply", await posted(content));
  const form = await as().waitForModal("Draft reply");
  expect(form.value("Customer's message")).toBe(shown);
  await form.close();
});

it("takes no customer's message for a draft", async () => {
  await as().shortcut("check_draft", await as("customer").say(RIGHT, { in: "shared" }));
  expect((await as().waitFor(/not a draft|Good to send/)).text).toContain("Write a checked reply");
});

it.each([
  ["an app's message", "app", { text: RIGHT }, false],
  ["a forwarded one", "agent2", { attachments: [{ from_url: "https://a.example/p1", text: RIGHT }] }, false],
  ["a colleague's", "agent2", { text: RIGHT }, true],
])("offers to post only the team's own words: %s", async (_, role, content, isOffered) => {
  await as().shortcut("check_draft", await posted(content, role));
  const card = await as().waitFor("Good to send");
  await card.click("Approve draft");
  expect((await card.waitFor("Approved")).buttons.join().includes("Post in")).toBe(isOffered);
});
