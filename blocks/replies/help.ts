import { context, escapeText, header, type Message, section } from "../text.js";

export function helpCard(name: string, helpdesks: string[]): Message {
  const command = escapeText(name);
  const ways = [
    `\`${command} your draft\`  checks a reply against your docs`,
    `\`${command} plan=Pro region="North America" your draft\`  adds facts about the customer`,
    ...(helpdesks.length > 0
      ? [
          `\`${command} ticket-link your draft\`  brings the customer's message from ${helpdesks.join(" or ")}`,
        ]
      : []),
    `\`${command} ? your question\`  asks the docs`,
    `\`${command}\`  opens a form, with room for the customer's message`,
  ];
  return {
    text: "How to use SureSend",
    blocks: [
      header("Check a reply before you send it"),
      section(ways.join("\n")),
      section(
        "*In a thread*, slash commands don't work. Open the ⋮ menu on the customer's message and pick " +
          "*Write a checked reply*. *Check this draft* checks a message that is already posted.",
      ),
      section(
        "⚠️ *Never post a draft where customers can see it.* Commands, forms and cards are seen only by you.",
      ),
      context("Nothing is sent until you approve it. Your recent checks are in the app's Home tab."),
    ],
  };
}
