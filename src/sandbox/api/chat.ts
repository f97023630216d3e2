import { acceptMessage } from "../slack/block-rules.js";
import { describeMessage, postAsApp } from "../slack/events.js";
import { SlackRefusal } from "../slack/refusal.js";
import type { Channel, PostedMessage } from "../slack/state.js";
import type { Workspace } from "../slack/workspace.js";
import type { Args, Method } from "./method.js";

/** Where the bot may post, given a channel's id or name, or a person's id. */
function postable(workspace: Workspace, where: unknown): Channel {
  const person = workspace.people.find((each) => each.id === where);
  if (person) return workspace.dmWith(person);
  const name = String(where).replace(/^#/, "");
  const channel = workspace.channels.find((each) => each.id === where || (name && each.name === name));
  const isMember = channel?.members.includes(workspace.bot.id);
  if (!channel || (!isMember && channel.kind !== "public")) throw new SlackRefusal("channel_not_found");
  if (channel.isArchived) throw new SlackRefusal("is_archived");
  if (!isMember && !workspace.scopes.has("chat:write.public")) throw new SlackRefusal("not_in_channel");
  return channel;
}

function posting(args: Args, workspace: Workspace) {
  // Without the scope Slack ignores the name, and posts all the same.
  const username = workspace.scopes.has("chat:write.customize") ? args.username : undefined;
  return {
    channel: postable(workspace, args.channel).id,
    ...acceptMessage(args),
    threadTs: args.thread_ts as string | undefined,
    username: username as string | undefined,
  };
}

function ownMessage(args: Args, workspace: Workspace, refusal: string): PostedMessage {
  const message = workspace.message(args.channel, args.ts);
  if (message.user !== workspace.bot.id) throw new SlackRefusal(refusal);
  return message;
}

export const chatMethods: Record<string, Method> = {
  "chat.postMessage": {
    scope: "chat:write",
    perMinute: 300,
    run(args, workspace, slack) {
      const message = postAsApp(slack, workspace, posting(args, workspace));
      return { channel: message.channel, ts: message.ts, message: describeMessage(workspace, message) };
    },
  },
  "chat.postEphemeral": {
    scope: "chat:write",
    perMinute: 100,
    run(args, workspace, slack) {
      const post = posting(args, workspace);
      const onlyFor = String(args.user);
      if (!workspace.channel(post.channel).members.includes(onlyFor))
        throw new SlackRefusal("user_not_in_channel");
      return { message_ts: postAsApp(slack, workspace, { ...post, onlyFor }).ts };
    },
  },
  "chat.update": {
    scope: "chat:write",
    perMinute: 50,
    run(args, workspace) {
      const message = ownMessage(args, workspace, "cant_update_message");
      if (String(args.text ?? "").length > 4000) throw new SlackRefusal("msg_too_long");
      // Attachments stay until they are replaced; blocks go when only text is given.
      workspace.change(message, acceptMessage({ attachments: message.attachments, ...args }));
      return { channel: message.channel, ts: message.ts, text: message.text };
    },
  },
  "chat.delete": {
    scope: "chat:write",
    perMinute: 50,
    run(args, workspace) {
      workspace.change(ownMessage(args, workspace, "cant_delete_message"), { deleted: true });
      return { channel: args.channel, ts: args.ts };
    },
  },
  "chat.getPermalink": {
    perMinute: 300,
    run(args, workspace, slack) {
      const { channel, ts } = workspace.message(args.channel, args.message_ts);
      return { channel, permalink: `${slack.url}/archives/${channel}/p${ts.replace(".", "")}` };
    },
  },
};
