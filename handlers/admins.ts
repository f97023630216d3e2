import type { webApi } from "@slack/bolt";
import { escapeText } from "../blocks/text.js";
import type { Admins, Directory, Log } from "../src/workflows/ports.js";

export interface AdminsDeps {
  directory: Directory;
  slackFor(workspace: string): Promise<webApi.WebClient>;
  once(workspace: string, key: string): Promise<boolean>;
  log: Log;
}

export function messageAdmins({ directory, slackFor, once, log }: AdminsDeps): Admins {
  async function tell(workspace: string, topic: string, text: string): Promise<void> {
    // Looked up first, so that a failure here does not use up the day's message.
    const admins = await directory.admins(workspace);
    const client = await slackFor(workspace);
    if (!(await once(workspace, `admins:${topic}`))) return;
    const message = { text: escapeText(text), mrkdwn: false, unfurl_links: false, unfurl_media: false };
    await Promise.all(admins.map(({ id }) => client.chat.postMessage({ channel: id, ...message })));
  }

  return {
    tell: (workspace, topic, text) =>
      tell(workspace, topic, text).catch((error) =>
        log.warn({ workspace, error }, "Could not tell the admins"),
      ),
  };
}
