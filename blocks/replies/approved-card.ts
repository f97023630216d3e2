import type { ApprovedScreen, SentScreen } from "../../src/workflows/replies/slack/screen.js";
import {
  actions,
  type Block,
  type Button,
  button,
  clip,
  header,
  type Message,
  richText,
  section,
} from "../text.js";
import {
  askedLine,
  docButtons,
  editButton,
  feedbackMenu,
  firstThatFits,
  labelled,
  sentence,
  smallPrint,
  ticketLink,
  words,
} from "./card-blocks.js";
import { ACTION } from "./ids.js";
import { inPieces } from "./unchecked-card.js";

const TITLES = {
  failed: "🛑 Not sent",
  unknown: "⚠️ It may have been sent",
  customerWrote: "🛑 Not sent: the customer has written again",
  outsidersJoined: "🛑 Not sent: customers or guests can read this channel",
};

/** Ends the label of a button that warns. Cards already in Slack hold it, so it never changes. */
export const OUTSIDERS_LABEL = " (customers see it)";

/** The whole reply, ready to copy, with the places that it can go. More than one message only if it is huge. */
export function approvedCard(screen: ApprovedScreen): Message[] {
  const { trouble, overridden } = screen;
  const title = trouble ? TITLES[trouble.state] : overridden ? "☑️ Approved as an exception" : "✅ Approved";
  const [text = "", ...rest] = inPieces(screen.text);
  const blocks = firstThatFits([600, 200, 40], (most) => [
    header(title),
    ...explanation(screen, most),
    richText(text, "preformatted"),
    ...buttons(screen),
    ...actions(...docButtons(screen), feedbackMenu(screen)),
    ...smallPrint(
      !trouble &&
        (overridden ? "Recorded as an override, with your reason" : words(screen.headline, most / 2)),
      askedLine(screen),
    ),
  ]);
  const more = rest.map((piece) => ({
    text: "Your reply, continued",
    blocks: [richText(piece, "preformatted")],
  }));
  return [{ text: title, blocks }, ...more];
}

function explanation({ trouble, channel, ticket }: ApprovedScreen, most: number): Block[] {
  if (trouble?.state === "customerWrote") {
    return [
      ...labelled("Their new message", clip(trouble.message, most * 2)),
      section("Check your reply against it before you send."),
    ];
  }
  if (trouble?.state === "outsidersJoined") {
    return [section("Your card did not warn you of that. Post it again if they may read it.")];
  }
  if (trouble?.state === "unknown") {
    const next = "Look before you send it yourself: SureSend will not try again.";
    return [sentence(`${clip(trouble.cause, most)} ${next}`, 1000)];
  }
  if (trouble) return [sentence(`${clip(trouble.cause, most)} Copy your reply, or try again.`, 1000)];
  if (ticket?.mayMissChat) {
    const warning = "is a messaging ticket, so a public reply from here may not reach the customer's chat";
    return [section(`⚠️ ${ticketLink(ticket)} ${warning}. To be sure, copy it into the chat.`)];
  }
  if (ticket) return [section(`Copy it, or send it to ${ticketLink(ticket)} in your name.`)];
  if (!channel) return [section("Ready to copy.")];
  const warning = channel.hasOutsiders ? " ⚠️ *Customers or guests can read it there.*" : "";
  return [section(`Copy it, or post it under your name.${warning}`)];
}

function buttons(screen: ApprovedScreen): Block[] {
  const { id, trouble } = screen;
  const done = button("Done", ACTION.dismiss, id);
  if (trouble?.state === "unknown") return actions(done);
  if (trouble?.state === "customerWrote") {
    return actions(
      button("Check against their message", ACTION.retry, id, { style: "primary" }),
      editButton(id),
      done,
    );
  }
  return actions(...sendButtons(screen), editButton(id), done);
}

function sendButtons({ id, attempt, ticket, channel }: ApprovedScreen): Button[] {
  const value = `${id}:${attempt}`;
  if (ticket) {
    return [
      button("Send to ticket as public reply", `${ACTION.send}.public`, value, { style: "primary" }),
      button("Send to ticket as internal note", `${ACTION.send}.note`, value),
    ];
  }
  if (!channel) return [];
  const place = placeName(channel);
  const label = `Post in ${place}${channel.hasOutsiders ? OUTSIDERS_LABEL : ""}`;
  const confirm = {
    title: "Customers can read this",
    text: `People from outside your team are in ${place}.`,
    yes: "Post",
  };
  return [
    button(label, `${ACTION.send}.slack`, value, {
      style: "primary",
      ...(channel.hasOutsiders && { confirm }),
    }),
  ];
}

function placeName({ name, inThread }: NonNullable<ApprovedScreen["channel"]>): string {
  if (!name) return inThread ? "this thread" : "this conversation";
  return inThread ? `the #${clip(name, 30)} thread` : `#${clip(name, 40)}`;
}

function sentLine({ ticket, channel, destination }: SentScreen): { text: string; line: string } {
  if (ticket?.mayMissChat && destination === "public") {
    const advice = "It may not reach the customer's chat: open the ticket and look.";
    return {
      text: "Added to the ticket",
      line: `⚠️ *Added* to ${ticketLink(ticket)} as a public reply. ${advice}`,
    };
  }
  const line = ticket
    ? `✅ *Sent* to ${ticketLink(ticket)} as ${destination === "public" ? "a public reply" : "an internal note"}.`
    : `✅ *Sent*${channel ? ` to ${words(placeName(channel), 200)}` : ""}.`;
  return { text: "Sent", line };
}

export function sentCard(screen: SentScreen): Message {
  const { text, line } = sentLine(screen);
  return {
    text,
    blocks: [
      section(line),
      ...actions(...docButtons(screen), feedbackMenu(screen)),
      ...smallPrint(askedLine(screen)),
    ],
  };
}
