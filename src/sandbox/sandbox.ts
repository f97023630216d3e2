import type { Server } from "node:http";
import type { Fault } from "./api/faults.js";
import { type Call, WebApi } from "./api/web-api.js";
import { Team } from "./driver/team.js";
import { servePage } from "./page-server.js";
import { postOpeningMessages, readSamples } from "./samples.js";
import { listen } from "./server.js";
import { readManifest } from "./slack/manifest.js";
import { Slack } from "./slack/slack.js";
import type { Workspace } from "./slack/workspace.js";

export type { Actor } from "./driver/actor.js";
export type { Card } from "./driver/card.js";
export type { Form } from "./driver/form.js";
export type { Team } from "./driver/team.js";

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

/**
 * Starts a simulated Slack. Point an app's Web API client at `apiUrl`, then `connect` its address or let it
 * open a Socket Mode connection.
 */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const slack = new Slack(readManifest(options.manifest, options.command), options.deadlineMs ?? 3000);
  const api = new WebApi(slack, options.rateLimits ?? false);
  const samples = await readSamples(options.samplesFile);
  const workspace = slack.addWorkspace(samples.company);
  postOpeningMessages(workspace, samples);
  const server = await listen(slack, api, servePage(slack, workspace, samples), options.port ?? 0);
  return new Sandbox(slack, api, workspace, server);
}

/** The simulated Slack, which is also the handle on its first workspace. */
export class Sandbox extends Team {
  /** The try-out page. */
  readonly url: string;
  readonly apiUrl: string;
  readonly signingSecret: string;
  readonly appToken: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly calls: Call[];
  /** Mentions in the app's posts that would have notified someone. */
  readonly pings: string[];

  constructor(
    slack: Slack,
    api: WebApi,
    workspace: Workspace,
    private readonly server: Server,
  ) {
    super(slack, api, workspace);
    this.url = slack.url;
    this.apiUrl = `${slack.url}/api/`;
    this.signingSecret = slack.delivery.signingSecret;
    this.appToken = slack.appToken;
    this.clientId = slack.clientId;
    this.clientSecret = slack.clientSecret;
    this.calls = api.calls;
    this.pings = slack.pings;
  }

  /** Sets the app's request URLs, which take turns. With none, payloads go over Socket Mode. */
  connect(...addresses: string[]): void {
    this.slack.delivery.addresses = addresses;
  }

  addWorkspace(name: string): Team {
    return new Team(this.slack, this.api, this.slack.addWorkspace(name));
  }

  callsTo(method: string): Call[] {
    return this.calls.filter((call) => call.method === method);
  }

  /** Makes the next call to a method, "response_url" or "file" go wrong. Returns the function that lifts it. */
  fault(method: string, fault: Fault): () => void {
    return this.api.faults.add(method, fault);
  }

  /** Moves Slack's clock, by which triggers and response URLs expire. */
  advance(ms: number): void {
    this.slack.advance(ms);
  }

  /** Sends the last event again, as Slack does when it missed the acknowledgement. */
  async redeliver(attempt = 1): Promise<void> {
    if (!this.slack.lastEvent) throw new Error("No event has been sent yet.");
    await this.slack.delivery.send("events_api", this.slack.lastEvent, attempt);
  }

  /** Empties every screen, the call log and the planned faults. */
  clear(): void {
    for (const workspace of this.slack.workspaces) {
      for (const shown of [workspace.messages, workspace.modals, workspace.homes]) shown.clear();
      workspace.touch();
    }
    this.calls.length = 0;
    this.pings.length = 0;
    this.api.faults.clear();
  }

  async stop(): Promise<void> {
    this.slack.delivery.hangUp();
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}
