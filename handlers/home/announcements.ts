import type { App, Context } from "@slack/bolt";
import { concernsAnnouncement, hearAnnouncement } from "../../src/workflows/doc-store/announcements.js";
import type { DocStoreDeps } from "../../src/workflows/doc-store/dependencies.js";

interface PostedMessage {
  ts: string;
  subtype?: string;
  text?: string;
  user?: string;
  bot_id?: string;
}

interface MessageEvent extends PostedMessage {
  channel: string;
  deleted_ts?: string;
  message?: PostedMessage;
}

/** What people and apps say, as against Slack's own notes of joins and topics. */
const SPOKEN = [undefined, "thread_broadcast", "file_share", "me_message", "bot_message"];

export function listenForAnnouncements(
  bolt: App,
  workspaceOf: (context: Context) => string,
  docStore: DocStoreDeps,
): void {
  bolt.event("message", async ({ event, body, client, context }) => {
    const { channel, deleted_ts, message, ...rest } = event as MessageEvent;
    const posted: PostedMessage = rest.subtype === "message_changed" && message ? message : rest;
    // A deleted message that has a thread stays as a tombstone.
    const deleted = deleted_ts !== undefined || posted.subtype === "tombstone";
    if (!deleted && (!SPOKEN.includes(posted.subtype) || !posted.text?.trim())) return;
    // In a shared channel an app may be the other organisation's, and it has no person to look up.
    if (!deleted && posted.bot_id && (posted.bot_id === context.botId || body.is_ext_shared_channel)) return;

    const workspace = workspaceOf(context);
    const ts = deleted_ts ?? posted.ts;
    if (!(await concernsAnnouncement(docStore, { workspace, channel, ts }))) return;
    const heard = { workspace, channel, ts, asOf: rest.ts };
    if (deleted) return hearAnnouncement(docStore, { ...heard, text: "" });
    const link = await client.chat.getPermalink({ channel, message_ts: ts }).catch(() => undefined);
    const author = posted.bot_id ? undefined : posted.user;
    await hearAnnouncement(docStore, { ...heard, text: posted.text ?? "", author, url: link?.permalink });
  });
}
