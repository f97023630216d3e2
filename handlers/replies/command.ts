import type { MessageShortcut } from "@slack/bolt";
import { helpCard } from "../../blocks/replies/help.js";
import { SHORTCUT } from "../../blocks/replies/ids.js";
import type { RequestTask } from "../../src/workflows/replies/slack/request.js";
import { acceptAndAck, type ListenerContext } from "./listener-context.js";
import { messageText, ownText } from "./message-text.js";
import { type FormNote, formFor, openModal } from "./open-modal.js";
import { showOnlyTo } from "./show.js";
import { parseCommand } from "./typed-words.js";

/** A link to a help desk that is not connected gets a message, and is not checked as part of the draft. */
const LOOKS_LIKE_TICKET = /\/(?:tickets|conversations?)\/\d+/;

export function listenForCommand(listener: ListenerContext): void {
  listener.bolt.command(listener.command, async ({ command, context, client, ack }) => {
    const { user_id: user, channel_id: channel, trigger_id: trigger } = command;
    const workspace = listener.workspaceOf(context);
    const helpdesks = listener.helpdesksOf(workspace);
    const replyTo = { responseUrl: command.response_url, channel };
    const place = { channel };
    const typed = command.text.trim();

    if (typed === "") {
      await ack();
      const opener = { client, context, user, trigger };
      return openModal(opener, (person) => formFor(person, {}, { replyTo, place }, listener), listener);
    }
    if (/^(?:-{0,2}help|\?)$/i.test(typed)) {
      await ack();
      const card = helpCard(
        listener.command,
        helpdesks.map(({ label }) => label),
      );
      return showOnlyTo({ workspace, user, replyTo }, card, listener);
    }

    const isTicket = (link: string): boolean =>
      LOOKS_LIKE_TICKET.test(link) || helpdesks.some((helpdesk) => helpdesk.ticketIn(link) !== undefined);
    const { text, isQuestion, ...rest } = parseCommand(typed, isTicket);
    const task: RequestTask = isQuestion
      ? { kind: "question", question: { question: text, ...rest } }
      : { kind: "check", input: { draft: text, ...rest }, place };
    await acceptAndAck({ context, user, key: trigger, task, replyTo }, () => ack(), listener);
  });
}

export function listenForShortcuts(listener: ListenerContext): void {
  const { bolt } = listener;

  bolt.shortcut<MessageShortcut>(SHORTCUT.checkDraft, async ({ shortcut, context, ack }) => {
    const { replyTo, place } = noteOf(shortcut);
    const { message } = shortcut;
    const input = { draft: messageText(message) };
    // An app's message or a forwarded one may be a customer's words, so it is checked but never posted back.
    const isPassedOn = message.bot_id || !ownText(message);
    const from = isPassedOn || !message.user ? {} : { author: message.user, place };
    const task: RequestTask = { kind: "check", input, isPlain: true, ...from };
    await acceptAndAck(
      { context, user: shortcut.user.id, key: shortcut.trigger_id, task, replyTo },
      ack,
      listener,
    );
  });

  bolt.shortcut<MessageShortcut>(SHORTCUT.writeReply, async ({ shortcut, context, client, ack }) => {
    await ack();
    const opener = { client, context, user: shortcut.user.id, trigger: shortcut.trigger_id };
    const customer = messageText(shortcut.message);
    await openModal(opener, (person) => formFor(person, { customer }, noteOf(shortcut), listener), listener);
  });
}

/** The reply goes to the message's thread. The card shows there only if that thread already exists. */
function noteOf({ channel, message, response_url }: MessageShortcut): FormNote {
  const thread: string | undefined = message.thread_ts;
  const isInThread = thread !== undefined && thread !== message.ts;
  return {
    replyTo: { responseUrl: response_url, channel: channel.id, thread: isInThread ? thread : undefined },
    place: { channel: channel.id, thread: thread ?? message.ts },
  };
}
