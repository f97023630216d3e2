import { randomUUID } from "node:crypto";
import { AppConnection } from "./app-connection.js";
import type { AppManifest } from "./manifest.js";
import { SlackRefusal } from "./refusal.js";
import type { Person, PostedMessage } from "./state.js";
import { Workspace } from "./workspace.js";

export const APP_ID = "A0SANDBOX";
const RESPONSE_URL_MS = 30 * 60_000;
const RESPONSE_URL_USES = 5;

/** What a `response_url` answers to. `clicked` is the message whose button was pressed. */
export interface Origin {
  workspace: Workspace;
  person: Person;
  channel: string;
  clicked?: PostedMessage;
}

/** The service as a whole: its workspaces, its clock, and the short-lived tickets that it hands to the app. */
export class Slack {
  url = "";
  readonly appToken = `xapp-simulated-${randomUUID()}`;
  readonly clientId = "1000.2000";
  readonly clientSecret = randomUUID();
  readonly workspaces: Workspace[] = [];
  readonly app: AppConnection;
  /** One-time OAuth codes. */
  readonly grants = new Map<string, Workspace>();
  /** Mentions in the app's messages that would have notified someone. */
  readonly pings: string[] = [];
  /** The last event that a person caused, for delivering again. */
  lastEvent?: object;
  readonly #triggers = new Map<string, { workspace: Workspace; person: Person; at: number; used: boolean }>();
  readonly #origins = new Map<string, Origin & { at: number; uses: number }>();
  #skew = 0;

  constructor(
    readonly manifest: AppManifest,
    deadlineMs: number,
  ) {
    this.app = new AppConnection(deadlineMs);
  }

  now(): number {
    return Date.now() + this.#skew;
  }

  advance(ms: number): void {
    this.#skew += ms;
  }

  addWorkspace(name: string): Workspace {
    const workspace = new Workspace(this.workspaces.length, name, new Set(this.manifest.scopes));
    this.workspaces.push(workspace);
    return workspace;
  }

  newTrigger(workspace: Workspace, person: Person): string {
    const id = randomUUID();
    this.#triggers.set(id, { workspace, person, at: this.now(), used: false });
    return id;
  }

  /** Returns the person to whom the modal opens. */
  spendTrigger(workspace: Workspace, id: unknown): Person {
    const trigger = this.#triggers.get(String(id));
    if (trigger?.workspace !== workspace) throw new SlackRefusal("invalid_trigger_id");
    if (trigger.used) throw new SlackRefusal("exchanged_trigger_id");
    if (this.now() - trigger.at > this.app.deadlineMs) throw new SlackRefusal("expired_trigger_id");
    trigger.used = true;
    return trigger.person;
  }

  newResponseUrl(origin: Origin): string {
    const id = randomUUID();
    this.#origins.set(id, { ...origin, at: this.now(), uses: 0 });
    return `${this.url}/respond/${id}`;
  }

  spendResponseUrl(id: string): Origin {
    const origin = this.#origins.get(id);
    if (!origin) throw new SlackRefusal("invalid_token");
    if (this.now() - origin.at > RESPONSE_URL_MS) throw new SlackRefusal("expired_url");
    if (++origin.uses > RESPONSE_URL_USES) throw new SlackRefusal("used_url");
    return origin;
  }
}
