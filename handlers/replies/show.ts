import type { webApi } from "@slack/bolt";
import type { Message } from "../../blocks/text.js";
import type { Log } from "../../src/workflows/ports.js";
import type { ReplyTo } from "../../src/workflows/replies/slack/request.js";

const TIMEOUT = 10_000;
const NO_UNFURL = { unfurl_links: false, unfurl_media: false } as const;

export interface Recipient {
  workspace: string;
  user: string;
  replyTo: ReplyTo;
}

export interface ShowDeps {
  slackFor(workspace: string): Promise<webApi.WebClient>;
  log: Log;
}

/**
 * Shows a message to one person only, by the first way that works: a response URL lasts half an hour,
 * an ephemeral needs the bot in the channel, and a direct message always arrives.
 */
export async function showOnlyTo(
  to: Recipient,
  message: Message,
  { slackFor, log }: ShowDeps,
): Promise<void> {
  const { workspace, user } = to;
  const { responseUrl, replace = false, channel, thread } = to.replyTo;
  const byUrl =
    responseUrl &&
    (() =>
      respond(responseUrl, {
        ...message,
        ...NO_UNFURL,
        response_type: "ephemeral",
        replace_original: replace,
      }));
  const inChannel =
    channel &&
    (async () =>
      (await slackFor(workspace)).chat.postEphemeral({ ...message, channel, user, thread_ts: thread }));
  // A response URL may miss the thread, unless it replaces a card that is already there.
  for (const way of thread && !replace ? [inChannel, byUrl] : [byUrl, inChannel]) {
    if (!way) continue;
    try {
      await way();
      return;
    } catch (error) {
      log.debug({ error, workspace }, "trying another way to show a card");
    }
  }
  await (await slackFor(workspace)).chat.postMessage({ ...message, ...NO_UNFURL, channel: user });
}

/** A card that cannot be removed is harmless: its check is closed. */
export async function removeCard({ replyTo, workspace }: Recipient, { log }: ShowDeps): Promise<void> {
  if (!replyTo.responseUrl) return;
  await respond(replyTo.responseUrl, { delete_original: true }).catch((error) =>
    log.debug({ error, workspace }, "could not remove a card"),
  );
}

async function respond(url: string, body: object): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT),
  });
  const answer = await response.text();
  if (!response.ok || /"ok":\s*false/.test(answer)) {
    throw new Error(`Slack refused a response, with status ${response.status}.`);
  }
}
