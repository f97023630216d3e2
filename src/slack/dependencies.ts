import type { IncomingMessage, ServerResponse } from "node:http";
import type { Registry } from "prom-client";
import type { Settings } from "../settings/settings.js";
import type { Log, Vault } from "../workflows/ports.js";

/** What the connection to Slack needs of the server. */
export interface SlackDeps {
  settings: Settings;
  log: Log;
  metrics: Registry;
  vault: Vault;
  route(
    method: string,
    path: string,
    handler: (request: IncomingMessage, response: ServerResponse) => void | Promise<void>,
  ): void;
  now(): Date;
}
