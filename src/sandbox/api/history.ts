import { describeMessage } from "../slack/events.js";
import { SlackRefusal } from "../slack/refusal.js";
import type { PostedMessage } from "../slack/state.js";
import type { Workspace } from "../slack/workspace.js";
import { page, readable } from "./directory.js";
import { type Args, type Method, needScope } from "./method.js";

const SCOPES = { public: "channels:history", private: "groups:history", im: "im:history" };

/** Oldest first. */
function postedIn(args: Args, workspace: Workspace): PostedMessage[] {
  const { id, kind, members } = readable(workspace, args.channel);
  needScope(workspace, SCOPES[kind]);
  if (!members.includes(workspace.bot.id)) throw new SlackRefusal("not_in_channel");
  return [...workspace.messages.values()].filter(
    (each) => each.channel === id && !each.onlyFor && !each.deleted,
  );
}

function isWithin({ ts }: PostedMessage, { oldest = 0, latest = Number.POSITIVE_INFINITY }: Args): boolean {
  return Number(ts) > Number(oldest) && Number(ts) < Number(latest);
}

export const historyMethods: Record<string, Method> = {
  "conversations.history": {
    perMinute: 50,
    run(args, workspace) {
      const all = postedIn(args, workspace);
      const messages = all
        .filter((message) => !message.threadTs && isWithin(message, args))
        .map((message) => ({
          ...describeMessage(workspace, message),
          latest_reply: all.findLast(({ threadTs }) => threadTs === message.ts)?.ts,
        }));
      return page("messages", messages.reverse(), args);
    },
  },
  "conversations.replies": {
    perMinute: 50,
    run(args, workspace) {
      const messages = postedIn(args, workspace)
        .filter(
          (message) => message.ts === args.ts || (message.threadTs === args.ts && isWithin(message, args)),
        )
        .map((message) => describeMessage(workspace, message));
      return page("messages", messages, args);
    },
  },
};
