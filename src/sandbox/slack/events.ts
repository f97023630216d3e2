import { randomUUID } from "node:crypto";
import { composed, pingsIn } from "./markup.js";
import { APP_ID, type Slack } from "./slack.js";
import type { PostedMessage } from "./state.js";
import type { Posting, Workspace } from "./workspace.js";

export interface SlackEvent {
  type: string;
  [field: string]: unknown;
}

const MESSAGE_EVENTS = {
  public: { name: "message.channels", scope: "channels:history", type: "channel" },
  private: { name: "message.groups", scope: "groups:history", type: "group" },
  im: { name: "message.im", scope: "im:history", type: "im" },
};

export function isSubscribed(slack: Slack, event: string): boolean {
  return slack.manifest.events?.includes(event) ?? true;
}

export async function sendEvent(slack: Slack, workspace: Workspace, event: SlackEvent): Promise<void> {
  const channel = workspace.channels.find((each) => each.id === event.channel);
  const installation = { enterprise_id: null, team_id: workspace.id, is_enterprise_install: false };
  const envelope = {
    type: "event_callback",
    team_id: workspace.id,
    api_app_id: APP_ID,
    event_id: `Ev${randomUUID().slice(-12).toUpperCase()}`,
    event_time: Math.floor(slack.now() / 1000),
    authorizations: [{ ...installation, user_id: workspace.bot.id, is_bot: true }],
    is_ext_shared_channel: channel?.isShared ?? false,
    event: { event_ts: workspace.nextTs(), ...event },
  };
  if (!event.bot_id) slack.lastEvent = envelope;
  await slack.app.send("events_api", envelope);
}

/** A message as payloads and the Web API show it. */
export function describeMessage(workspace: Workspace, message: PostedMessage): object {
  const author = workspace.person(message.user);
  return {
    type: "message",
    user: author.id,
    team: author.teamId,
    ts: message.ts,
    thread_ts: message.threadTs,
    text: message.text,
    username: message.username,
    ...(message.blocks.length > 0 && { blocks: message.blocks }),
    ...(message.attachments.length > 0 && { attachments: message.attachments }),
    ...(message.editedTs && { edited: { user: author.id, ts: message.editedTs } }),
    ...(author.isBot && { bot_id: workspace.botId, app_id: APP_ID }),
  };
}

/** The app hears only channels that it has joined, and only with the matching subscription and scope. */
async function tellApp(
  slack: Slack,
  workspace: Workspace,
  message: PostedMessage,
  fields: object,
): Promise<void> {
  const channel = workspace.channel(message.channel);
  const { name, scope, type } = MESSAGE_EVENTS[channel.kind];
  const hears = workspace.isInstalled && channel.members.includes(workspace.bot.id);
  if (!hears || !isSubscribed(slack, name) || !workspace.scopes.has(scope)) return;
  await sendEvent(slack, workspace, { type: "message", channel: channel.id, channel_type: type, ...fields });
}

export async function postAsPerson(
  slack: Slack,
  workspace: Workspace,
  posting: Posting,
): Promise<PostedMessage> {
  const message = workspace.post(posting);
  await tellApp(slack, workspace, message, describeMessage(workspace, message));
  return message;
}

export function postAsApp(slack: Slack, workspace: Workspace, posting: Omit<Posting, "user">): PostedMessage {
  const message = workspace.post({ ...posting, user: workspace.bot.id });
  if (message.onlyFor) return message;
  slack.pings.push(...pingsIn(message));
  // An app hears its own posts too. Whether it is there to listen does not affect the post.
  tellApp(slack, workspace, message, describeMessage(workspace, message)).catch(() => {});
  return message;
}

export async function editMessage(
  slack: Slack,
  workspace: Workspace,
  message: PostedMessage,
  typed: string,
): Promise<void> {
  const previous_message = describeMessage(workspace, message);
  workspace.change(message, { ...composed(typed), editedTs: workspace.nextTs() });
  const change = { subtype: "message_changed", hidden: true, ts: workspace.nextTs(), previous_message };
  await tellApp(slack, workspace, message, { ...change, message: describeMessage(workspace, message) });
}

export async function deleteMessage(
  slack: Slack,
  workspace: Workspace,
  message: PostedMessage,
): Promise<void> {
  const previous_message = describeMessage(workspace, message);
  workspace.change(message, { deleted: true });
  const change = { subtype: "message_deleted", hidden: true, ts: workspace.nextTs(), previous_message };
  await tellApp(slack, workspace, message, { ...change, deleted_ts: message.ts });
}
