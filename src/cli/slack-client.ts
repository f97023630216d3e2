import { LogLevel, webApi } from "@slack/bolt";
import type { SlackSettings } from "../settings/slack.js";

const TIMEOUT_MS = 10_000;

/** For a command, which should say what went wrong sooner than wait. */
export function clientFor({ apiUrl }: SlackSettings, token: string): webApi.WebClient {
  return new webApi.WebClient(token, {
    slackApiUrl: apiUrl,
    timeout: TIMEOUT_MS,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logLevel: LogLevel.ERROR,
  });
}
