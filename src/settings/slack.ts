import type { Env } from "./env.js";

export interface OAuthSettings {
  clientId: string;
  clientSecret: string;
  stateSecret: string;
}

/** One of `appToken` and `signingSecret` is set, and one of `botToken` and `oauth`. */
export interface SlackSettings {
  appToken?: string;
  signingSecret?: string;
  botToken?: string;
  oauth?: OAuthSettings;
  apiUrl?: string;
}

const OAUTH = ["SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET", "SLACK_STATE_SECRET"];

/** Undefined when nothing is set, which means the simulated Slack. */
export function readSlackSettings(env: Env): SlackSettings | undefined {
  const botToken = readToken(env, "SLACK_BOT_TOKEN", "xoxb-", "OAuth & Permissions");
  const appToken = readToken(env, "SLACK_APP_TOKEN", "xapp-", "Basic Information, App-Level Tokens");
  const signingSecret = env.text("SLACK_SIGNING_SECRET");
  const wantsOAuth = OAUTH.some((name) => env.text(name));
  if (!botToken && !appToken && !signingSecret && !wantsOAuth) return undefined;

  if (botToken && wantsOAuth) {
    env.problem(`Set SLACK_BOT_TOKEN for one workspace or ${OAUTH.join(", ")} for many, not both.`);
  }
  if (!botToken && !wantsOAuth) {
    env.problem("SLACK_BOT_TOKEN is missing. Copy it from your Slack app's OAuth & Permissions page.");
  }
  if (!appToken && !signingSecret) {
    env.problem("SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET (for HTTP) is missing.");
  }
  const apiUrl = env.text("SLACK_API_URL");
  if (apiUrl && !(/^https?:\/\//.test(apiUrl) && URL.canParse(apiUrl))) {
    env.problem("SLACK_API_URL must be an address such as https://slack.com/api/.");
  }
  const oauth = wantsOAuth && !botToken ? readOAuth(env) : undefined;
  return { botToken, appToken, signingSecret, oauth, apiUrl: apiUrl?.replace(/\/?$/, "/") };
}

function readToken(env: Env, name: string, prefix: string, page: string): string | undefined {
  const token = env.text(name);
  if (token && !token.startsWith(prefix)) {
    env.problem(`${name} must start with ${prefix}. Copy it from your Slack app's ${page} page.`);
  }
  return token;
}

function readOAuth(env: Env): OAuthSettings {
  const [clientId = "", clientSecret = "", stateSecret = ""] = OAUTH.map((name) => {
    const value = env.text(name);
    if (!value) env.problem(`${name} is missing. Installing with OAuth needs it.`);
    return value;
  });
  return { clientId, clientSecret, stateSecret };
}
