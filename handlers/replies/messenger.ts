import { setTimeout as pause } from "node:timers/promises";
import { webApi } from "@slack/bolt";
import { messagesFor } from "../../blocks/replies/screens.js";
import { clip, escapeText } from "../../blocks/text.js";
import type { SendOutcome } from "../../src/connectors/connector.js";
import type { Messenger } from "../../src/workflows/replies/slack/request.js";
import { removeCard, type ShowDeps, showOnlyTo } from "./show.js";

const REFUSALS: Record<string, string> = {
  not_in_channel: "SureSend is not in that channel. Invite it there first.",
  channel_not_found: "SureSend can no longer see that channel.",
  is_archived: "That channel is archived.",
  restricted_action: "That channel does not let SureSend post.",
};
/** Slack documents that the post may have been made in spite of these. */
const UNSURE = ["internal_error", "fatal_error", "request_timeout", "service_unavailable"];

export function makeMessenger(deps: ShowDeps & { now(): Date }): Messenger {
  return {
    async show(to, screen) {
      if (screen.kind === "dismissed") return removeCard(to, deps);
      let replace = to.replyTo.replace && screen.kind !== "refused";
      for (const message of messagesFor(screen)) {
        await showOnlyTo({ ...to, replyTo: { ...to.replyTo, replace } }, message, deps);
        replace = false;
      }
    },

    async post(workspace, { channel, thread }, { text, author, until }) {
      const client = await deps.slackFor(workspace).then(impatient, () => undefined);
      if (!client) return { state: "failed", cause: "SureSend could not reach Slack." };
      for (;;) {
        try {
          await client.chat.postMessage({
            channel,
            thread_ts: thread,
            text: escapeText(text),
            mrkdwn: false,
            username: clip(author, 80),
            unfurl_links: false,
            unfurl_media: false,
          });
          return { state: "sent" };
        } catch (error) {
          if (!(error instanceof webApi.WebAPIRateLimitedError)) return deliveryAfter(error);
          const wait = error.retryAfter * 1000;
          if (deps.now().getTime() + wait > until.getTime()) {
            return { state: "failed", cause: "Slack was too busy to take it within two minutes." };
          }
          await pause(wait);
        }
      }
    },
  };
}

/** The shared client would wait out a rate limit for however long, and post the reply late. */
function impatient({ token, slackApiUrl }: webApi.WebClient): webApi.WebClient {
  return new webApi.WebClient(token, {
    slackApiUrl,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: 10_000,
    logLevel: webApi.LogLevel.ERROR,
  });
}

function deliveryAfter(error: unknown): SendOutcome {
  const code = error instanceof webApi.WebAPIPlatformError ? error.data.error : undefined;
  if (!code || UNSURE.includes(code)) return { state: "unknown", cause: "Slack did not confirm the post." };
  return { state: "failed", cause: REFUSALS[code] ?? `Slack refused it (${code.replaceAll("_", " ")}).` };
}
