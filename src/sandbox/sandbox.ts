import { WebApi } from "./api/web-api.js";
import { servePage } from "./page-server.js";
import { postOpeningMessages, readSamples } from "./samples.js";
import { listen } from "./server.js";
import { readManifest } from "./slack/manifest.js";
import { Slack } from "./slack/slack.js";
import type { Workspace } from "./slack/workspace.js";

export interface SandboxOptions {
  /** On 127.0.0.1; any free one by default. */
  port?: number;
  /** The text of the app's manifest. Its scopes, commands, shortcuts and events are then enforced. */
  manifest?: string;
  /** Another name for the manifest's slash command. */
  command?: string;
  /** A JSON file with the try-out page's sample drafts and opening messages. */
  samplesFile?: string;
  /** How long an acknowledgement may take, and a trigger lasts. Slack's is 3,000. */
  deadlineMs?: number;
  /** Whether to answer 429 past Slack's calls a minute. */
  rateLimits?: boolean;
}

export interface RunningSandbox {
  slack: Slack;
  api: WebApi;
  /** The first one, which the try-out page shows. */
  workspace: Workspace;
  /** The try-out page. */
  url: string;
  apiUrl: string;
  botToken: string;
  signingSecret: string;
  /** Sets the app's request URLs, which take turns. With none, payloads go over Socket Mode. */
  connect(...addresses: string[]): void;
  stop(): Promise<void>;
}

/**
 * Starts a simulated Slack. Point an app's Web API client at `apiUrl`, then `connect` its address or let it
 * open a Socket Mode connection.
 */
export async function startSandbox(options: SandboxOptions = {}): Promise<RunningSandbox> {
  const slack = new Slack(readManifest(options.manifest, options.command), options.deadlineMs ?? 3000);
  const api = new WebApi(slack, options.rateLimits ?? false);
  const samples = await readSamples(options.samplesFile);
  const workspace = slack.addWorkspace(samples.company);
  postOpeningMessages(workspace, samples);
  const server = await listen(slack, api, servePage(slack, workspace, samples), options.port ?? 0);
  return {
    slack,
    api,
    workspace,
    url: slack.url,
    apiUrl: `${slack.url}/api/`,
    botToken: workspace.botToken,
    signingSecret: slack.app.signingSecret,
    connect(...addresses) {
      slack.app.addresses = addresses;
    },
    async stop() {
      slack.app.hangUp();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
