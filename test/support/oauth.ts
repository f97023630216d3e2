import type { Sandbox } from "./slack-driver/sandbox.js";

/** The stored-data fixtures are sealed with it, so it never changes. */
export const TEST_KEY = "a key for tests, and for nothing else";

/** Settings for many workspaces, with the server's own docs going to the first. */
export function oauthSettings(slack: Sandbox) {
  return {
    SLACK_BOT_TOKEN: undefined,
    SLACK_CLIENT_ID: slack.clientId,
    SLACK_CLIENT_SECRET: slack.clientSecret,
    SLACK_STATE_SECRET: "state",
    SURESEND_ENCRYPTION_KEY: TEST_KEY,
    SURESEND_WORKSPACE: slack.workspace.id,
  };
}
