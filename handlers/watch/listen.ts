import type { App, BlockButtonAction, Context } from "@slack/bolt";
import { WATCH_ACTIONS } from "../../blocks/watch/ids.js";
import { findWatchedSource } from "../../db/watch.js";
import type { WatchDeps } from "../../src/workflows/watch/dependencies.js";
import { markAsRight } from "../../src/workflows/watch/flag.js";
import { takeIn, withdraw } from "../../src/workflows/watch/take-in.js";
import { type ChannelMessage, replyIn } from "./channel-message.js";

interface MessageEvent extends ChannelMessage {
  channel: string;
  deleted_ts?: string;
  message?: ChannelMessage;
}

export function listenForSentReplies(
  bolt: App,
  workspaceOf: (context: Context) => string,
  deps: WatchDeps,
): void {
  bolt.event("message", async ({ event, context }) => {
    const { channel, deleted_ts, message, ...rest } = event as MessageEvent;
    const workspace = workspaceOf(context);
    const source = await findWatchedSource(deps.db, { workspace, name: channel });
    if (!source) return;
    const posted = rest.subtype === "message_changed" && message ? message : rest;
    // A deleted message that has a thread stays as a tombstone.
    if (deleted_ts || posted.subtype === "tombstone") return withdraw(source, deleted_ts ?? posted.ts, deps);
    const reply = await replyIn(posted, { workspace, botId: context.botId, directory: deps.directory });
    if (reply) await takeIn(source, reply, deps);
  });

  bolt.action<BlockButtonAction>(WATCH_ACTIONS.wasRight, async ({ ack, action, body, context }) => {
    await ack();
    await markAsRight(
      await deps.directory.person(workspaceOf(context), body.user.id),
      action.value ?? "",
      deps,
    );
  });
}
