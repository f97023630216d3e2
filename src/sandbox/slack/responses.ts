import { acceptMessage } from "./block-rules.js";
import { postAsApp } from "./events.js";
import type { Origin, Slack } from "./slack.js";

/** Shows what an app sent to a `response_url`, or in a command's acknowledgement. */
export function respond(slack: Slack, origin: Origin, body: Record<string, unknown>): void {
  const { workspace, person, channel, clicked } = origin;
  const isSet = (flag: unknown): boolean => String(flag) === "true";
  if (isSet(body.delete_original)) {
    if (clicked) workspace.change(clicked, { deleted: true });
    if (!body.text && !body.blocks) return;
  }
  const content = acceptMessage(body);
  // After a click Slack replaces the message unless told not to, and never changes who sees it.
  if (clicked && !isSet(body.delete_original) && isSet(body.replace_original ?? true)) {
    workspace.change(clicked, content);
    return;
  }
  const onlyFor = body.response_type === "in_channel" ? undefined : person.id;
  postAsApp(slack, workspace, {
    ...content,
    channel,
    onlyFor,
    threadTs: body.thread_ts as string | undefined,
  });
}
