import { App, LogLevel } from "@slack/bolt";
import { startSandbox } from "../../src/sandbox/sandbox.js";
import { Sandbox } from "../support/slack-driver/sandbox.js";

export const plain = (text) => ({ type: "plain_text", text }) as const;
export const section = (text) => ({ type: "section", text: plain(text) });
export const button = (label, more = {}) => ({
  type: "button",
  text: plain(label),
  action_id: label,
  ...more,
});
export const actions = (...elements) => ({ type: "actions", elements });
export const input = (label, element, more = {}) => ({
  type: "input",
  block_id: label,
  label: plain(label),
  element: { action_id: "field", ...element },
  ...more,
});
export const option = (label) => ({ text: plain(label), value: label.toLowerCase() });
export const modal = (title, ...blocks) =>
  ({ type: "modal", callback_id: title, title: plain(title), submit: plain("Save"), blocks }) as const;

const ignore = () => {};
/** The SDK logs every refusal, and these tests ask for many. */
const silent = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** A Bolt app that only acknowledges and records, so that tests can play the app's part call by call. */
export async function startBareApp({ socketMode = false, ...options } = {}) {
  const slack = new Sandbox(await startSandbox({ deadlineMs: 30_000, ...options }));
  const app = new App({
    token: slack.botToken,
    signingSecret: slack.signingSecret,
    appToken: slack.appToken,
    socketMode,
    logger: silent,
    clientOptions: { slackApiUrl: slack.apiUrl, retryConfig: { retries: 0 }, rejectRateLimitedCalls: true },
  });
  const received = [];
  const answers = [];
  app.use(async ({ body, context, ack }) => {
    received.push({ ...body, retryNum: context.retryNum });
    await ack?.(answers.shift());
  });
  if (socketMode) await app.start();
  else {
    const server = await app.start({ port: 0, host: "127.0.0.1" });
    slack.connect(`http://127.0.0.1:${server.address().port}/slack/events`);
  }
  return {
    slack,
    client: app.client,
    received,
    last: () => received.at(-1),
    /** Sets the body of the next acknowledgement. */
    answerWith: (body) => answers.push(body),
    async stop() {
      await app.stop();
      await slack.stop();
    },
  };
}

export async function respond(url, body) {
  const headers = { "content-type": "application/json" };
  return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
}
