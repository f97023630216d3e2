import type { ReplyAuthor, SentReply } from "../../src/connectors/reply-feed.js";
import type { Directory } from "../../src/workflows/ports.js";
import { messageText, type PostedMessage } from "../replies/message-text.js";

export interface ChannelMessage extends PostedMessage {
  ts: string;
  thread_ts?: string;
  subtype?: string;
  user?: string;
  bot_id?: string;
  /** A name that an app posted under, in place of its own. */
  username?: string;
  edited?: { ts: string };
  streaming_state?: string;
  /** On the first message of a thread. */
  latest_reply?: string;
}

/** Whose messages are being read. */
export interface Listener {
  workspace: string;
  botId?: string;
  directory: Directory;
}

/** What people say, as against Slack's own notes of joins and topics. */
const SPOKEN = [undefined, "thread_broadcast", "file_share", "me_message"];

export function timeOf(ts: string): Date {
  return new Date(Number(ts) * 1000);
}

/** Undefined unless one of the team's own people or apps said it. */
export async function replyIn(message: ChannelMessage, listener: Listener): Promise<SentReply | undefined> {
  const author = await authorOf(message, listener);
  if (!author || author === "customer") return undefined;
  const { ts, thread_ts, edited } = message;
  return {
    id: ts,
    thread: thread_ts === ts ? undefined : thread_ts,
    text: await withNames(message, listener),
    at: timeOf(ts),
    asOf: timeOf(edited?.ts ?? ts),
    author,
  };
}

/** A follow-up repeats the reply's words as plain text, where a mention would reach the customer as an id. */
async function withNames(message: ChannelMessage, { workspace, directory }: Listener): Promise<string> {
  let text = messageText(message);
  for (const [, id = ""] of message.text?.matchAll(/<@(\w+)/g) ?? []) {
    const { name } = await directory.person(workspace, id);
    text = text.replace(new RegExp(`@${id}\\b`, "g"), () => `@${name}`);
  }
  return text;
}

export async function authorOf(
  { user, bot_id, username, subtype, streaming_state = "completed" }: ChannelMessage,
  { workspace, botId, directory }: Listener,
): Promise<ReplyAuthor | "customer" | undefined> {
  if (!user || user === "USLACKBOT" || !SPOKEN.includes(subtype) || streaming_state !== "completed")
    return undefined;
  // An app that posts under another name may be passing on a customer's words.
  if (bot_id && (bot_id === botId || username)) return undefined;
  const { isOutsider, name } = await directory.person(workspace, user);
  if (isOutsider) return bot_id ? undefined : "customer";
  return bot_id ? { kind: "ai", name } : { kind: "member", id: user };
}
